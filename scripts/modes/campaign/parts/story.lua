-- Takes a stage through its acts: the talk before, the game, the verdict, and the talk after.

local bout = require("parts.bout")
local cast = require("parts.cast")
local moods = require("parts.moods")
local places = require("parts.places")
local progress = require("parts.progress")
local scene = require("parts.scene")

local story = {}

local READY_FRAMES, VERDICT_FRAMES = 100, 110
local FOR_EVER = 1 << 30

---@param game pillbox.Game
---@param place string
local function go_to(game, place)
  game:skin("background", place)
  game:skin("music", place .. "_tune")
end

---@param state campaign.Bout
---@param lines campaign.Line[]
local function talk(state, lines)
  state.scene = scene.new(lines)
  for _, seat in ipairs(state.seats) do
    -- The panel of coming capsules would show through.
    seat.rules.preview = 0
  end
end

---@param state campaign.Bout
---@return campaign.Line
local function setting(state)
  local rival = state.rival
  return { place = rival.place, heading = rival.hour .. " - " .. places[rival.place].name, guest = rival }
end

---For the first `setup`.
---@param game pillbox.Game
function story.open(game)
  local state = bout.of(game)
  game.name = moods.now(game).name
  game:describe("talk", "")
  game:halt()
  if game.seat == 1 then
    go_to(game, state.rival.place)
    talk(state, scene.lines({}, state.rival.before, setting(state)))
  end
end

---@param state campaign.Bout
local function begin(state)
  state.act, state.scene = "playing", nil
  for _, seat in ipairs(state.seats) do
    seat.rules.preview, seat.rules.ready_delay = 1, READY_FRAMES
    seat:restart()
  end
end

---The stars are saved at once, so that leaving during the talk loses nothing.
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

---A seat has cleared its bottle, or overflowed. A dead heat goes to the doctor.
---@param game pillbox.Game
---@param cleared boolean
function story.finish(game, cleared)
  local state = bout.of(game)
  state.won = state.won or cleared == (game.seat == 1)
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
local function last_words(state)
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

---Each frame, for the doctor's seat.
---@param game pillbox.Game
function story.step(game)
  local state = bout.of(game)
  if state.act == "playing" then
    bout.step(state)
  elseif state.act == "decided" then
    if game.frame - state.since >= VERDICT_FRAMES then
      state.act = "after"
      talk(state, last_words(state))
    end
  elseif scene.step(state.scene, game) then
    local line = scene.line(state.scene)
    if state.scene.age == 0 and line.place ~= state.rival.place then
      go_to(game, line.place)
    end
  elseif state.act == "before" then
    begin(state)
  else
    state.act, state.scene = "over", nil
    state.seats[state.won and 1 or 2]:win()
  end
end

return story
