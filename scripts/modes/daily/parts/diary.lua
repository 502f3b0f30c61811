-- What is saved: an entry under each date whose challenge was won. A streak is counted from the entries, so no
-- setting of the clock can spoil one, and two copies of the game do not write over each other's days.

local calendar = require("parts.calendar")

local diary = {}

-- Well within the limit on saved data.
local MOST_ENTRIES = 1000

---@class pillbox.DiaryEntry
---@field frames integer the best time
---@field streak integer as it stood when this was won on its own day; 0 if it was only won later

---@param saved table
---@param day integer
---@return pillbox.DiaryEntry? entry nil too for one that was spoilt by hand
function diary.entry(saved, day)
  local entry = saved[calendar.date(day)]
  local sound = type(entry) == "table" and math.type(entry.frames) == "integer" and math.type(entry.streak) == "integer"
  return sound and entry or nil
end

---Pillbox 0.2 dated its entries in UTC. East of Greenwich a morning's win is so entered a day early, which leaves a gap
---before the first win by the player's own date. A streak passes over that one day.
---@param saved table
---@param today integer
---@return string date or empty, if there was no gap
local function excused_date(saved, today)
  return type(saved.excused) == "string" and saved.excused or calendar.date(today - 1)
end

---How many days in a row were won on the day, up to this one.
---@param saved table
---@param day integer
---@param excused string
---@return integer
local function run_to(saved, day, excused)
  local days, before = 0, 0
  while true do
    local entry = diary.entry(saved, day)
    if entry and entry.streak > 0 then
      -- The oldest entry knows of the days that have been forgotten.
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

---Yesterday's streak stands until today is over.
---@param saved table
---@param today integer
---@return integer days
---@return boolean safe whether today is among them
function diary.streak(saved, today)
  local safe = was_won_on_the_day(saved, today)
  -- West of Greenwich, an evening's win that was dated in UTC is entered under tomorrow.
  local is_ahead = saved.excused == nil and was_won_on_the_day(saved, today + 1)
  local last = is_ahead and today + 1 or safe and today or today - 1
  return run_to(saved, last, excused_date(saved, today)), safe or is_ahead
end

---@param saved table
---@return integer
function diary.longest(saved)
  return math.type(saved.longest) == "integer" and saved.longest or 0
end

---@param saved table
local function forget_oldest(saved)
  local dates = {}
  -- `pairs` goes in order, and dates sort as text.
  for key in pairs(saved) do
    dates[#dates + 1] = key ~= "longest" and key ~= "excused" and key or nil
  end
  for index = 1, #dates - MOST_ENTRIES + 1 do
    saved[dates[index]] = nil
  end
end

---Notes a win of `day`'s challenge.
---@param saved table
---@param day integer
---@param today integer
---@param frames integer
function diary.note(saved, day, today, frames)
  local old = diary.entry(saved, day)
  if not old then
    forget_oldest(saved)
  end
  local streak = old and old.streak or 0
  if day == today and streak == 0 then
    streak = run_to(saved, day - 1, excused_date(saved, today)) + 1
  end
  if day == today and type(saved.excused) ~= "string" then
    local has_gap = streak > 1 and not was_won_on_the_day(saved, today - 1)
    saved.excused = has_gap and calendar.date(today - 1) or ""
  end
  saved[calendar.date(day)] = { frames = math.min(frames, old and old.frames or frames), streak = streak }
  saved.longest = math.max(diary.longest(saved), streak)
end

return diary
