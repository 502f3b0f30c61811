-- Each rival's style of play, by the rival's id in `lib.characters`.

local viruses = require("lib.viruses")

---@class pillbox.Style
---@field about string
---@field weights? pillbox.Weights added to the usual ones
---@field likes? fun(outcome: pillbox.Outcome, after: pillbox.Bottle, before: pillbox.Bottle): number a bonus
---@field rests? integer the rival saves up its hesitation, and spends it on one capsule in this many
---@field gambles? boolean the rival trusts to luck on the capsule that it `rests` on
---@field plans? boolean the rival always looks at the next capsule
---@field is_careful? boolean the rival's fingers never slip

---@param bottle pillbox.Bottle
---@return integer
local function count_yellow_viruses(bottle)
  local count = 0
  for _, virus in ipairs(viruses.list(bottle)) do
    count = count + (virus.color == "Y" and 1 or 0)
  end
  return count
end

---@type table<string, pillbox.Style>
return {
  plain = { about = "Has no habits" },
  dormouse = { about = "Nods off on every fourth capsule", rests = 4 },
  snail = { about = "Rushes, and then needs a pit stop", rests = 10 },
  mole = {
    about = "Takes any match at once",
    likes = function(outcome)
      return 10 * outcome.cells
    end,
  },
  toad = {
    about = "Leaves every sixth capsule to the dice",
    rests = 6,
    gambles = true,
    weights = { tagged = -300, tagged_cover = -50 },
  },
  peas = {
    about = "Save their matches for viruses, or for large groups",
    likes = function(outcome)
      return outcome.cells == 4 and outcome.viruses == 0 and -100 or 0
    end,
  },
  spider = {
    about = "Passes up single matches to build combos",
    weights = { combo = 200 },
    likes = function(outcome, after)
      return outcome.runs == 1 and after.viruses > 3 and -100 or 0
    end,
  },
  skeleton = { about = "Keeps his pile flat", weights = { steps = -8 } },
  moth = {
    about = "Goes for yellow viruses first",
    likes = function(outcome, after, before)
      return outcome.viruses > 0 and 150 * (count_yellow_viruses(before) - count_yellow_viruses(after)) or 0
    end,
  },
  gargoyle = { about = "Keeps a tidy bottle, and never slips", is_careful = true, weights = { high = -40 } },
  moon = { about = "Always plans ahead", plans = true },
}
