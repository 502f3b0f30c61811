-- The default mode in a bottle of twelve columns, with green as a fourth colour.

local viruses = require("lib.viruses")

---@type pillbox.Mode
return {
  name = "Wide",
  description = "Twelve columns and a fourth colour: more room, and more to put in it.",
  extends = "default",
  mixin = true,
  decides = { "width" },

  help = {
    {
      picture = ".. .. .. ..\n.. G< Y> ..\n.. .. .. ..\nR* G* Y* B*",
      text = "The bottle is twelve columns wide, and green is a fourth colour.",
    },
  },

  options = { level = { description = "The first level; each has six more viruses" } },

  -- The walls are further away and the right capsule is rarer, so capsules slide faster and one more is shown.
  rules = { width = 12, colors = 4, preview = 2, repeat_rate = 2 },

  -- Scale the number of viruses, so that the bottle is as crowded as eight columns are at the same level.
  setup = function(game)
    viruses.widened[game] = true
    game:super()
    viruses.widened[game] = nil
  end,
}
