-- One challenge a day, the same for everyone. This file is a mix-in, and each stage names the modes to mix it over.
--
-- `parts/kinds.lua` lists the kinds of challenge, and `parts/pool.lua` gives each day a kind, a seed and the bots'
-- times. `parts/week.lua` builds the stage list, and `parts/diary.lua` saves the wins.

local board = require("parts.board")
local calendar = require("parts.calendar")
local challenge_of = require("parts.challenge")
local contest = require("parts.contest")
local diary = require("parts.diary")
local finish = require("parts.finish")
local private = require("lib.private")

local GOAL_FRAMES = 360

-- `rank` is set when the game ends: the medal's index in `medals.ALL`, or 0 for no medal.
---@type fun(game: pillbox.Game): { challenge: pillbox.Challenge, rank: integer? }
local attempt_of = private(function(game)
  return { challenge = challenge_of(calendar.day(game.today) - (game.stage or 1) + 1) }
end)

---@type pillbox.Mode
return {
  name = "Daily",
  description = "A new challenge every day, the same for everyone. Race for a medal, and keep your streak.",
  mixin = "default",
  free_play = false,
  records = false,

  assets = {
    bronze = "art/bronze.png",
    silver = "art/silver.png",
    gold = "art/gold.png",
    diamond = "art/diamond.png",
  },

  help = {
    {
      text = "Everyone gets the same bottle and capsules today. Try as often as you like: your best time counts. "
        .. "Bronze is the time that Easy took on this very challenge, silver is Normal's, and gold is Hard's.",
      picture = "gold",
    },
    { text = "Diamond lies halfway from Hard's time to the expert's.", picture = "diamond" },
    {
      text = "Win a challenge on its own day, at any pace, and your streak grows. "
        .. "The six days before stay open for medals.",
      picture = "heart",
    },
  },

  stages = require("parts.week"),

  setup = function(game)
    contest.deal(game, attempt_of(game).challenge.seed)
    if game.stage == 1 then
      diary.note_start(game.saved, calendar.day(game.today))
    end
    game:super()
  end,

  on_capsule = function(game)
    game:super()
    if game.capsules == 1 and game.seat == 1 then
      local kind = attempt_of(game).challenge.kind
      game:message(kind.goal, GOAL_FRAMES)
      game:show("Goal", kind.points)
    end
  end,

  on_settle = function(game, outcome)
    game:super(outcome)
    contest.judge(game, attempt_of(game).challenge.kind)
  end,

  -- The result is recorded here, because the parent modes end a game in many ways and only `draw` runs after all of
  -- them.
  draw = function(game, canvas)
    game:super(canvas)
    if game.seat ~= 1 then
      return
    end
    local attempt = attempt_of(game)
    if game.status == "playing" then
      return board.race(game, attempt.challenge.targets)
    end
    attempt.rank = attempt.rank or finish(game, attempt.challenge)
    if attempt.rank > 0 then
      board.award(canvas, attempt.rank)
    end
  end,
}
