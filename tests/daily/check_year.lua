-- Has every bot play the daily challenge of each date in a leap year, and on to the end of the pool.

local calendar = require("modes/daily/parts/calendar")
local pool = require("modes/daily/parts/pool")

local FIRST = calendar.day("2028-01-01")
-- Each bot's place in a row of the pool.
local COLUMNS = { easy = 3, normal = 4, hard = 5, ["expert:network=false"] = 6 }

for day = FIRST, FIRST + #pool - 1 do
  local date, row = calendar.date(day), pool[day % #pool + 1]
  for bot, column in pairs(COLUMNS) do
    scenario(("%s wins %s in its listed time"):format(bot, date), function()
      local game = pillbox.start { mode = "daily", today = date }
      game:play(bot, row[column])
      expect({ game.status, game.frame }, { "won", row[column] })
    end)
  end
end
