-- Fits the expert's table of weights to the game in hand.

local strategy = {}

---@class pillbox.Strategy
---@field features table<string, number[]> a weight for each stage
---@field events table<string, number> the same at every stage
---@field versus table<string, number> added when there is an opponent

-- The viruses left at each stage, in a bottle of eight columns.
local STAGES = { 2, 10, 30, 70 }

-- The weights are in frames of `classic`, where a usual capsule takes this long.
local CLASSIC_FRAMES = 75

-- The expert's weights are all about lines. Under the other match rules it keeps low, and keeps colours together.
local ANY_RULE = { frames = -0.2, won = 2000, lost = -9000, viruses = -200, halves = -90, high = -150, top_row = -400 }
---@type table<pillbox.Matching, pillbox.Weights>
local BY_RULE = {
  groups = { touching = 70, side_by_side = 70, knots = 30, steps = -12, stones = -20, combo = 400 },
  diagonals = { touching = 40, side_by_side = 45, corner_to_corner = 35, steps = -14, combo = 100 },
  none = { drop = -400, steps = -60, wells = -20 },
}

---The expert lets spare halves pile up, since it can plan its way out. Whoever cannot must keep tidy.
strategy.CAUTION = { spare_stacks = -50, high = -60, top_row = -200, drop = -4 }

---The weights were fitted in bottles with no walls.
---@param bottle pillbox.Bottle
---@return boolean
local function is_shaped(bottle)
  for x = 1, bottle.width do
    if bottle:get(x, bottle.height) == "##" then
      return true
    end
  end
  return false
end

---The earlier of the two stages that the bottle is between, and how far it is towards the other, from 0 to 1.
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

---How long a usual capsule takes: it goes to the middle row, and two in three start a wave and a row of falling.
---@param game pillbox.Game
---@return number
local function usual_frames(game)
  local rules = game.rules
  local place = { x = 1, y = rules.height // 2, dir = "h", colors = "YY" }
  local quiet = game:frames_after(place, { viruses = 0, cells = 0, chain = 0, runs = 0, falls = 0 })
  local wave = game:frames_after(place, { viruses = 0, cells = 4, chain = 1, runs = 1, falls = 1 })
  return (rules.hard_drop and 5 or rules.soft_drop * place.y) + (quiet + 2 * wave) / 3
end

---The weights for `game:look_ahead`, as things stand.
---@param weights pillbox.Strategy
---@param game pillbox.Game
---@param bottle? pillbox.Bottle the game's, unless given
---@return pillbox.Weights
function strategy.weights(weights, game, bottle)
  bottle = bottle or game.bottle
  local now = {}
  if game.rules.match ~= "lines" then
    for _, part in ipairs { ANY_RULE, BY_RULE[game.rules.match] } do
      for name, weight in pairs(part) do
        now[name] = weight
      end
    end
    return now
  end
  local stage, share = stage_of(bottle)
  for name, by_stage in pairs(weights.features) do
    now[name] = by_stage[stage] + (by_stage[stage + 1] - by_stage[stage]) * share
  end
  local versus = #game.opponents > 0 and weights.versus or {}
  for _, extra in ipairs { weights.events, versus, is_shaped(bottle) and strategy.CAUTION or nil } do
    for name, weight in pairs(extra) do
      now[name] = (now[name] or 0) + weight
    end
  end
  now.frames = now.frames * CLASSIC_FRAMES / usual_frames(game)
  return now
end

return strategy
