-- Returns the challenge for a day number.

local kinds = require("parts.kinds")
local medals = require("parts.medals")
local pool = require("parts.pool")

---@class pillbox.Challenge
---@field day integer
---@field kind pillbox.DailyKind
---@field seed integer
---@field times table<string, integer> how many frames each bot took to win
---@field targets integer[] the time limit for each medal, in frames

---@param day integer
---@return pillbox.Challenge
return function(day)
  local kind, seed, easy, normal, hard, expert = table.unpack(pool[day % #pool + 1])
  local times = { easy = easy, normal = normal, hard = hard, expert = expert }
  return { day = day, kind = kinds[kind], seed = seed, times = times, targets = medals.targets(times) }
end
