-- Runs a stage. `state.act` goes through five values: "before" (the opening dialogue), "playing", "decided" (a short
-- pause that shows who won), "after" (the closing dialogue) and "over".

local bout = require("parts.bout")
local cast = require("parts.cast")
local moods = require("lib.moods")
local places = require("lib.places")
local progress = require("parts.progress")
local scene = require("parts.scene")
local theatre = require("parts.theatre")
local words = require("parts.words")

local story = {}

local READY_FRAMES, DECIDED_FRAMES = 100, 110

---Returns which part of the rival's dialogue belongs to the current act.
---@param state campaign.Bout
---@return "before"|"beaten"|"gloat"
local function dialogue_part(state)
  if state.act == "before" then
    return "before"
  end
  return state.won and "beaten" or "gloat"
end

---Starts a scene, unless the player has just read it.
---@param state campaign.Bout
---@param lines campaign.Line[]
local function start_dialogue(state, lines)
  local doctor = state.seats[1]
  if not progress.has_read(doctor.saved, state.rival, dialogue_part(state)) then
    state.scene = scene.new(lines)
    theatre.show(doctor, state.scene)
  end
end

---Runs one frame of the scene, if there is one.
---@param state campaign.Bout
---@return boolean more false once the scene is over
local function step_dialogue(state)
  local doctor, dialogue = state.seats[1], state.scene
  if not dialogue then
    return false
  elseif scene.step(dialogue, doctor) then
    if dialogue.age == 0 then
      places.show(doctor, scene.line(dialogue).place)
    end
    theatre.show(doctor, dialogue)
    return true
  end
  state.scene = nil
  doctor:say(nil)
  if doctor.attended then
    progress.mark_read(doctor.saved, state.rival, dialogue_part(state))
  end
  return false
end

---For `setup`: shows the seat's character and the stage's place, instead of those that the parent modes chose.
---@param game pillbox.Game
function story.show_cast(game)
  local rival = bout.of(game).rival
  local who = game.seat == 1 and cast.doctor or rival
  game.name = who.name
  moods.cast(game, who.id)
  places.show(game, rival.place)
end

---@param state campaign.Bout
---@return campaign.Line
local function setting(state)
  local rival = state.rival
  return { place = rival.place, heading = rival.hour .. " - " .. places.NAMES[rival.place], guest = rival }
end

---For the first `setup`: halts the seat and starts the opening dialogue.
---@param game pillbox.Game
function story.open(game)
  local state = bout.of(game)
  game:describe("talk", "")
  game:halt()
  if game.seat == 1 then
    start_dialogue(state, scene.lines({}, state.rival.before, setting(state)))
  end
end

---@param state campaign.Bout
local function begin_play(state)
  state.act = "playing"
  for _, seat in ipairs(state.seats) do
    seat.rules.preview, seat.rules.ready_delay = 1, READY_FRAMES
    seat:restart()
  end
end

---Ends play. The stars are saved here, so that a player who quits during the closing dialogue keeps them.
---@param game pillbox.Game
local function decide(game)
  local state = bout.of(game)
  if state.act ~= "playing" then
    return
  end
  state.act, state.since = "decided", game.frame
  for _, seat in ipairs(state.seats) do
    seat.garbage, seat.capsule = "", nil
    seat:halt()
    seat:message(nil)
  end
  game:sound(state.won and "level" or "topout")
  if state.won then
    local stars = 0
    for _, earned in ipairs(bout.goals(state)) do
      stars = stars + (earned and 1 or 0)
    end
    progress.award(game.saved, state.difficulty, state.rival, stars)
  end
end

---Call this when a seat clears its bottle or tops out. If both seats would win on the same frame, the doctor wins.
---@param game pillbox.Game
---@param cleared boolean
function story.finish(game, cleared)
  local state = bout.of(game)
  local is_doctor = game.seat == 1
  state.won = state.won or (cleared == is_doctor)
  game.capsule = nil
  game:halt()
  game:later(0, decide)
end

---@param state campaign.Bout
---@param lines campaign.Line[]
local function add_ending(state, lines)
  local morning = { place = "dawn", heading = "7 am - " .. places.NAMES.dawn }
  scene.lines(lines, cast.sunrise, morning)
  for _, rival in ipairs(cast.rivals) do
    scene.lines(lines, { "[win]" .. rival.morning }, { place = "dawn", heading = morning.heading, guest = rival })
  end
  scene.lines(lines, cast.farewell, morning)
  local stars = progress.total(state.seats[1].saved, state.difficulty, cast.rivals)
  local text = ("The End, with %d of %d stars. Come back soon!"):format(stars, 3 * #cast.rivals)
  scene.lines(lines, { ">[win]" .. text }, { place = "dawn", heading = "Get well soon", everyone = true })
end

---@param state campaign.Bout
---@return campaign.Line[]
local function closing_lines(state)
  local where = setting(state)
  if not state.won then
    where.listener = "lose"
    return scene.lines({}, { "[win]" .. state.rival.gloat }, where)
  end
  local goals = bout.goals(state)
  where.stars = {
    { text = "Win", earned = goals[1] },
    { text = "Make a chain", earned = goals[2] },
    { text = "Beat " .. words.clock(state.dose.par[state.stage]), earned = goals[3] },
  }
  local lines = scene.lines({}, state.rival.beaten, where)
  if state.stage == #cast.rivals then
    add_ending(state, lines)
  end
  return lines
end

---For `on_frame`, on the doctor's seat only: advances the current act.
---@param game pillbox.Game
function story.step(game)
  local state = bout.of(game)
  if state.act == "playing" then
    bout.step(state)
  elseif state.act == "decided" then
    if game.frame - state.since >= DECIDED_FRAMES then
      state.act = "after"
      start_dialogue(state, closing_lines(state))
    end
  elseif step_dialogue(state) then
    return
  elseif state.act == "before" then
    begin_play(state)
  else
    state.act = "over"
    state.seats[state.won and 1 or 2]:win()
  end
end

return story
