-- The default mode: clear the viruses, level after level. Most other modes extend it.

local levels = require("lib.levels")
local places = require("lib.places")
local speed = require("lib.speed")
local viruses = require("lib.viruses")

local LEVELS_PER_PLACE = 2

---Moves on to the next place every few levels. The tour begins in the shop, which needs no asset, and returns there.
---@param game pillbox.Game
local function show_place(game)
  local progress = levels.progress(game)
  -- The last level repeats for ever, and the tour goes on.
  local distance = progress.level < levels.LAST and progress.level or progress.level + progress.cleared
  local id = places.IDS[distance // LEVELS_PER_PLACE % (#places.IDS + 1)]
  game:suggest_skin("background", id and "place_" .. id)
  game:suggest_skin("music", id and "tune_" .. id)
end

---@type pillbox.Mode
return {
  name = "Pillbox",
  description = "Line up four of a colour to clear the viruses, level after level.",

  help = {
    {
      picture = ".. .. .. ..\n.. R< B> ..\n.. .. .. ..\nY* R* .. B*",
      text = "Steer and turn the falling capsules. Clear every virus to win, and keep the bottle's neck free.",
    },
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Four of one colour in a row or a column vanish, and take their viruses with them.",
    },
    {
      picture = ".. .. R< B>\n.. .. Ro ..\n.. .. R* ..\nY* .. R* B*",
      text = "Halves that are left over fall, and may clear again. Chains score more, and bury a rival.",
    },
  },

  assets = places.assets(),

  options = {
    level = {
      default = 0,
      min = 0,
      max = levels.LAST,
      description = "The first level; each has four more viruses",
      order = 1,
      label = "Starting level",
    },
    levels = {
      default = 0,
      min = 0,
      max = 999,
      description = "How many levels to clear to win; 0 is endless",
      order = 3,
      label = "Levels to win",
      labels = { [0] = "Endless" },
    },
    speed = speed.option,
  },

  -- Every rule that is not named here keeps its standard value.
  rules = function(options)
    return { gravity = speed.gravity(rawget(options, "speed"), 1), ready_delay = 45 }
  end,

  -- Called with an empty bottle, at the start and after each `game:restart()`.
  setup = function(game)
    viruses.fill(game, levels.begin(game))
    -- A mode that calls this hook without extending this mode lacks the assets, and stays in the shop.
    pcall(show_place, game)
  end,

  -- Two colours can be given as one two-digit number in base `colors`. With three colours, 0 is "YY" and 8 is "BB".
  spawn = function(game)
    local colors = game.rules.colors
    return math.random(0, colors * colors - 1)
  end,

  kick = require("kicks.classic"),

  -- Gravity grows a little every ten capsules.
  on_capsule = function(game)
    levels.quicken(game)
  end,

  -- Each virus that one capsule removes is worth twice the one before.
  on_match = function(game, match)
    levels.score(game, match)
  end,

  -- If this hook does nothing, the game is won.
  on_clear = function(game)
    if levels.advance(game) then
      game:halt()
      game:later(60, game.restart)
    end
  end,
}
