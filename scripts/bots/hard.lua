local opponent = require("lib.opponent")

---@type pillbox.Bot
return {
  name = "Hard",
  description = "A strong player with quick hands, who plans for the next capsule.",
  pace = { reaction = 16, tap = 8 },
  choose = opponent.chooser { beam = { 8, 2 }, doubt = 0, combo = 1, weights = opponent.EAGER },
}
