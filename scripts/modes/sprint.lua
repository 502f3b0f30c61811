-- One bottle against the clock. Records rank by time, and the game is lost when the limit runs out.

local clock = require("lib.clock")
local option = require("lib.option")

local SECOND = 60
local COUNTDOWN = 10 * SECOND

---@param game pillbox.Game
---@return integer? frames nil if there is no limit
local function time_left(game)
  local limit = option(game, "limit", 0)
  return limit > 0 and limit * SECOND - game.frame or nil
end

---@param game pillbox.Game
local function show_time(game)
  local left = time_left(game)
  game:show("Time", clock(game.frame))
  game:show("Left", left and clock(left))
end

---@type pillbox.Mode
return {
  name = "Sprint",
  description = "Clear the bottle as fast as you can, before the time runs out.",
  extends = "default",
  decides = { "ending" },

  help = {
    { picture = "clock", text = "Clear every virus before the time runs out. Records rank by time, and not by score." },
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Four of one colour in a row or a column vanish, and take their viruses with them.",
    },
    {
      picture = ".. .. R< B>\n.. .. Ro ..\n.. .. R* ..\nY* .. R* B*",
      text = "Halves that are left over fall, and may clear again. The clock runs on while they do.",
    },
  },

  options = {
    level = { default = 4 },
    levels = { default = 1, min = 1, description = "How many levels to clear to win" },
    limit = {
      default = 180,
      min = 0,
      max = 3600,
      description = "Seconds until the game is lost; 0 is no limit",
      label = "Seconds allowed",
      labels = { [0] = "No limit" },
    },
  },

  rules = { rank_by_time = true, preview = 2 },

  on_capsule = function(game)
    game:super()
    show_time(game)
  end,

  on_frame = function(game)
    game:super()
    -- The clock shows tenths of a second, so it changes only on every sixth frame.
    if game.frame % 6 ~= 0 then
      return
    end
    show_time(game)
    local left = time_left(game)
    if left == 0 then
      game:message("Time is up", 0)
      game:lose()
    elseif left and left <= COUNTDOWN and left % SECOND == 0 then
      game:message(("%d..."):format(left // SECOND), SECOND)
      game:sound("alarm")
    end
  end,

  on_clear = function(game)
    show_time(game)
    game:message("Cleared in " .. clock(game.frame))
    game:super()
  end,
}
