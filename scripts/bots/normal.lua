local opponent = require("lib.opponent")

---@type pillbox.Bot
return {
  name = "Normal",
  description = "A steady player, who does not look at the next capsule.",
  pace = { reaction = 36, tap = 14 },
  choose = opponent.chooser { beam = {}, doubt = 90 },
}
