-- Runs a stage. `state.act` goes through five values: "before" (the opening dialogue), "playing", "decided" (a short
-- pause that shows who won), "after" (the closing dialogue) and "over".

local bout = require("parts.bout")
local cast = require("parts.cast")
local moods = require("parts.moods")
local places = require("parts.places")
local progress = require("parts.progress")
local scene = require("parts.scene")

local story = {}

local READY_FRAMES, DECIDED_FRAMES = 100, 110
local FOR_EVER = 1 << 30

---@param game pillbox.Game
---@param place string
local function set_place(game, place)
  game:skin("background", place)
  game:skin("music", place .. "_tune")
end

---@param state campaign.Bout
---@param lines campaign.Line[]
local function start_dialogue(state, lines)
  state.scene = scene.new(lines)
  for _, seat in ipairs(state.seats) do
    -- Hide the panel of next capsules, which would show through the scene.
    seat.rules.preview = 0
  end
end

---@param state campaign.Bout
---@return campaign.Line
local function setting(state)
  local rival = state.rival
  return { place = rival.place, heading = rival.hour .. " - " .. places[rival.place].name, guest = rival }
end

---For the first `setup`: halts the seat and starts the opening dialogue.
---@param game pillbox.Game
function story.open(game)
  local state = bout.of(game)
  game.name = moods.now(game).name
  game:describe("talk", "")
  game:halt()
  if game.seat == 1 then
    set_place(game, state.rival.place)
    start_dialogue(state, scene.lines({}, state.rival.before, setting(state)))
  end
end

---@param state campaign.Bout
local function begin_play(state)
  state.act, state.scene = "playing", nil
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
  for number, seat in ipairs(state.seats) do
    seat.garbage, seat.capsule = "", nil
    seat:halt()
    seat:message(nil)
    moods.show(seat, state.won == (number == 1) and "win" or "lose", nil, FOR_EVER)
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
  local morning = { place = "dawn", heading = "7 am - " .. places.dawn.name }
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
  where.stars = true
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
  elseif scene.step(state.scene, game) then
    local line = scene.line(state.scene)
    if state.scene.age == 0 and line.place ~= state.rival.place then
      set_place(game, line.place)
    end
  elseif state.act == "before" then
    begin_play(state)
  else
    state.act, state.scene = "over", nil
    state.seats[state.won and 1 or 2]:win()
  end
end

return story
