-- Builds opponents for human players. They judge by the usual weights, and then make the mistakes that people make.

local from_memory = require("lib.memory")
local strategy = require("lib.strategy")

local opponent = {}

---@class pillbox.Skill
---@field beam integer[] as in `game:look_ahead`; an empty list ignores the next capsule
---@field doubt number the most noise that is added to a placement's value, in frames (the expert's unit)
---@field combo number multiplies the expert's weight for combos
---@field weights? pillbox.Weights added to the usual ones
---@field overlooks? boolean the bot does not think of sliding the capsule under another cell
---@field slips? boolean the capsule lands a column off, or the wrong way round
---@field likes? fun(outcome: pillbox.Outcome, after: pillbox.Bottle, before: pillbox.Bottle): number a style's bonus

---Weights that work towards viruses, so that a bottle needs fewer capsules.
opponent.EAGER = { one_away = 10, two_away = 15, virus_stacks_3 = 10, buried_deep = -20, spare_stacks = 20 }

-- A slow bot cannot steer past a pile under the neck, so each row of that pile in the bottle's upper half has a cost.
local PILE_ROW_COST = 60

-- The noise and the style fade as the pile grows. They reach this share by this many rows into the upper half.
local MIN_CALM, DANGER_ROWS = 0.1, 4

---Returns how many rows the columns under and beside the neck reach into the upper half of the bottle.
---@param bottle pillbox.Bottle
---@param neck integer the neck's left column
---@return integer
local function pile_height(bottle, neck)
  local heights, middle = bottle:heights(), bottle.height // 2
  return math.max(middle, table.unpack(heights, math.max(1, neck - 1), math.min(#heights, neck + 2))) - middle
end

---@param skill pillbox.Skill
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return pillbox.Weights
local function weights_for(skill, game, bottle)
  local weights = strategy.weights(strategy.USUAL, game, bottle)
  for _, extra in ipairs { strategy.CAUTION, game.rules.match == "lines" and skill.weights or nil } do
    for name, weight in pairs(extra) do
      weights[name] = (weights[name] or 0) + weight
    end
  end
  -- A few frames matter little to a slow bot, so this undoes the scaling that `strategy.weights` gives them.
  weights.frames, weights.combo = strategy.USUAL.events.frames, (weights.combo or 0) * skill.combo
  return weights
end

---Returns 1 for a low pile, and less as it nears the neck.
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return number
function opponent.calm(game, bottle)
  return math.max(MIN_CALM, 1 - pile_height(bottle, game.rules.spawn_x) / DANGER_ROWS)
end

---@param placement pillbox.Capsule
---@param heights integer[]
---@param bottle pillbox.Bottle
---@return boolean
local function is_tucked(placement, heights, bottle)
  local right = placement.dir == "h" and placement.x + 1 or placement.x
  return not placement.shape and placement.y > bottle.height - math.max(heights[placement.x], heights[right])
end

---Returns a placement that one wrong press would give in place of `meant`.
---@param meant pillbox.Capsule
---@param placements pillbox.Capsule[]
---@return pillbox.Capsule
local function slip(meant, placements)
  local near = {}
  for _, other in ipairs(placements) do
    local errors = math.abs(other.x - meant.x) + (other.colors == meant.colors and 0 or 1)
    if errors == 1 and other.dir == meant.dir and other.facing == meant.facing and other.y > 2 then
      near[#near + 1] = other
    end
  end
  return #near > 0 and near[math.random(#near)] or meant
end

---@param skill pillbox.Skill
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return pillbox.Capsule?
function opponent.choose(skill, game, bottle)
  local neck, calm, heights = game.rules.spawn_x, opponent.calm(game, bottle), bottle:heights()
  local placements = game:look_ahead(weights_for(skill, game, bottle), { beam = skill.beam, bottle = bottle })
  local best, highest = placements[1], -math.huge
  for _, placement in ipairs(placements) do
    if not (skill.overlooks and is_tucked(placement, heights, bottle)) then
      local after, outcome = bottle:after(placement)
      local value = placement.value - PILE_ROW_COST * pile_height(after, neck) + skill.doubt * calm * math.random()
      value = value + (skill.likes and calm * skill.likes(outcome, after, bottle) or 0)
      if value > highest then
        best, highest = placement, value
      end
    end
  end
  return best and skill.slips and slip(best, placements) or best
end

---Returns a `choose` function for a bot of this skill.
---@param skill pillbox.Skill
---@return fun(game: pillbox.Game): pillbox.Capsule?
function opponent.chooser(skill)
  return from_memory(function(game, bottle)
    return opponent.choose(skill, game, bottle)
  end)
end

return opponent
