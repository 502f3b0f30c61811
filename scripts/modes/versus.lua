-- Two to four players race through the same bottle, and their combos drop garbage on each other.

local characters = require("lib.characters")
local console = require("lib.console")
local garbage = require("lib.garbage")
local lineup = require("lib.lineup")
local moods = require("lib.moods")
local option = require("lib.option")
local places = require("lib.places")
local rounds = require("lib.rounds")
local teams = require("lib.teams")

---@type pillbox.Mode
return {
  name = "Versus",
  description = "Two to four players: clear your bottle first, and bury the others with combos.",
  extends = "default",
  decides = { "ending" },
  assets = characters.assets(places.assets()),

  help = {
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Line up four of a colour. Clear your viruses first, or outlast the others, to win the round.",
    },
    {
      picture = ".. .. R< B>\n.. .. Ro ..\n.. .. R* ..\nY* .. R* B*",
      text = "Two or more lines from one capsule drop a half for each, up to four, into a rival's bottle.",
    },
    {
      picture = "crown",
      text = "Each round that you win is a crown. Three take the match, unless you chose another number.",
    },
  },

  options = {
    level = {
      default = 5,
      max = 20,
      per_player = true,
      description = "Each level has four more viruses",
      label = "Level",
    },
    speed = { per_player = true },
    levels = false,
    character = lineup.character_option,
    place = lineup.place_option,
    rounds = {
      default = 3,
      min = 1,
      max = 9,
      description = "How many round wins take the match",
      order = 1,
      label = "Rounds to win",
    },
    rules = {
      choices = { "modern", "console" },
      description = "How capsules move and how fast lines clear: as in Play, or as on the old console",
      label = "Game feel",
      labels = { modern = "Standard", console = "Old console" },
    },
    teams = {
      choices = teams.ARRANGEMENTS,
      description = "Team 1 is seats 1 and 2, or 1 and 3, or 1 alone",
      labels = teams.LABELS,
    },
  },

  rules = function(options)
    local rules = rawget(options, "rules") == "console" and console.versus_rules() or { ready_delay = 90 }
    rules.players, rules.max_players = 2, 4
    return rules
  end,

  -- Every seat gets the same random numbers, so seats on the same level get the same bottle.
  setup = function(game)
    teams.arrange(game, option(game, "teams", "off"))
    rounds.show(game)
    game:super()
    lineup.show(game)
  end,

  on_match = function(game, match)
    game:super(match)
    garbage.count(game, match)
    moods.match(game, match)
  end,

  on_settle = function(game, outcome)
    game:super(outcome)
    garbage.send(game, outcome)
    moods.settle(game, outcome)
  end,

  garbage_columns = garbage.columns,

  on_clear = function(game)
    rounds.finish(game, "cleared")
  end,

  on_top_out = function(game)
    game.capsule = nil
    rounds.finish(game, "out")
  end,

  draw = function(game, canvas)
    game:super(canvas)
    rounds.draw(game, canvas)
    moods.update(game, rounds.verdict(game))
  end,
}
