-- The saved wins: one entry for each date whose challenge was won. A streak is counted from the entries, so a wrong
-- clock cannot break it, and two running copies of the game do not overwrite each other's days.

local calendar = require("parts.calendar")
local medals = require("parts.medals")
local released_limits = require("parts.released_limits")

local diary = {}

-- Well within the limit on saved data.
local MAX_ENTRIES = 1000

---@class pillbox.DiaryEntry
---@field frames integer the best time
---@field rank? integer the best medal, which stays even if the pool changes; absent in entries of Pillbox 0.2
---@field streak integer the streak when this challenge was won on its own day; 0 if it was only won later

---@param saved table
---@param day integer
---@return pillbox.DiaryEntry? entry nil if the entry is missing or invalid
function diary.entry(saved, day)
  local entry = saved[calendar.date(day)]
  local valid = type(entry) == "table" and math.type(entry.frames) == "integer" and math.type(entry.streak) == "integer"
  return valid and entry or nil
end

---Returns the best medal of a day, as an index in `medals.ALL`, or 0 for none.
---@param saved table
---@param day integer
---@return integer
function diary.rank(saved, day)
  local entry = diary.entry(saved, day)
  if not entry then
    return 0
  elseif medals.ALL[entry.rank] or entry.rank == 0 then
    return entry.rank
  end
  return medals.rank(released_limits[day % #released_limits + 1], (entry.frames + 59) // 60)
end

---Returns the one date that a streak may skip. Pillbox 0.2 dated its entries in UTC, so east of Greenwich it saved a
---morning's win under the day before. That leaves a gap of one day before the first win that is saved by local date.
---@param saved table
---@param today integer
---@return string date empty if there was no gap
local function excused_date(saved, today)
  return type(saved.excused) == "string" and saved.excused or calendar.date(today - 1)
end

---Counts the consecutive days, ending with `day`, whose challenges were won on their own day.
---@param saved table
---@param day integer
---@param excused string
---@return integer
local function streak_ending_on(saved, day, excused)
  local days, before = 0, 0
  while true do
    local entry = diary.entry(saved, day)
    if entry and entry.streak > 0 then
      -- The oldest entry's `streak` includes the days whose entries have been removed.
      days, before = days + 1, entry.streak - 1
    elseif calendar.date(day) ~= excused then
      return days + before
    end
    day = day - 1
  end
end

---@param saved table
---@param day integer
---@return boolean
local function was_won_on_the_day(saved, day)
  local entry = diary.entry(saved, day)
  return entry ~= nil and entry.streak > 0
end

---Returns the current streak. A streak that ended yesterday still counts until today is over.
---@param saved table
---@param today integer
---@return integer days
---@return boolean safe true if the streak includes today
function diary.streak(saved, today)
  local safe = was_won_on_the_day(saved, today)
  -- West of Greenwich, Pillbox 0.2 saved an evening's win under the next day.
  local is_ahead = saved.excused == nil and was_won_on_the_day(saved, today + 1)
  local last = today - 1
  if is_ahead then
    last = today + 1
  elseif safe then
    last = today
  end
  return streak_ending_on(saved, last, excused_date(saved, today)), safe or is_ahead
end

---@param saved table
---@return integer
function diary.longest(saved)
  return math.type(saved.longest) == "integer" and saved.longest or 0
end

---@param saved table
local function remove_oldest(saved)
  local dates = {}
  -- In Pillbox, `pairs` visits keys in sorted order, so the oldest date comes first.
  for key in pairs(saved) do
    if key ~= "longest" and key ~= "excused" and key ~= "played" then
      dates[#dates + 1] = key
    end
  end
  for index = 1, #dates - MAX_ENTRIES + 1 do
    saved[dates[index]] = nil
  end
end

---Records that `day`'s challenge was started on its own day.
---@param saved table
---@param day integer
function diary.note_start(saved, day)
  saved.played = calendar.date(day)
end

---@param saved table
---@param today integer
---@return boolean
function diary.was_played(saved, today)
  return saved.played == calendar.date(today) or diary.entry(saved, today) ~= nil
end

---Records a win of `day`'s challenge.
---@param saved table
---@param day integer
---@param today integer
---@param frames integer
---@param rank integer
function diary.note(saved, day, today, frames, rank)
  rank = math.max(rank, diary.rank(saved, day))
  local old = diary.entry(saved, day)
  if not old then
    remove_oldest(saved)
  end
  local streak = old and old.streak or 0
  if day == today and streak == 0 then
    streak = streak_ending_on(saved, day - 1, excused_date(saved, today)) + 1
  end
  if day == today and type(saved.excused) ~= "string" then
    local has_gap = streak > 1 and not was_won_on_the_day(saved, today - 1)
    saved.excused = has_gap and calendar.date(today - 1) or ""
  end
  saved[calendar.date(day)] = { frames = math.min(frames, old and old.frames or frames), streak = streak, rank = rank }
  saved.longest = math.max(diary.longest(saved), streak)
end

return diary
