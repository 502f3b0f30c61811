-- Builds opponents for human players, by adding random noise to the usual weights' evaluation.

local from_memory = require("lib.memory")
local strategy = require("lib.strategy")

local opponent = {}

---@class pillbox.Skill
---@field beam integer[] as in `game:look_ahead`; an empty list ignores the next capsule
---@field doubt number the most noise that is added to a placement's value, in frames (the expert's unit)
---@field combo number multiplies the expert's weight for combos
---@field weights? pillbox.Weights added to the usual ones

-- A slow bot cannot steer past a pile under the neck, so each row of that pile in the bottle's upper half has a cost.
local PILE_ROW_COST = 60

-- The noise shrinks as the pile grows, reaching this share of `doubt` by this many rows into the upper half.
local MIN_NOISE_SHARE, DANGER_ROWS = 0.1, 4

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

---Returns a `choose` function for a bot of this skill.
---@param skill pillbox.Skill
---@return fun(game: pillbox.Game): pillbox.Capsule?
function opponent.chooser(skill)
  return from_memory(function(game, bottle)
    local neck = game.rules.spawn_x
    local noise = skill.doubt * math.max(MIN_NOISE_SHARE, 1 - pile_height(bottle, neck) / DANGER_ROWS)
    local best, highest = nil, -math.huge
    local search = { beam = skill.beam, bottle = bottle }
    for _, placement in ipairs(game:look_ahead(weights_for(skill, game, bottle), search)) do
      local value = placement.value - PILE_ROW_COST * pile_height(bottle:after(placement), neck) + noise * math.random()
      if value > highest then
        best, highest = placement, value
      end
    end
    return best
  end)
end

return opponent
