-- Bottles to clear with a few fixed capsules, and all the time in the world. The bottles are in `lib/puzzles.lua`.

local option = require("lib.option")
local private = require("lib.private")
local puzzles = require("lib.puzzles")

local POINTS, SLIP_COST, LEAST_POINTS = 1000, 100, 100
local PAUSE = 90

---How things stood when a capsule came under control.
---@class pillbox.PuzzleTurn
---@field bottle pillbox.Bottle
---@field capsule pillbox.Capsule
---@field next pillbox.Capsule[]
---@field dealt integer

---@class pillbox.PuzzleState
---@field number integer
---@field dealt integer of this puzzle's capsules
---@field turns pillbox.PuzzleTurn[]
---@field slips integer undos and retries in this puzzle
---@field rewinding boolean the game is restarting, to go back to the last of `turns`

---@type fun(game: pillbox.Game): pillbox.PuzzleState
local progress = private(function(game)
  return { number = option(game, "first", 1), dealt = 0, turns = {}, slips = 0, rewinding = false }
end)

---Stops play until the player goes back, or ends the game if they may not.
---@param game pillbox.Game
---@param why string
local function fail(game, why)
  if option(game, "undo", true) then
    game:message(why .. ": undo or retry", 0)
    game:sound("refuse")
  else
    game:message(why, 0)
    game:lose()
  end
end

---@type pillbox.Mode
return {
  name = "Puzzle",
  description = "Clear each bottle with the few capsules that you are given.",
  mixin = false,
  decides = { "handling" },

  options = {
    first = { default = 1, min = 1, max = #puzzles, description = "The puzzle to start from" },
    count = { default = 0, min = 0, max = #puzzles, description = "How many to solve to win; 0 is all the rest" },
    undo = { default = true, description = "Allow undo and retry; without them, a failed bottle ends the game" },
  },

  -- Nothing falls until it is pushed, so capsules appear below the neck, where they can already move.
  rules = { gravity = 0, spawn_y = 1, preview = 6 },

  actions = { undo = "U", retry = "R" },

  kick = require("kicks.classic"),

  setup = function(game)
    local state = progress(game)
    if not state.rewinding then
      state.dealt, state.turns = 0, {}
      game.bottle = puzzles[state.number].bottle
    end
  end,

  spawn = function(game)
    local state = progress(game)
    local capsules = puzzles[state.number].capsules
    -- A child's `setup` may have queued capsules of its own.
    if state.dealt == 0 and game.next[1] then
      state.dealt = #capsules
    end
    state.dealt = state.dealt + 1
    return capsules[state.dealt]
  end,

  on_capsule = function(game)
    local state = progress(game)
    if state.rewinding then
      local turn = state.turns[#state.turns]
      state.rewinding, state.dealt = false, turn.dealt
      game.bottle, game.next = turn.bottle, turn.next
      game.capsule = turn.capsule
    else
      local turn = { bottle = game.bottle:copy(), capsule = game.capsule, next = game.next, dealt = state.dealt }
      table.insert(state.turns, turn)
    end
    game:show("Puzzle", state.number .. "/" .. #puzzles)
    game:show("Capsules", #game.next + 1)
    game:message(puzzles[state.number].hint, 0)
  end,

  on_lock = function(game)
    game:show("Capsules", #game.next)
  end,

  on_settle = function(game)
    if not game.next[1] then
      fail(game, "Out of capsules")
    end
  end,

  -- With the capsule taken away, an overflow does not end the game.
  on_top_out = function(game)
    game.capsule, game.next = nil, {}
    fail(game, "No room")
  end,

  on_action = function(game, name)
    if name ~= "undo" and name ~= "retry" then
      return
    end
    local state = progress(game)
    -- A capsule that is still in play is not yet a move to take back.
    local played = #state.turns - (game.capsule and 1 or 0)
    if played < 1 or not option(game, "undo", true) then
      return game:sound("refuse")
    end
    state.turns = table.move(state.turns, 1, name == "undo" and played or 1, 1, {})
    -- Restarting stops a cascade that is under way. It needs one capsule, for `on_capsule` to do the rest.
    state.slips, state.dealt, state.rewinding = state.slips + 1, 0, true
    game:sound("menu")
    game:restart()
  end,

  on_clear = function(game)
    local state = progress(game)
    game.score = game.score + math.max(LEAST_POINTS, POINTS - SLIP_COST * state.slips)
    game:message(state.slips == 0 and "Solved at the first try!" or "Solved!", 0)
    local solved = state.number - option(game, "first", 1) + 1
    if state.number < #puzzles and solved ~= option(game, "count", 0) then
      state.number, state.dealt, state.turns, state.slips = state.number + 1, 0, {}, 0
      game:halt()
      game:later(PAUSE, game.restart)
    end
  end,
}
