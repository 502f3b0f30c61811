-- Pairs that split when they land. Four touching cells of a colour clear, and chains send stones to the next player.

local endless = require("lib.endless")
local levels = require("lib.levels")
local option = require("lib.option")
local pivot = require("lib.pivot")
local speed = require("lib.speed")
local stones = require("lib.stones")
local teams = require("lib.teams")

local MAX_STONES = 30

---Sends stones for a wave. The stones first cancel any that are queued for this player's own bottle.
---@param game pillbox.Game
---@param match pillbox.Match
local function attack(game, match)
  local count = math.min(MAX_STONES, 2 * match.chain * (match.chain - 1) + math.max(0, #match.cells - 4))
  local waiting = game.garbage
  game.garbage = waiting:sub(count + 1)
  game:send_garbage(("#"):rep(count - #waiting))
end

---@type pillbox.Mode
return {
  name = "Clusters",
  description = "Join four of a colour in any shape. Alone, play for score; with others, chains send stones.",
  mixin = false,

  help = {
    {
      picture = ".. Ro .. ..\n.. Go .. ..\n.. .. .. ..\nYo .. Bo Ro",
      text = "A pair turns about its lower half, and parts when it lands. Keep the bottle's neck free.",
    },
    {
      picture = ".. .. .. ..\n.. Go .. ..\nRo Go Go ..\nRo Yo Go Bo",
      text = "Four or more of a colour that touch by their sides vanish, in any shape. Chains score far more.",
    },
    {
      picture = ".. .. .. ..\n#o .. #o ..\nBo #o Yo ..\nBo Bo Yo #o",
      text = "With rivals, chains and large groups send stones. A match beside a stone cracks it.",
    },
  },

  options = {
    speed = speed.option,
    colors = { default = 4, min = 3, max = 5, description = "Fewer make chains easier", label = "Colours" },
    teams = {
      choices = teams.ARRANGEMENTS,
      description = "Team 1 is seats 1 and 2, or 1 and 3, or 1 alone",
      labels = teams.LABELS,
    },
  },

  -- stylua: ignore
  rules = function(options)
    return {
      width = 6, height = 13, colors = rawget(options, "colors"), match = "groups", max_players = 4, preview = 2,
      gravity = speed.gravity(rawget(options, "speed"), 1), lock_delay = 16, lock_resets = 6,
      fall_delay = 2, pop_delay = 22, ready_delay = 45, garbage_rows = 4,
    }
  end,

  setup = function(game)
    teams.arrange(game, option(game, "teams", "off"))
    endless.show(game)
  end,

  spawn = function(game)
    return { shape = endless.color(game) .. "o\n" .. endless.color(game) .. "o" }
  end,

  -- The pair turns about the half that starts at the bottom.
  kick = pivot { { 0, 0 }, { 0, 0 }, { 0, -1 }, { 1, 0 } },

  on_capsule = levels.quicken,

  on_match = function(game, match)
    endless.score(game, match)
    stones.crack(game, match)
    if #game.opponents > 0 then
      attack(game, match)
    end
  end,
}
