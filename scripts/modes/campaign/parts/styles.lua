-- Each rival's style of play, by the rival's id.

local viruses = require("lib.viruses")

---`likes` returns a bonus for a placement. The bonus fades as the rival's pile grows.
---@class campaign.Style
---@field weights? pillbox.Weights added to the weights that all rivals share
---@field care? number multiplies the difficulty's `doubt`, so lower is more accurate; 1 if absent
---@field plans? boolean the rival looks at the next capsule on every difficulty
---@field gambles? boolean the rival places one capsule in `habit.every` at random
---@field likes? fun(outcome: pillbox.Outcome, after: pillbox.Bottle, before: pillbox.Bottle): number

---@param bottle pillbox.Bottle
---@return integer
local function count_yellow_viruses(bottle)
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
      return outcome.viruses > 0 and 250 * (count_yellow_viruses(before) - count_yellow_viruses(after)) or 0
    end,
  },
  gargoyle = { care = 0, weights = { spare_stacks = -30, high = -40 } },
  moon = { plans = true, care = 0.5, weights = { combo = 200 } },
}
