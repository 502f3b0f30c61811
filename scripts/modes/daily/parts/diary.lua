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

---How many days in a row were won on the day, up to this one.
---@param saved table
---@param day integer
---@return integer
local function run_to(saved, day)
  local days, before = 0, 0
  local entry = diary.entry(saved, day)
  while entry and entry.streak > 0 do
    -- The oldest entry knows of the days that have been forgotten.
    days, before = days + 1, entry.streak - 1
    entry = diary.entry(saved, day - days)
  end
  return days + before
end

---Yesterday's streak stands until today is over.
---@param saved table
---@param today integer
---@return integer days
---@return boolean safe whether today is among them
function diary.streak(saved, today)
  local days = run_to(saved, today)
  return days > 0 and days or run_to(saved, today - 1), days > 0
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
    dates[#dates + 1] = key ~= "longest" and key or nil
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
    streak = run_to(saved, day - 1) + 1
  end
  saved[calendar.date(day)] = { frames = math.min(frames, old and old.frames or frames), streak = streak }
  saved.longest = math.max(diary.longest(saved), streak)
end

return diary
