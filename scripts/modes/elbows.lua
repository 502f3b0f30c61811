-- The default mode with L-shaped pieces. Each piece is two capsules, which split apart when they land.

local endless = require("lib.endless")
local pivot = require("lib.pivot")

-- `spawn` replaces each digit with a colour. Halves 1 and 2 are one capsule, and 3 and 4 are the other.
local SHAPES = { "1^ .. ..\n2v 3< 4>", ".. .. 1^\n3< 4> 2v" }

-- The chance that a capsule's second half copies the colour of its first. With four independent colours, most pieces
-- would do more harm than good.
local ONE_COLOR_CHANCE = 0.7

---@type pillbox.Mode
return {
  name = "Elbows",
  description = "Two capsules at a time, joined in an L. They part when they land.",
  extends = "default",

  help = {
    {
      picture = "R^ .. .. ..\nRv B< B> ..\n.. .. .. ..\nR* .. Y* B*",
      text = "Two capsules come joined in an L. Clear every virus, and keep the bottle's neck free.",
    },
    {
      picture = ".. .. .. ..\nR^ .. .. ..\nRv .. .. ..\nR* B< B> B*",
      text = "When the L lands, its capsules part, and each falls as far as it can.",
    },
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Four of one colour in a row or a column vanish, and take their viruses with them.",
    },
  },

  options = { speed = { default = "low" } },
  rules = { lock_delay = 16, lock_resets = 6, preview = 2 },

  spawn = function(game)
    local colors = {}
    for half = 1, 4 do
      local repeats = half % 2 == 0 and math.random() < ONE_COLOR_CHANCE
      colors[tostring(half)] = repeats and colors[tostring(half - 1)] or endless.color(game)
    end
    return { shape = (SHAPES[math.random(#SHAPES)]:gsub("%d", colors)) }
  end,

  -- The piece turns about the middle of its long arm.
  kick = pivot { { 1, 0 }, { 0, -1 }, { 1, -1 }, { 1, -1 } },
}
