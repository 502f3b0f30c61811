-- Makes opponents for people out of the expert, by clouding its judgement.

local expert = require("bots.expert")
local from_memory = require("lib.memory")
local strategy = require("lib.strategy")

local opponent = {}

---@class pillbox.Skill
---@field beam integer[] as for `game:look_ahead`; empty ignores the next capsule
---@field doubt number the most by which it misjudges a placement, in the expert's frames
---@field combo number what a combo is worth to it, as a share of what it is to the expert

-- Slow hands cannot get a capsule past a pile under the neck: each row of one in the upper half costs this.
local NECK_ROW = 60

-- The share of its doubt that is left once the pile is this many rows into the upper half.
local ALARMED_DOUBT, ALARMING_ROWS = 0.1, 4

---How far the columns under the neck, and those beside them, reach into the upper half of the bottle.
---@param bottle pillbox.Bottle
---@param neck integer its left column
---@return integer
local function pile(bottle, neck)
  local heights, middle = bottle:heights(), bottle.height // 2
  return math.max(middle, table.unpack(heights, math.max(1, neck - 1), math.min(#heights, neck + 2))) - middle
end

---@param skill pillbox.Skill
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return pillbox.Weights
local function weights_for(skill, game, bottle)
  local weights = strategy.weights(expert.weights, game, bottle)
  for name, weight in pairs(strategy.CAUTION) do
    weights[name] = (weights[name] or 0) + weight
  end
  -- A frame means little to slow hands.
  weights.frames, weights.combo = expert.weights.events.frames, (weights.combo or 0) * skill.combo
  return weights
end

---A bot's `choose`.
---@param skill pillbox.Skill
---@return fun(game: pillbox.Game): pillbox.Capsule?
function opponent.chooser(skill)
  return from_memory(function(game, bottle)
    local neck = game.rules.spawn_x
    local doubt = skill.doubt * math.max(ALARMED_DOUBT, 1 - pile(bottle, neck) / ALARMING_ROWS)
    local best, highest = nil, -math.huge
    local search = { beam = skill.beam, bottle = bottle }
    for _, placement in ipairs(game:look_ahead(weights_for(skill, game, bottle), search)) do
      local seeming = placement.value - NECK_ROW * pile(bottle:after(placement), neck) + doubt * math.random()
      if seeming > highest then
        best, highest = placement, seeming
      end
    end
    return best
  end)
end

return opponent
