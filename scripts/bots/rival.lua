local ladder = require("lib.ladder")

local OWN_STYLE = "rung"

return ladder.bot({
  name = "Rival",
  description = "Plays like a person of any strength. The ladder's ten rivals are settings of this bot.",
  options = {
    strength = { default = 5.0, min = 0, max = 10, description = "1 is a first-day player, and 10 the best people" },
    style = {
      choices = { OWN_STYLE, "plain", table.unpack(ladder.RUNGS) },
      description = "Whose habits it has; by default those of the nearest rung",
    },
  },
}, function(_, options)
  local strength, style = options.strength or 5, options.style or OWN_STYLE
  return strength, style == OWN_STYLE and ladder.RUNGS[math.max(1, math.floor(strength + 0.5))] or style
end)
