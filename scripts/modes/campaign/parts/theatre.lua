-- Shows the current line of a dialogue scene, with its actors.

local cast = require("parts.cast")
local characters = require("lib.characters")
local scene = require("parts.scene")

local theatre = {}

---@param dialogue campaign.Scene
---@param who campaign.Character
---@param frame integer
---@return pillbox.Actor
local function actor(dialogue, who, frame)
  local line = scene.line(dialogue)
  local speaking = who == line.speaker
  local mood = speaking and line.mood or line.listener or dialogue.moods[who] or "idle"
  if speaking and mood == "idle" and dialogue.age < line.length and dialogue.age % 12 < 6 then
    mood = "talk"
  end
  return { picture = "actor_" .. who.id, frame = characters.picture(who.id, mood, frame) }
end

-- The doctor's number among the whole cast, which puts her in the middle of the front row.
local DOCTOR_IN_FINALE = 3

---@return pillbox.Actor[]
local function whole_cast()
  local actors = {}
  for number, rival in ipairs(cast.rivals) do
    actors[number] = { picture = "portrait_" .. rival.id, frame = characters.FRAMES.win }
  end
  table.insert(actors, DOCTOR_IN_FINALE, { picture = "portrait_doctor", frame = characters.FRAMES.win })
  return actors
end

---@param game pillbox.Game the doctor's seat
---@param dialogue campaign.Scene
function theatre.show(game, dialogue)
  local line = scene.line(dialogue)
  ---@type pillbox.Scene
  local stage = { title = line.heading, stars = line.stars, next = "talk", skip = "hard_drop" }
  if line.everyone then
    stage.actors = whole_cast()
  else
    stage.actors = { actor(dialogue, cast.doctor, game.frame), line.guest and actor(dialogue, line.guest, game.frame) }
    stage.speaker = line.speaker == cast.doctor and 1 or 2
  end
  local name = not line.everyone and line.speaker.name or nil
  game:say { name = name, text = line.text, letters = dialogue.age, scene = stage }
end

return theatre
