local opponent = require("lib.opponent")

-- It works towards viruses, and so needs fewer capsules.
local weights = { one_away = 10, two_away = 15, virus_stacks_3 = 10, buried_deep = -20, spare_stacks = 20 }

---@type pillbox.Bot
return {
  name = "Hard",
  description = "A strong player with quick hands, who plans for the next capsule.",
  pace = { reaction = 16, tap = 8 },
  choose = opponent.chooser { beam = { 8 }, doubt = 0, combo = 1, weights = weights },
}
