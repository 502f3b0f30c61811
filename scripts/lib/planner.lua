-- Builds bots that plan with `game:look_ahead`, as the expert does. They price everything in frames: those that a move
-- takes, and those that its bottle still needs.

local from_memory = require("lib.memory")
local stance = require("lib.stance")
local strategy = require("lib.strategy")

local planner = {}

---@class pillbox.Planner
---@field name? string
---@field description? string
---@field mode? string
---@field network? string|fun(game: pillbox.Game, bottle: pillbox.Bottle): string? from `pillbox train`
---@field attack? number the `--attack` that the network was trained with
---@field weights? pillbox.Strategy for when there is no network

-- These are in frames of `classic`. A plan or a placement that is further behind the best is dropped.
local MARGIN, WIDE_MARGIN, PRUNE = 100, 130, 35
local LOST = -5000
local SLOW_TIME_SCALE = 0.9
-- Putting a win off may cost little time, but a player wants to be told of it. The coach reports a second or more.
local MISSED_WIN_FRAMES = 60
local USUAL_ATTACK = 3
-- What each run after the second adds to a combo, as in training.
local LATER_RUN_SHARE = 0.3

---@param game pillbox.Game
---@return boolean
local function is_large(game)
  local rules = game.rules
  return rules.width > 8 or rules.height > 16 or rules.colors > 3
end

---Adds what the other bottles call for.
---@param weights pillbox.Weights
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@param attack number capsules
---@param time_scale number
local function add_stance(weights, game, bottle, attack, time_scale)
  local name, has_room = stance.choose(game, bottle)
  local chosen = stance.ALL[name]
  -- A full queue soon empties, so a later capsule's combo still counts.
  local worth = attack * strategy.CLASSIC_FRAMES * time_scale * chosen.attack * (has_room and 1 or 0.5)
  weights.attack, weights.combo = worth * (1 - LATER_RUN_SHARE), worth * LATER_RUN_SHARE
  weights.won = -LOST * time_scale
  for feature, weight in pairs(chosen.weights) do
    weights[feature] = weight * time_scale
  end
end

---Returns the arguments of `game:look_ahead`.
---@param spec pillbox.Planner
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@param options table
---@return pillbox.Weights
---@return pillbox.Search
local function judgement(spec, game, bottle, options)
  local rules, network = game.rules, options.network ~= false and spec.network or nil
  if type(network) == "function" then
    network = network(game, bottle)
  end
  -- The best placements meet the next capsule, and the best pairs of placements the one after it. Trying every pair of
  -- colours takes too long in a large bottle.
  local is_shallow = is_large(game) and rules.preview < 2
  if not network then
    local beam = is_shallow and { 10 } or { 10, 12 }
    return strategy.weights(spec.weights or strategy.USUAL, game, bottle),
      { beam = beam, margin = MARGIN, discount = 0.85 }
  end
  local time_scale = strategy.time_scale(game)
  local weights = { frames = -1, lost = LOST * time_scale, tucked_rows = rules.hard_drop and -rules.soft_drop or 0 }
  if #game.opponents > 0 then
    add_stance(weights, game, bottle, spec.attack or USUAL_ATTACK, time_scale)
  end
  -- A slow game has time for a wide search. In a quick one, a decision comes every few frames.
  local is_slow = time_scale > SLOW_TIME_SCALE and not is_large(game)
  return weights,
    {
      network = network,
      beam = is_shallow and { 10 } or is_slow and { 14, 34 } or { 8, 11 },
      margin = (is_slow and WIDE_MARGIN or MARGIN) * time_scale,
      prune = PRUNE * time_scale,
      adaptive = true,
      discount = 0.95,
    }
end

---@param spec pillbox.Planner
---@param game pillbox.Game
---@param played pillbox.Capsule
---@param options table
---@return pillbox.Verdict?
local function review(spec, game, played, options)
  -- Only the values for lines of viruses are in frames.
  if game.rules.match ~= "lines" or game.bottle.viruses == 0 then
    return nil
  end
  local weights, search = judgement(spec, game, game.bottle, options)
  local best = game:look_ahead(weights, search)[1]
  search.only = played
  local own = game:look_ahead(weights, search)[1]
  if best and own then
    -- A worse bottle needs more capsules. In a quick mode the expert plays those far faster than a person can, so a
    -- verdict allows each capsule at least the time that it takes in `classic`.
    local frames = (own.value - best.value) / weights.frames / math.min(1, strategy.time_scale(game))
    local after_own, after_best = game.bottle:after(own), game.bottle:after(best)
    local same = own.x == best.x and own.y == best.y and after_own == after_best
    if after_best.viruses == 0 and after_own.viruses > 0 then
      frames = math.max(frames, MISSED_WIN_FRAMES)
    end
    return (same or frames <= 0) and { better = own, frames = 0 } or { better = best, frames = frames }
  end
end

---@param spec pillbox.Planner
---@return pillbox.Bot
function planner.bot(spec)
  ---@type pillbox.Capsule?
  local chosen
  return {
    name = spec.name,
    description = spec.description,
    mode = spec.mode,
    weights = spec.weights,
    options = {
      network = { default = true, description = "Judges by a network where one suits, and not by the weights" },
      depth = { default = 3, min = 1, max = 3, description = "How many capsules it plans for; fewer is weaker" },
      show = { default = false, description = "Marks where this capsule and those of the preview are to go" },
    },

    choose = from_memory(function(game, bottle, options)
      options = options or {}
      local weights, search = judgement(spec, game, bottle, options)
      search.bottle, search.plan = bottle, options.show
      search.beam = { table.unpack(search.beam, 1, math.min(#search.beam, (options.depth or 3) - 1)) }
      chosen = game:look_ahead(weights, search)[1]
      return chosen
    end),

    draw = function(_, canvas, options)
      for number, at in ipairs(options.show and chosen and { chosen, table.unpack(chosen.plan) } or {}) do
        local upright = at.dir == "v"
        canvas:rect(at.x, upright and at.y - 1 or at.y, at.dir == "h" and 2 or 1, upright and 2 or 1, "white", 0.3)
        canvas:text(number, at.x + 0.5, at.y + 0.2, { align = "center" })
      end
    end,

    review = function(game, played, options)
      return review(spec, game, played, options or {})
    end,
  }
end

return planner
