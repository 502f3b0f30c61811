-- Adapts weights to the current game: its match rule, its speed and the number of viruses left.

local strategy = {}

---@class pillbox.Strategy
---@field features table<string, number[]> one weight for each entry of `STAGES`
---@field events table<string, number> weights that are the same at every stage
---@field versus table<string, number> weights that are added when there is an opponent

---The weights of the shipped bots. `pillbox train` fits the features' weights, and the rest are set by hand.
---@type pillbox.Strategy
strategy.USUAL = {
  features = require("lib.weights"),
  events = { frames = -1, won = 2000, lost = -5000, tagged = -300, tagged_cover = -100 },
  versus = { combo = 250 },
}

-- The number of viruses left at each stage of a game, in a bottle of eight columns. Between two stages, the weights are
-- interpolated.
local STAGES = { 2, 10, 30, 70 }

-- The weights are measured in frames of `classic`, where a typical capsule takes this many frames.
strategy.CLASSIC_FRAMES = 75

-- The fitted weights apply only to lines. Under other match rules, these weights keep the stack low and the colours
-- together.
local ANY_RULE = { frames = -0.2, won = 2000, lost = -9000, viruses = -200, halves = -90, high = -150, top_row = -400 }
---@type table<pillbox.Matching, pillbox.Weights>
local BY_RULE = {
  groups = { touching = 70, side_by_side = 70, knots = 30, steps = -12, stones = -20, combo = 400 },
  diagonals = { touching = 40, side_by_side = 45, corner_to_corner = 35, steps = -14, combo = 100 },
  rows = { drop = -400, steps = -60, wells = -20 },
  none = { drop = -400, steps = -60, wells = -20 },
}

---The expert lets spare halves pile up, because it can plan how to clear them. These weights keep the bottle tidy, for
---weaker bots and for bottles with walls.
-- stylua: ignore
strategy.CAUTION = {
  viruses = -20, halves = -20, touching = 20, virus_stacks = -15, virus_stacks_2 = 12, cover_stacks = -20,
  spare_stacks = -50, high = -60, top_row = -200, drop = -4,
}

---Returns true if the bottle's bottom row has walls. The weights were tuned in bottles without walls.
---@param bottle pillbox.Bottle
---@return boolean
local function has_walls(bottle)
  for x = 1, bottle.width do
    if bottle:get(x, bottle.height) == "##" then
      return true
    end
  end
  return false
end

---Returns the stage below the bottle's virus count, and how far the count is towards the next stage, from 0 to 1.
---@param bottle pillbox.Bottle
---@return integer
---@return number
local function stage_of(bottle)
  local viruses, stage = math.min(bottle.viruses, bottle.viruses * 8 / bottle.width), 1
  while stage < #STAGES - 1 and viruses > STAGES[stage + 1] do
    stage = stage + 1
  end
  local share = (viruses - STAGES[stage]) / (STAGES[stage + 1] - STAGES[stage])
  return stage, math.max(0, math.min(1, share))
end

---Estimates how long a typical capsule takes, relative to `classic`. The capsule lands in the middle row, and two times
---in three it causes one wave and one row of falling.
---@param game pillbox.Game
---@return number
function strategy.time_scale(game)
  local rules = game.rules
  local place = { x = 1, y = rules.height // 2, dir = "h", colors = "YY" }
  local quiet = game:frames_after(place, { viruses = 0, cells = 0, chain = 0, runs = 0, falls = 0 })
  local wave = game:frames_after(place, { viruses = 0, cells = 4, chain = 1, runs = 1, falls = 1 })
  return ((rules.hard_drop and 5 or rules.soft_drop * place.y) + (quiet + 2 * wave) / 3) / strategy.CLASSIC_FRAMES
end

---Returns the weights for `game:look_ahead` in the current position.
---@param weights pillbox.Strategy
---@param game pillbox.Game
---@param bottle? pillbox.Bottle defaults to the game's bottle
---@return pillbox.Weights
function strategy.weights(weights, game, bottle)
  bottle = bottle or game.bottle
  local result = {}
  if game.rules.match ~= "lines" then
    for _, part in ipairs { ANY_RULE, BY_RULE[game.rules.match] } do
      for name, weight in pairs(part) do
        result[name] = weight
      end
    end
    return result
  end
  local stage, share = stage_of(bottle)
  for name, by_stage in pairs(weights.features) do
    result[name] = by_stage[stage] + (by_stage[stage + 1] - by_stage[stage]) * share
  end
  local versus = #game.opponents > 0 and weights.versus or {}
  for _, extra in ipairs { weights.events, versus, has_walls(bottle) and strategy.CAUTION or nil } do
    for name, weight in pairs(extra) do
      result[name] = (result[name] or 0) + weight
    end
  end
  result.frames = result.frames / strategy.time_scale(game)
  return result
end

return strategy
