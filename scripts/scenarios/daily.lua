-- The calendar, the pool, the medals and the streak. `tests/daily/check_year.lua` plays every date.

local daily = require("modes.daily")

local POOL_DAYS = 378

---Consecutive dates, computed here so that the test does not depend on the pack's own calendar.
---@param year integer
---@param count integer
---@return string[]
local function dates_from(year, count)
  local dates = {}
  while #dates < count do
    local leap = year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0)
    for month, length in ipairs { 31, leap and 29 or 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 } do
      for day = 1, length do
        dates[#dates + 1] = ("%04d-%02d-%02d"):format(year, month, day)
      end
    end
    year = year + 1
  end
  return table.move(dates, 1, count, 1, {})
end

---@param date string
---@param saved table?
---@return pillbox.Stage[]
local function week(date, saved)
  return daily.stages(saved or {}, {}, date)
end

---The medals' times in frames, from bronze, as the screen of stages gives them.
---@param stage pillbox.Stage
---@return integer[]
local function targets(stage)
  local frames = {}
  for minutes, seconds in stage.description:gmatch("%a (%d+):(%d%d)") do
    frames[#frames + 1] = (minutes * 60 + seconds) * 60
  end
  return frames
end

---Wins a challenge on a chosen frame, without playing it.
---@param today string
---@param saved table
---@param frames integer?
---@param stage integer?
---@return table saved
local function win(today, saved, frames, stage)
  local game = pillbox.start { mode = "daily", today = today, saved = saved, stage = stage }
  game:halt()
  game:wait((frames or 60) - 1)
  game:later(1, game.win)
  game:wait(1)
  expect(game.status, "won")
  return game.saved
end

---@param dates string[]
---@return table saved
local function win_all(dates)
  local saved = {}
  for _, date in ipairs(dates) do
    saved = win(date, saved)
  end
  return saved
end

---@param date string
---@param saved table
---@return integer
local function streak(date, saved)
  return tonumber(week(date, saved)[1].description:match("(%d+)%-day streak") or "0", 10)
end

scenario("each day of the pool is its own challenge, with medals in order and a few minutes long", function()
  local seen, yesterday = {}, nil
  for _, date in ipairs(dates_from(2028, POOL_DAYS)) do
    local stages = week(date)
    local today, times = stages[1], targets(stages[1])
    local identity = today.name .. table.concat(times, " ")
    -- Two days may have the same times by chance, but never the same bottle too.
    if seen[identity] then
      local function bottle_on(day)
        return pillbox.start({ mode = "daily", stage = 1, today = day }).bottle
      end
      expect(bottle_on(date) ~= bottle_on(seen[identity]), true, date)
    end
    seen[identity] = date
    expect(#times == 4 and times[1] > times[2] and times[2] > times[3] and times[3] > times[4], true, date)
    expect(times[1] >= 3600 and times[1] <= 5 * 3600, true, date)
    if yesterday then
      expect(targets(stages[2]), targets(yesterday), date)
      expect(today.name ~= yesterday.name, true, date)
    end
    yesterday = today
  end
end)

scenario("any date has a challenge, under its own name", function()
  for date, words in pairs {
    ["1970-01-01"] = "Thursday 1 January",
    ["2000-01-01"] = "Saturday 1 January",
    ["2000-02-29"] = "Tuesday 29 February",
    ["2100-03-01"] = "Monday 1 March",
    ["9999-12-31"] = "Friday 31 December",
  } do
    expect(week(date)[1].description:match("[^\n]+"), words)
    expect(pillbox.start { mode = "daily", today = date }.phase, "control")
  end
  expect(week("2100-03-01")[2].description:match("[^,]+"), "Sunday 28 February")
end)

scenario("every kind deals the same game whatever the seed, and its past day deals it again", function()
  local dates = dates_from(2027, 22)
  for day = 1, #dates - 1 do
    local function opening(fields)
      local game = pillbox.start(fields)
      game:drop()
      game:drop()
      return { tostring(game.bottle), game:events("capsule") }
    end
    local first = opening { mode = "daily", today = dates[day], seed = 1 }
    expect(opening { mode = "daily", today = dates[day + 1], stage = 2, seed = 77 }, first, dates[day])
  end
end)

-- A bottle, a score to reach and a duel.
for _, date in ipairs { "2000-01-03", "2000-01-05", "2000-01-08" } do
  scenario("hard wins " .. date .. " in the time that it set for gold", function()
    local game, gold = pillbox.start { mode = "daily", today = date }, targets(week(date)[1])[3]
    game:play("hard", gold)
    expect({ game.status, game.frame > gold - 60 }, { "won", true })
    expect(week(date, game.saved)[1].description:match("Your best: %S+ (%a+)"), "Gold")
  end)
end

scenario("a medal is earned up to its very frame", function()
  local date, names = "2000-01-03", { [0] = "", "Bronze", "Silver", "Gold", "Diamond" }
  for rank, frames in ipairs(targets(week(date)[1])) do
    for late = 0, 1 do
      local stage = week(date, win(date, {}, frames + late))[1]
      expect(stage.description:match("Your best: [%d:.]+,? ?(%a*)"), names[rank - late])
      expect(stage.stars, math.min(3, rank - late))
    end
  end
end)

scenario("a medal from release 0.2 stays, whatever the bots' times are now", function()
  -- In that release, the first challenge's limits were 2:46, 1:35, 1:06 and 0:46.
  local date = "2000-01-03"
  for frames, stars in pairs { [66 * 60] = 3, [66 * 60 + 1] = 2, [166 * 60] = 1, [166 * 60 + 1] = 0 } do
    expect(week(date, { [date] = { frames = frames, streak = 1 } })[1].stars, stars)
  end
  expect(week(date, win(date, { [date] = { frames = 66 * 60, streak = 1 } }, 20000))[1].stars, 3)
end)

scenario("a streak crosses the ends of months and years, and leap days", function()
  expect(streak("2027-01-01", win_all { "2026-12-30", "2026-12-31", "2027-01-01" }), 3)
  expect(streak("2027-03-01", win_all { "2027-02-28", "2027-03-01" }), 2)
  expect(streak("2028-03-01", win_all { "2028-02-28", "2028-02-29", "2028-03-01" }), 3)
  expect(streak("2028-03-01", win_all { "2028-02-28", "2028-03-01" }), 1)
end)

scenario("a streak waits for today, and ends after a missed day", function()
  local saved = win_all { "2027-05-01", "2027-05-02" }
  expect({ streak("2027-05-03", saved), streak("2027-05-04", saved) }, { 2, 0 })
  saved = win("2027-05-04", saved)
  expect({ streak("2027-05-04", saved), saved.longest }, { 1, 2 })
end)

scenario("playing a day again keeps its best time, and counts once", function()
  local saved = {}
  for _, frames in ipairs { 200, 100, 300 } do
    saved = win("2027-05-01", saved, frames)
  end
  expect(saved["2027-05-01"], { frames = 100, streak = 1, rank = 4 })
end)

scenario("a past day earns its medal, and does not mend a streak", function()
  local saved = win("2027-05-03", win_all { "2027-05-01", "2027-05-03" }, 60, 2)
  expect({ week("2027-05-03", saved)[2].stars, streak("2027-05-03", saved) }, { 3, 1 })
end)

scenario("a clock that goes back, or far ahead, loses nothing", function()
  local saved = win_all { "2027-05-01", "2027-05-02", "2027-05-03", "2027-05-02", "2000-01-01", "2090-01-01" }
  expect(streak("2027-05-04", win("2027-05-04", saved)), 4)
end)

scenario("a streak outlives its oldest entries", function()
  local dates, saved = dates_from(2027, 1001), {}
  for day = 1, 1000 do
    saved[dates[day]] = { frames = 6000, streak = day }
  end
  saved = win(dates[1001], saved)
  expect(saved[dates[1]], nil)
  expect(streak(dates[1001], saved), 1001)
end)

scenario("a streak that was dated in UTC goes on by the player's own date, east or west", function()
  local function in_utc()
    return { ["2027-05-01"] = { frames = 90, streak = 1 }, ["2027-05-02"] = { frames = 90, streak = 2 }, longest = 2 }
  end
  -- In Tokyo those were the mornings of the 2nd and the 3rd.
  expect({ streak("2027-05-04", in_utc()), streak("2027-05-05", in_utc()) }, { 2, 0 })
  local east = win("2027-05-05", win("2027-05-04", in_utc()))
  expect({ streak("2027-05-05", east), streak("2027-05-07", east) }, { 4, 0 })
  -- In Los Angeles they were the evenings of 30 April and the 1st.
  expect(streak("2027-05-01", in_utc()), 2)
  expect(streak("2027-05-03", win("2027-05-03", win("2027-05-02", in_utc()))), 3)
end)

scenario("a spoilt entry counts as none", function()
  local saved = win("2027-05-02", { ["2027-05-01"] = "won", ["2027-05-02"] = { frames = "fast" }, longest = true })
  expect({ streak("2027-05-02", saved), saved.longest }, { 1, 1 })
end)

scenario("a loss, or a win with other options, saves only that today's challenge was played", function()
  local lost = pillbox.start { mode = "daily", today = "2000-01-03" }
  lost:hold("down", 3000)
  expect({ lost.status, lost.saved }, { "lost", { played = "2000-01-03" } })
  expect({ week("2000-01-03", lost.saved)[1].stars, week("2000-01-04", lost.saved)[1].stars }, { 0, nil })
  expect(pillbox.start({ mode = "daily", today = "2000-01-03", stage = 2 }).saved, {})
  for date, options in pairs { ["2000-01-03"] = { level = 0 }, ["2000-01-08"] = { ["2.level"] = 20 } } do
    local eased = pillbox.start { mode = "daily", today = date, options = options }
    eased:later(1, eased.win)
    eased:wait(1)
    expect({ eased.status, eased.saved }, { "won", { played = date } })
  end
end)
