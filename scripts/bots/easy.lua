local opponent = require("lib.opponent")

---@type pillbox.Bot
return {
  name = "Easy",
  description = "A beginner: slow to react, slow to steer, and often wrong.",
  pace = { reaction = 30, tap = 18 },
  choose = opponent.chooser { beam = {}, doubt = 290, combo = 0 },
}
