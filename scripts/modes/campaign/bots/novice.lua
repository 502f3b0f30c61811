-- Stands in for someone who has never played, when the first stage is measured.

local opponent = require("lib.opponent")

---@type pillbox.Bot
return {
  name = "Novice",
  description = "Slower and clumsier than Easy.",
  pace = { reaction = 50, tap = 26 },
  choose = opponent.chooser { beam = {}, doubt = 650, combo = 0 },
}
