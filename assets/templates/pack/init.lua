-- A Pillbox pack: a mode with its own art, sound and stages. `pillbox play` takes this folder, and each save of any of
-- its files shows at once. `pillbox pack` makes a zip of it, to share.

local panel = require("panel")
local pools = require("pools")

local SHELLS = { "Yo", "Ro", "Bo" }

---@type pillbox.Mode
return {
  name = "Rockpool",
  author = "Pillbox",
  version = "1.0",
  description = "The tide is out. Line up shells to send the creatures back to the sea.",
  extends = "default",
  mixin = false,

  -- The pack's files, by name. An animation's frames lie side by side in one image, and each frame is shown for `delay`
  -- sixtieths of a second.
  assets = {
    fish = { file = "art/fish.png", frames = 4, delay = 22 },
    crab = { file = "art/crab.png", frames = 4, delay = 14 },
    whale = { file = "art/whale.png", frames = 4, delay = 18 },
    scallop = "art/scallop.png",
    cockle = "art/cockle.png",
    pearl = "art/pearl.png",
    sea = "art/sea.png",
    bubbles = "sound/bubbles.wav",
    tide = "sound/tide.notes",
  },

  -- The assets replace the standard viruses, halves of each colour, background, music and match sound.
  skin = {
    ["Y*"] = "fish",
    ["R*"] = "crab",
    ["B*"] = "whale",
    Y = "scallop",
    R = "cockle",
    B = "pearl",
    background = "sea",
    music = "tide",
    clear = "bubbles",
  },

  -- Hide these standard panels, because panel.lua draws its own there.
  panels = { score = false, figures = false, viruses = false },

  help = {
    { picture = "crab", text = "The tide has left these creatures behind. Send them all back to the sea." },
    {
      picture = ".. .. Bo ..\n.. .. Ro ..\n.. .. .. ..\nR* Ro .. R*",
      text = "Shells come in twos, and part when they land. Four of a colour in a line swim off.",
    },
    { picture = "star", text = "The fewer shells you drop, the more stars you earn. Each pool opens the next." },
  },

  stages = pools.stages,

  options = { level = 2, speed = "low", levels = false },

  spawn = function()
    return { shape = SHELLS[math.random(#SHELLS)] .. SHELLS[math.random(#SHELLS)] }
  end,

  -- Replaces the default mode's hook, which would go on to the next level.
  on_clear = pools.finish,

  draw = function(game, canvas)
    game:super(canvas)
    panel.draw(game, canvas)
  end,
}
