-- Seven short interactive lessons. `parts/course.lua` lists them, `parts/drill.lua` runs them, and
-- `parts/classroom.lua` shows the tutor.

local classroom = require("parts.classroom")
local course = require("parts.course")
local drill = require("parts.drill")
local garbage = require("lib.garbage")
local headway = require("parts.headway")
local rival = require("parts.rival")

-- How many frames garbage waits before it falls, so that the player sees the attack cross the screen.
local GARBAGE_FLIGHT = 45

---Wraps a hook so that it runs for the player's seat, and not for the rival's.
---@param hook function
---@return function
local function player_only(hook)
  return function(game, ...)
    if game.seat == 1 then
      hook(game, ...)
    end
  end
end

---@type (string|pillbox.Lesson)[]
local help = { "Line up four of a colour, across or upwards, to clear the viruses. After a wrong move you try again." }
for _, lesson in ipairs(course) do
  help[#help + 1] = { text = lesson.name .. ". " .. lesson.summary, picture = lesson.picture }
end

---@type pillbox.Mode
return {
  name = "Lessons",
  description = "Learn the game in two minutes, by playing it.",
  category = "solo",
  mixin = false,
  decides = { "handling" },
  free_play = false,
  records = false,
  help = help,
  panels = { score = false, viruses = false, keys = false },

  assets = {
    cat = { file = "art/cat.png", frames = 12, delay = 14 },
    cat_glad = "art/cat_glad.png",
    cat_sorry = "art/cat_sorry.png",
  },

  -- A short bottle leaves room for the tutor. Capsules wait below the neck, where they can already turn.
  rules = { height = 12, gravity = 0, spawn_y = 1, max_players = 2 },

  stages = function(saved)
    local stages = {}
    for number, lesson in ipairs(course) do
      stages[number] = {
        name = lesson.name,
        description = lesson.summary .. "\n\nThree stars for no wrong move.",
        picture = lesson.picture,
        players = lesson.drills[1].garbage and { "human", "bots/rival.lua" } or { "human" },
        stars = headway.best(saved, lesson),
      }
    end
    return stages
  end,

  kick = require("kicks.classic"),

  setup = function(game)
    if game.seat == 1 then
      drill.set_out(game)
      classroom.show(game)
    else
      rival.set_out(game)
    end
  end,

  -- A drill puts all its capsules in `game.next`, so `spawn` adds none.
  spawn = function() end,
  on_capsule = player_only(drill.deal),
  on_clear = player_only(drill.pass),
  draw = player_only(classroom.draw),

  on_match = function(game, match)
    local state = headway.of(game)
    state.runs = (match.chain == 1 and 0 or state.runs) + #match.runs
    garbage.count(game, match)
  end,

  on_settle = function(game, outcome)
    if game.seat == 1 then
      drill.settle(game)
    else
      garbage.send(game, outcome)
    end
  end,

  on_frame = function(game)
    -- Garbage falls only when a bottle settles. A bottle with no capsule never settles, so resolve it here.
    local state = headway.of(game)
    state.waited = game.phase == "idle" and game.garbage ~= "" and state.waited + 1 or 0
    if state.waited == GARBAGE_FLIGHT then
      game:resolve()
    elseif game.seat == 1 then
      drill.watch(game)
    end
  end,

  garbage_columns = function(game, colors)
    local planned = game.seat == 1 and headway.drill(game).garbage
    return planned and planned.columns or garbage.columns(game, colors)
  end,
}
