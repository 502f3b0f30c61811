-- The match of one stage: the state that both seats share, the rival's habits, and the stars that a win earns.

local cast = require("parts.cast")
local curve = require("parts.curve")
local moods = require("lib.moods")
local private = require("lib.private")
local styles = require("lib.styles")
local viruses = require("lib.viruses")

local bout = {}

local SNEEZE_WARNING, HABIT_FRAMES = 120, 120

---@class campaign.Bout
---@field seats pillbox.Game[] the doctor's, then the rival's
---@field stage integer
---@field rival campaign.Rival
---@field difficulty string
---@field dose campaign.Dose the settings for this difficulty
---@field act "before"|"playing"|"decided"|"after"|"over"
---@field scene campaign.Scene? the dialogue on the screen
---@field since integer the frame on which the act began
---@field frames integer how long play has lasted
---@field chain integer the doctor's longest chain
---@field won boolean? true if the doctor won

---@type fun(game: pillbox.Game): campaign.Bout
local bout_of
bout_of = private(function(game)
  if game.seat > 1 then
    return bout_of(game.opponents[1])
  end
  local stage, difficulty = game.stage or 1, game.options.difficulty
  return {
    seats = { game, game.opponents[1] },
    stage = stage,
    rival = cast.rivals[stage],
    difficulty = difficulty,
    dose = curve[difficulty],
    act = "before",
    since = 0,
    frames = 0,
    chain = 0,
  }
end)
bout.of = bout_of

---For `setup`, after the parent modes have filled the bottle: shows the stage's rule.
---@param game pillbox.Game
function bout.deal(game)
  local state = bout_of(game)
  -- `clusters` has no viruses. Add some, or two careful players would never finish.
  if state.rival.extends == "clusters" then
    viruses.scatter(game, viruses.count(state.dose.level[state.stage]), 5)
  end
  game:message(game.seat == 1 and state.rival.rule or nil, 420)
end

---For `on_lock`: shows the rival's habit, if its bot is about to rest.
---@param game pillbox.Game
function bout.show_habit(game)
  local rival = bout_of(game).rival
  if game.seat > 1 and rival.habit and (game.capsules + 1) % styles[rival.id].rests == 0 then
    moods.show(game, rival.habit.mood, rival.habit.cry, HABIT_FRAMES)
  end
end

---For `on_match`: records the doctor's longest chain.
---@param game pillbox.Game
---@param match pillbox.Match
function bout.count(game, match)
  local state = bout_of(game)
  if game.seat == 1 then
    state.chain = math.max(state.chain, match.chain)
  end
end

---Runs one frame of play: advances the clock, and makes the rival sneeze when a sneeze is due.
---@param state campaign.Bout
function bout.step(state)
  local doctor, rival, every = state.seats[1], state.seats[2], state.rival.sneezes
  state.frames = state.frames + (doctor.capsules > 0 and 1 or 0)
  if not every or state.frames == 0 then
    return
  elseif (state.frames + SNEEZE_WARNING) % every == 0 then
    moods.show(rival, "worry", "Ah... aah...", SNEEZE_WARNING)
  elseif state.frames % every == 0 then
    moods.show(rival, "ouch", "ATCHOO!")
    rival:sound("blast")
    rival:send_garbage(({ "RY", "YB", "BR" })[math.random(3)])
  end
end

---Returns whether each of the three stars is earned: for the win, for a chain and for the time.
---@param state campaign.Bout
---@return boolean[]
function bout.goals(state)
  return { state.won == true, state.chain > 1, state.frames // 60 < state.dose.par[state.stage] }
end

return bout
