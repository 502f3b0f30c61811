-- Makes a mode out of a list of bottles, each to clear with a few fixed capsules and all the time in the world. It adds
-- undo, retry, hints, and a stage with stars for each.

local option = require("lib.option")
local private = require("lib.private")

local POINTS, SLIP_COST, LEAST_POINTS = 1000, 100, 100
local PAUSE = 90
local PREVIEW = 6

---@class pillbox.Puzzle
---@field bottle string a picture
---@field capsules string[]
---@field name? string
---@field hint? string shown while it is played
---@field draft? boolean it is left out

---@class pillbox.PuzzleSet
---@field puzzles pillbox.Puzzle[]
---@field name? string
---@field description? string
---@field author? string
---@field version? string
---@field open? integer how many unsolved puzzles are unlocked at a time; all, if absent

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
---@field hinted boolean in this puzzle
---@field rewinding boolean the game is restarting, to go back to the last of `turns`

local HELP = {
  {
    picture = ".. .. R< R>\nR* R* .. ..",
    text = "Clear every virus with the capsules that you are given. Four of a colour in a line vanish.",
  },
  {
    picture = ".. .. Y< B>\n## ## .. ..\nY* .. .. ..",
    text = "A capsule waits until you push it. Tap Down, and you can slide it under a roof.",
  },
  "Three stars are for the first try, two for a solution with undo or retry, and one for a solution with hints.",
}

---Raises an error that names the puzzle, if it could not be played.
---@param puzzle pillbox.Puzzle
---@param number integer
local function check(puzzle, number)
  local function need(met, what)
    if not met then
      error(("puzzle %d needs %s"):format(number, what), 4)
    end
  end
  need(type(puzzle) == "table" and type(puzzle.bottle) == "string", "a picture as its 'bottle'")
  need(type(puzzle.capsules) == "table" and puzzle.capsules[1], "a list of 'capsules', such as { \"RB\" }")
end

---@param all pillbox.Puzzle[]
---@return pillbox.Puzzle[]
local function without_drafts(all)
  local finished = {}
  for number, puzzle in ipairs(all) do
    check(puzzle, number)
    finished[#finished + 1] = not puzzle.draft and puzzle or nil
  end
  return finished
end

---What a puzzle's stars are saved under. It stays the same when the puzzle is moved, renamed or laid out afresh.
---@param puzzle pillbox.Puzzle
---@return string
local function fingerprint(puzzle)
  local text = puzzle.bottle:gsub("%s", ""):gsub("^%.+", "")
  for _, capsule in ipairs(puzzle.capsules) do
    text = text .. " " .. tostring(capsule)
  end
  -- FNV-1a.
  local hash = 0xcbf29ce484222325
  for _, byte in ipairs { text:upper():byte(1, -1) } do
    hash = (hash ~ byte) * 0x100000001b3
  end
  return ("%016x"):format(hash)
end

---@param saved table
---@param puzzle pillbox.Puzzle
---@return integer?
local function stars_of(saved, puzzle)
  local stars = saved[fingerprint(puzzle)]
  return (stars == 1 or stars == 2 or stars == 3) and stars or nil
end

---@param puzzles pillbox.Puzzle[]
---@param open integer
---@param saved table
---@return pillbox.Stage[]
local function stages(puzzles, open, saved)
  local list, unsolved = {}, 0
  for number, puzzle in ipairs(puzzles) do
    local stars = stars_of(saved, puzzle)
    unsolved = unsolved + (stars and 0 or 1)
    list[number] = {
      name = puzzle.name or (puzzle.hint or ""):sub(1, 24):match("^([^:]+):") or "Puzzle " .. number,
      description = puzzle.hint,
      picture = puzzle.bottle,
      stars = stars,
      locked = not stars and unsolved > open,
    }
  end
  return list
end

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

---The queue is only as long as the preview, and the solver knows of no capsule that is not in it.
---@param game pillbox.Game
---@param state pillbox.PuzzleState
---@param capsules string[]
local function queue_the_rest(game, state, capsules)
  while state.dealt < #capsules do
    state.dealt = state.dealt + 1
    table.insert(game.next, capsules[state.dealt])
  end
end

---@param game pillbox.Game
---@param state pillbox.PuzzleState
local function hint(game, state)
  local solution, why = game:solve()
  if solution then
    game.hint = solution[1]
  elseif why == "unknown" then
    game:message("There are too many ways to try them all: place a capsule, and ask again", 0)
    return game:sound("refuse")
  else
    local can_go_back = #state.turns > 1 and option(game, "undo", true)
    game:message("There is no solution from here" .. (can_go_back and ": undo or retry" or ""), 0)
  end
  -- To learn of a dead end is help too.
  state.hinted, game.assisted = true, true
  game:sound(solution and "menu" or "refuse")
end

---@param game pillbox.Game
---@param state pillbox.PuzzleState
---@param to_the_start boolean
local function go_back(game, state, to_the_start)
  -- A capsule that is still in play is not yet a move to take back.
  local played = #state.turns - (game.capsule and 1 or 0)
  if played < 1 or not option(game, "undo", true) then
    return game:sound("refuse")
  end
  state.turns = table.move(state.turns, 1, to_the_start and 1 or played, 1, {})
  -- Restarting stops a cascade that is under way. It needs one capsule, for `on_capsule` to do the rest.
  state.slips, state.dealt, state.rewinding = state.slips + 1, 0, true
  game:sound("menu")
  game:restart()
end

---@param game pillbox.Game
---@param state pillbox.PuzzleState
---@param puzzle pillbox.Puzzle
local function reward(game, state, puzzle)
  local stars = state.hinted and 1 or state.slips > 0 and 2 or 3
  game.saved[fingerprint(puzzle)] = math.max(stars, stars_of(game.saved, puzzle) or 0)
  game.score = game.score + math.max(LEAST_POINTS, POINTS - SLIP_COST * state.slips)
  game:message(({ "Solved, with hints", "Solved, with undo or retry", "Solved at the first try!" })[stars], 0)
end

---@param set pillbox.PuzzleSet
---@return pillbox.Mode
return function(set)
  local puzzles = without_drafts(type(set) == "table" and type(set.puzzles) == "table" and set.puzzles or {})
  if not puzzles[1] then
    error("'puzzles' must be a list with a puzzle that is no draft", 2)
  end

  -- A stage is the puzzle of its number, unless the options say otherwise. It sets none, since a child may remove them.
  ---@param game pillbox.Game
  ---@return integer first, integer last
  local function span(game)
    local first, count = option(game, "first", 1), option(game, "count", 0)
    if game.stage then
      first, count = first == 1 and math.min(game.stage, #puzzles) or first, math.max(count, 1)
    end
    return first, count == 0 and #puzzles or math.min(first + count - 1, #puzzles)
  end

  ---@type fun(game: pillbox.Game): pillbox.PuzzleState
  local progress = private(function(game)
    return { number = span(game), dealt = 0, turns = {}, slips = 0, hinted = false, rewinding = false }
  end)

  return {
    name = set.name,
    description = set.description,
    author = set.author,
    version = set.version,
    help = HELP,
    category = "puzzle",
    mixin = false,
    decides = { "handling" },

    options = {
      first = {
        default = 1,
        min = 1,
        max = #puzzles,
        description = "The puzzle to start from",
        order = 1,
        label = "Starting puzzle",
      },
      count = {
        default = 0,
        min = 0,
        max = #puzzles,
        description = "How many to solve to win; 0 is all the rest",
        order = 2,
        label = "Puzzles to win",
        labels = { [0] = "All the rest" },
      },
      undo = { default = true, description = "Allow undo and retry; without them, a failed bottle ends the game" },
    },

    -- Nothing falls until it is pushed, so capsules appear below the neck, where they can already move.
    rules = { gravity = 0, spawn_y = 1, preview = PREVIEW },

    actions = { undo = "U", retry = "R", hint = "H" },

    kick = require("kicks.classic"),

    stages = function(saved)
      return stages(puzzles, set.open or #puzzles, saved)
    end,

    setup = function(game)
      local state = progress(game)
      if not state.rewinding then
        state.dealt, state.turns = 0, {}
        game.bottle = puzzles[state.number].bottle
      end
    end,

    spawn = function(game)
      local state = progress(game)
      state.dealt = state.dealt + 1
      return puzzles[state.number].capsules[state.dealt]
    end,

    on_capsule = function(game)
      local state = progress(game)
      local puzzle = puzzles[state.number]
      if state.rewinding then
        local turn = state.turns[#state.turns]
        state.rewinding, state.dealt = false, turn.dealt
        game.bottle, game.next = turn.bottle, turn.next
        game.capsule = turn.capsule
      else
        if game.stage or #puzzle.capsules > PREVIEW + 1 then
          queue_the_rest(game, state, puzzle.capsules)
        end
        local turn = { bottle = game.bottle:copy(), capsule = game.capsule, next = game.next, dealt = state.dealt }
        table.insert(state.turns, turn)
      end
      game:show("Puzzle", state.number .. "/" .. #puzzles)
      game:show("Capsules", #game.next + 1)
      game:message(puzzle.hint or puzzle.name, 0)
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
      if name == "undo" or name == "retry" then
        go_back(game, progress(game), name == "retry")
      elseif name == "hint" and game.phase == "control" then
        local state = progress(game)
        queue_the_rest(game, state, puzzles[state.number].capsules)
        hint(game, state)
      elseif name == "hint" then
        game:sound("refuse")
      end
    end,

    on_clear = function(game)
      local state = progress(game)
      reward(game, state, puzzles[state.number])
      local _, last = span(game)
      if state.number < last then
        state.number, state.dealt, state.turns, state.slips, state.hinted = state.number + 1, 0, {}, 0, false
        game:halt()
        game:later(PAUSE, game.restart)
      end
    end,
  }
end
