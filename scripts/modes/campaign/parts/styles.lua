-- What makes each rival's play its own.

local viruses = require("lib.viruses")

---@class campaign.Style
---@field weights? pillbox.Weights added to those that all rivals share
---@field care? number how much of the difficulty's doubt it has; 1 if absent
---@field plans? boolean it looks at the next capsule on every difficulty
---@field gambles? boolean it leaves the capsule of its habit to chance
---@field likes? fun(outcome: pillbox.Outcome, after: pillbox.Bottle, before: pillbox.Bottle): number while it is safe

---@param bottle pillbox.Bottle
---@return integer
local function yellows(bottle)
  local count = 0
  for _, virus in ipairs(viruses.list(bottle)) do
    count = count + (virus.color == "Y" and 1 or 0)
  end
  return count
end

---@type table<string, campaign.Style>
return {
  dormouse = { care = 1.5, weights = { combo = -100 } },
  snail = { care = 1.5, weights = { combo = -150, frames = -1 } },
  mole = {
    likes = function(outcome)
      return 25 * outcome.cells
    end,
  },
  toad = { gambles = true, weights = { tagged = -600, tagged_cover = -150, combo = 200 } },
  peas = {
    likes = function(outcome)
      return outcome.cells == 4 and outcome.viruses == 0 and -300 or 0
    end,
  },
  spider = {
    plans = true,
    care = 0.5,
    weights = { combo = 450 },
    likes = function(outcome, after)
      return outcome.runs == 1 and after.viruses > 3 and -160 or 0
    end,
  },
  skeleton = { weights = { steps = -14 } },
  moth = {
    likes = function(outcome, after, before)
      return outcome.viruses > 0 and 250 * (yellows(before) - yellows(after)) or 0
    end,
  },
  gargoyle = { care = 0, weights = { spare_stacks = -30, high = -40 } },
  moon = { plans = true, care = 0.5, weights = { combo = 200 } },
}
