local opponent = require("lib.opponent")

---@type pillbox.Bot
return {
  name = "Normal",
  description = "A steady player, who does not look at the next capsule.",
  pace = { reaction = 28, tap = 13 },
  choose = opponent.chooser { beam = {}, doubt = 80, combo = 0.5, weights = opponent.EAGER },
}
