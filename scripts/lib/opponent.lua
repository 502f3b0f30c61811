-- Makes opponents for people out of the expert, by clouding its judgement.

local expert = require("bots.expert")
local strategy = require("lib.strategy")

local opponent = {}

-- The expert lets spare halves pile up, since it can plan its way out. A weaker player must keep tidy.
local CAUTION = { spare_stacks = -50, high = -60, top_row = -200, drop = -4 }

---@class pillbox.Skill
---@field beam integer[] as for `game:look_ahead`; empty ignores the next capsule
---@field doubt number the most by which it misjudges a placement, in the expert's frames

---A bot's `choose`.
---@param skill pillbox.Skill
---@return fun(game: pillbox.Game): pillbox.Capsule|pillbox.Position
function opponent.chooser(skill)
  return function(game)
    local weights = strategy.weights(expert.weights, game)
    -- A frame means little to slow hands.
    weights.frames = expert.weights.events.frames
    for name, weight in pairs(CAUTION) do
      weights[name] = weights[name] + weight
    end
    local best, highest = nil, -math.huge
    for _, placement in ipairs(game:look_ahead(weights, { beam = skill.beam })) do
      local seeming = placement.value + skill.doubt * math.random()
      if seeming > highest then
        best, highest = placement, seeming
      end
    end
    return best or strategy.any_cell(game)
  end
end

return opponent
