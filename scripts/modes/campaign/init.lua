-- The campaign: a night in an apothecary's shop. This file is a mix-in that adds the story and the portraits. Each
-- stage mixes it over the modes that hold the rival's rules. Seat 1 is the doctor (the player), and seat 2 is the
-- rival.
--
-- Start reading at `parts/story.lua`, which runs a stage. `parts/bout.lua` holds the stage's state, `parts/cast.lua`
-- the characters and their lines, and `parts/curve.lua` the difficulty.

local assets = require("parts.assets")
local bout = require("parts.bout")
local curve = require("parts.curve")
local hud = require("parts.hud")
local moods = require("lib.moods")
local stages = require("parts.stages")
local story = require("parts.story")

---@type pillbox.Mode
return {
  name = "Campaign",
  description = "Ten patients, one night, and not one of them wants to take their medicine.",
  mixin = "versus",
  free_play = false,
  records = false,
  stages = stages,
  assets = assets,
  panels = { title = false, score = false },

  options = {
    difficulty = {
      choices = curve.DIFFICULTIES,
      labels = { mild = "Mild", strong = "Strong", bitter = "Bitter" },
      label = "Dose",
      description = "How hard the night is. Mild is for newcomers and Bitter for experts. Each keeps its own stars.",
      for_stages = true,
    },
  },

  actions = { talk = "Enter" },

  help = {
    {
      picture = "portrait_doctor",
      text = "Everyone in the shop has a cold, and nobody will take their medicine until Dr. Tansy beats them. "
        .. "Clear your bottle first, or outlast them.",
    },
    {
      picture = "R* R* Ro Ro\nB* Bo Bo Bo",
      text = "Clear two lines with one capsule, and loose halves fall into your rival's bottle.",
    },
    {
      picture = "star",
      text = "A win earns a star and opens the next stage. Beating the clock earns another, and so does a chain: "
        .. "a match made by halves that fall after a match.",
    },
    {
      picture = "portrait_dormouse",
      text = "While they talk, Next brings the next line, and Skip goes straight to the game.",
    },
  },

  -- A stage opens with dialogue, so there is no ready delay. `parts/story.lua` sets one when play begins.
  rules = { players = 2, max_players = 2, ready_delay = 0 },

  setup = function(game)
    if bout.of(game).act == "before" then
      story.open(game)
    else
      game:super()
      bout.deal(game)
    end
    story.show_cast(game)
  end,

  on_lock = function(game, capsule)
    game:super(capsule)
    bout.show_habit(game)
  end,

  on_match = function(game, match)
    game:super(match)
    bout.count(game, match)
    moods.match(game, match)
  end,

  on_settle = function(game, outcome)
    game:super(outcome)
    moods.settle(game, outcome)
  end,

  -- These two hooks skip `game:super`, because the parent modes would end the game before the closing dialogue.
  on_clear = function(game)
    story.finish(game, true)
  end,

  on_top_out = function(game)
    story.finish(game, false)
  end,

  on_frame = function(game)
    game:super()
    if game.seat == 1 then
      story.step(game)
    end
  end,

  draw = function(game, canvas)
    if bout.of(game).act ~= "before" then
      game:super(canvas)
    end
    hud.update(game)
  end,
}
