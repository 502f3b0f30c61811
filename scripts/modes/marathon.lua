-- Rows of viruses rise from the floor, more and more often. A row rises only between capsules, never while one falls.

local levels = require("lib.levels")
local option = require("lib.option")
local private = require("lib.private")
local viruses = require("lib.viruses")

local FIRST_ROWS = 3
local ROWS_PER_LEVEL = 4
-- The pace is the number of capsules between two rows.
local SLOWEST_PACE, FASTEST_PACE = 12, 3
local LAST_LEVEL = SLOWEST_PACE - FASTEST_PACE
local EMPTY_BONUS = 5000

---`rows` counts the rows that have risen, and `locked` the capsules that have locked since the last row.
---@type fun(game: pillbox.Game): { rows: integer, locked: integer }
local state_of = private(function()
  return { rows = 0, locked = 0 }
end)

---Returns how many capsules come before the next row, including the one in play.
---@param game pillbox.Game
---@return integer
local function capsules_left(game)
  return math.max(FASTEST_PACE, SLOWEST_PACE - levels.progress(game).level) - state_of(game).locked
end

---Lifts everything by a row, and fills half of the new floor with viruses.
---@param game pillbox.Game
---@return boolean fitted false if something was pushed past the top
local function push_row(game)
  local lost = game.bottle:shift(0, -1)
  viruses.scatter(game, game.bottle.width // 2, 1)
  return lost == 0
end

---@param game pillbox.Game
local function fill(game)
  for _ = 1, math.min(FIRST_ROWS, game.bottle.height // 4) do
    push_row(game)
  end
end

---@param game pillbox.Game
local function show(game)
  local rows, goal = state_of(game).rows, option(game, "rows", 0)
  game:show("Level", levels.progress(game).level)
  game:show("Rows", goal > 0 and rows .. "/" .. goal or rows)
  game:show("Rise in", capsules_left(game))
end

---@param game pillbox.Game
local function rise(game)
  game:sound("garbage")
  if not push_row(game) then
    game:message("Pushed over the top", 0)
    return game:lose()
  end
  local state, progress = state_of(game), levels.progress(game)
  state.rows, state.locked = state.rows + 1, 0
  game:message(nil)
  if state.rows == option(game, "rows", 0) then
    game:message("You outlasted the tide", 0)
    game:win()
  elseif state.rows % ROWS_PER_LEVEL == 0 and progress.level < LAST_LEVEL then
    progress.level = progress.level + 1
    game:message("Level " .. progress.level)
  end
  show(game)
  -- Halves fall into the new row's gaps, and may match there.
  game:resolve()
end

---@type pillbox.Mode
return {
  name = "Marathon",
  description = "Rows of viruses rise from the floor: keep them from reaching the top.",
  extends = "default",
  decides = { "ending" },

  help = {
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Four of one colour in a row or a column vanish, and take their viruses with them.",
    },
    {
      picture = "arrow_up",
      text = "Every few capsules a row of viruses rises from the floor. A cell pushed past the top loses.",
    },
    {
      picture = "star",
      text = "Outlast all the rows to win. Clearing every virus earns 5,000 points and a fresh bottle.",
    },
  },

  options = {
    level = { max = LAST_LEVEL, description = "The first level; at each, rows rise one capsule sooner" },
    levels = false,
    rows = {
      default = 30,
      min = 0,
      max = 999,
      description = "How many rows to outlast to win; 0 is endless",
      order = 3,
      label = "Rows to outlast",
      labels = { [0] = "Endless" },
    },
  },

  setup = function(game)
    levels.begin(game)
    fill(game)
  end,

  on_capsule = function(game)
    game:super()
    show(game)
    if capsules_left(game) == 1 then
      game:message("A row rises after this capsule", 0)
      game:sound("alarm")
    end
  end,

  on_lock = function(game, capsule)
    game:super(capsule)
    state_of(game).locked = state_of(game).locked + 1
  end,

  on_settle = function(game, outcome)
    game:super(outcome)
    if capsules_left(game) <= 0 then
      rise(game)
    end
  end,

  -- Removing every virus earns a bonus and a fresh bottle. The game is not won, because this hook adds new viruses.
  on_clear = function(game)
    game.score = game.score + EMPTY_BONUS
    game:message("All clear! +" .. EMPTY_BONUS)
    game:sound("bonus")
    game.bottle = ""
    state_of(game).locked = 0
    fill(game)
  end,

  -- Warns of the next row: the floor glows, and arrows rise from it.
  draw = function(game, canvas)
    if capsules_left(game) <= 1 and game.status == "playing" then
      local climb = game.frame % 40 / 40
      canvas:rect(1, canvas.height, canvas.width, 1, "red", 0.5 * (1 - climb))
      canvas:sprite("arrow_up", 1, canvas.height - climb, 1 - climb)
      canvas:sprite("arrow_up", canvas.width, canvas.height - climb, 1 - climb)
    end
    game:super(canvas)
  end,
}
