-- One stage's game: what both seats share, the rival's habits, and the stars that a win earns.

local cast = require("parts.cast")
local curve = require("parts.curve")
local moods = require("parts.moods")
local private = require("lib.private")
local viruses = require("lib.viruses")

local bout = {}

local SNEEZE_WARNING = 120

---@class campaign.Bout
---@field seats pillbox.Game[] the doctor's, then the rival's
---@field stage integer
---@field rival campaign.Rival
---@field difficulty string
---@field dose campaign.Dose
---@field act "before"|"playing"|"decided"|"after"|"over"
---@field scene campaign.Scene? the talk that is on the screen
---@field since integer the frame on which the act began
---@field frames integer of play
---@field chain integer the doctor's longest
---@field won boolean? by the doctor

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

---After the modes beneath have filled a bottle.
---@param game pillbox.Game
function bout.deal(game)
  local state = bout_of(game)
  -- `clusters` has no viruses of its own, and two careful players would never finish.
  if state.rival.extends == "clusters" then
    viruses.scatter(game, viruses.count(state.dose.level[state.stage]), 5)
  end
  game:message(game.seat == 1 and state.rival.rule or nil, 420)
  bout.pace_rival(game)
end

---Sets how long the rival thinks about its coming capsule. A bot's own pace is fixed, so this is the curve's fine part.
---@param game pillbox.Game
function bout.pace_rival(game)
  if game.seat == 1 then
    return
  end
  local state = bout_of(game)
  local pause, habit = state.dose.pause[state.stage], state.rival.habit
  if habit and (game.capsules + 1) % habit.every == 0 then
    pause = pause * habit.every
    moods.show(game, habit.mood, habit.cry, math.max(90, pause))
  elseif habit then
    pause = 0
  end
  game.rules.control_delay = pause
end

---@param game pillbox.Game
---@param match pillbox.Match
function bout.count(game, match)
  local state = bout_of(game)
  if game.seat == 1 then
    state.chain = math.max(state.chain, match.chain)
  end
  if match.chain > 1 or #match.runs > 1 then
    moods.show(game, "glee")
  end
end

---One frame of play.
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

---Whether each star is earned: the win, the chain and the time.
---@param state campaign.Bout
---@return boolean[]
function bout.goals(state)
  return { state.won == true, state.chain > 1, state.frames // 60 < state.dose.par[state.stage] }
end

return bout
