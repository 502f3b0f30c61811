-- Converts between dates and day numbers, so that date arithmetic can ignore months and leap years.

local calendar = {}

local WEEKDAYS = { "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday" }
-- stylua: ignore
local MONTHS = {
  "January", "February", "March", "April", "May", "June",
  "July", "August", "September", "October", "November", "December",
}

---Returns the days from 1 March of year 0 to 1 March of `year`. Starting a year in March puts its leap day last.
---@param year integer
---@return integer
local function march_first(year)
  return 365 * year + year // 4 - year // 100 + year // 400
end

---Returns the total days in the first `months` months of a year that starts in March.
---@param months integer
---@return integer
local function days_in(months)
  return (153 * months + 2) // 5
end

-- Day 0 is Monday 3 January 2000.
local EPOCH = march_first(1999) + days_in(10) + 2

---@param date string as "2000-01-31"
---@return integer
function calendar.day(date)
  local year, month, day = date:match("^(%-?%d+)%-(%d+)%-(%d+)$")
  local months = 12 * tonumber(year, 10) + tonumber(month, 10) - 3
  return march_first(months // 12) + days_in(months % 12) + tonumber(day, 10) - 1 - EPOCH
end

---@param day integer
---@return integer year
---@return integer month
---@return integer day
local function parts_of(day)
  local days = day + EPOCH
  local year = days * 400 // march_first(400) + 1
  while march_first(year) > days do
    year = year - 1
  end
  days = days - march_first(year)
  local months = (5 * days + 2) // 153
  return year + (months + 2) // 12, (months + 2) % 12 + 1, days - days_in(months) + 1
end

---@param day integer
---@return string date as "2000-01-31"
function calendar.date(day)
  return ("%04d-%02d-%02d"):format(parts_of(day))
end

---@param day integer
---@return string
function calendar.weekday(day)
  return WEEKDAYS[day % 7 + 1]
end

---@param day integer
---@return string words as "Monday 31 January"
function calendar.spoken(day)
  local _, month, of_month = parts_of(day)
  return ("%s %d %s"):format(calendar.weekday(day), of_month, MONTHS[month])
end

return calendar
