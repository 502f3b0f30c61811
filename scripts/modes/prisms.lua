-- Columns of three cells whose colours cycle. Three of a colour in a line clear, and diagonal lines count.

local endless = require("lib.endless")
local levels = require("lib.levels")
local speed = require("lib.speed")

---@type pillbox.Mode
return {
  name = "Prisms",
  description = "Cycle each column of three, and line up three of a colour: across, down or on a slant.",
  mixin = false,

  help = {
    {
      picture = ".. Po .. ..\n.. Go .. ..\n.. Ro .. ..\nYo .. Bo Ro",
      text = "A column of three never turns: the turn buttons cycle its colours.",
    },
    {
      picture = ".. .. .. ..\n.. .. Go ..\n.. Go Ro ..\nGo Yo Bo Ro",
      text = "Three of a colour in a line vanish: across, down or on a slant.",
    },
    {
      picture = "star",
      text = "What is left falls, and may match again for far more points. Play on until the bottle overflows.",
    },
  },

  options = {
    speed = speed.option,
    colors = { default = 5, min = 4, max = 6, description = "Fewer make chains easier", label = "Colours" },
  },

  -- stylua: ignore
  rules = function(options)
    return {
      width = 6, height = 14, colors = rawget(options, "colors"), run = 3, match = "diagonals",
      gravity = speed.gravity(rawget(options, "speed"), 1), lock_delay = 20, lock_resets = 6,
      fall_delay = 3, pop_delay = 18, ready_delay = 45,
    }
  end,

  setup = function(game)
    game:describe("cw", "Cycle down")
    game:describe("ccw", "Cycle up")
    endless.show(game)
  end,

  spawn = function(game)
    local shape = ("%so\n%so\n%so"):format(endless.color(game), endless.color(game), endless.color(game))
    return { shape = shape, turns = "cycle" }
  end,

  on_capsule = levels.quicken,
  on_match = endless.score,
}
