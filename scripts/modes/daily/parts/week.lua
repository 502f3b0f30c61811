-- Builds the stage list: today's challenge, and then the six before it.

local calendar = require("parts.calendar")
local challenge_of = require("parts.challenge")
local clock = require("lib.clock")
local diary = require("parts.diary")
local medals = require("parts.medals")
local pictures = require("parts.pictures")

local DAYS = 7

---@param saved table
---@param today integer
---@return string
local function streak_line(saved, today)
  local days, safe = diary.streak(saved, today)
  local longest = diary.longest(saved)
  local record = longest > days and (" (longest %d)"):format(longest) or ""
  if days == 0 then
    return "Win today's for a streak" .. record
  end
  return ("%d-day streak%s: %s"):format(days, record, safe and "back tomorrow!" or "win today's!")
end

---@param targets integer[]
---@param first integer the rank of the first of the two medals
---@return string
local function two_targets(targets, first)
  local words = {}
  for rank = first, first + 1 do
    words[#words + 1] = medals.ALL[rank].name .. " " .. medals.time(targets[rank])
  end
  return table.concat(words, " • ")
end

---@param saved table
---@param day integer
---@param today integer
---@return pillbox.Stage
local function stage(saved, day, today)
  local challenge, entry = challenge_of(day), diary.entry(saved, day)
  local kind, targets = challenge.kind, challenge.targets
  local rank = diary.rank(saved, day)
  local medal = rank > 0 and ", " .. medals.ALL[rank].name or ""
  local lines = {
    calendar.spoken(day) .. (day == today and "" or ", for medals only"),
    kind.goal,
    "",
    two_targets(targets, 1),
    two_targets(targets, 3),
    entry and "Your best: " .. clock(entry.frames) .. medal or "",
    streak_line(saved, today),
    "Next one in {time_to_midnight}",
  }
  return {
    name = (day == today and "Today" or calendar.weekday(day):sub(1, 3)) .. ": " .. kind.name,
    description = table.concat(lines, "\n"),
    picture = pictures[kind.picture],
    extends = kind.extends,
    options = kind.options,
    players = kind.players,
    -- The title marks the daily while today's stage has no `stars`.
    stars = (day < today or diary.was_played(saved, today)) and medals.stars(rank) or nil,
    next = false,
  }
end

---@param saved table
---@param date string
---@return pillbox.Stage[]
return function(saved, _, date)
  local today, stages = calendar.day(date), {}
  for ago = 0, DAYS - 1 do
    stages[ago + 1] = stage(saved, today - ago, today)
  end
  return stages
end
