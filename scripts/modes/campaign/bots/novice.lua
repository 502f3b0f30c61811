-- Models a first-time player, for measuring how hard the first stage is.

local opponent = require("lib.opponent")

---@type pillbox.Bot
return {
  name = "Novice",
  description = "Slower and clumsier than Easy.",
  pace = { reaction = 50, tap = 26 },
  choose = opponent.chooser { beam = {}, doubt = 540, combo = 0 },
}
