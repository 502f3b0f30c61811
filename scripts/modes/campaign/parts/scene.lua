-- A dialogue scene. Each line appears letter by letter, and stays until a button is pressed.

local cast = require("parts.cast")

local scene = {}

-- Bots press nothing during dialogue. So unless a person plays the doctor, a line stays for `READING_FRAMES`, plus
-- `LETTER_FRAMES` for each letter.
local READING_FRAMES, LETTER_FRAMES = 100, 4

---@class campaign.Line
---@field place string
---@field heading string
---@field guest? campaign.Character the character opposite the doctor
---@field listener? string the mood of whoever is not speaking
---@field stars? pillbox.Star[]
---@field everyone? boolean show the whole cast
---@field speaker? campaign.Character
---@field mood? string
---@field text? string
---@field length? integer

---@class campaign.Scene
---@field lines campaign.Line[]
---@field at integer the index of the current line
---@field age integer how many frames the line has been shown, which is also how many letters are visible
---@field held boolean a button was down on the previous frame
---@field moods table<campaign.Character, string> the mood that a character stays in after speaking

---Parses `script`, which is in the format of `parts/cast.lua`, and appends its lines to `lines`.
---@param lines campaign.Line[]
---@param script string[]
---@param setting campaign.Line the fields that all the new lines share
---@return campaign.Line[] lines
function scene.lines(lines, script, setting)
  for _, written in ipairs(script) do
    local mark, mood, text = written:match("^(>?)%[(%l+)%](.*)")
    if not mood then
      mark, text = written:match("^(>?)(.*)")
    end
    local speaker = mark == ">" and cast.doctor or setting.guest
    local line = { speaker = speaker, mood = mood or "idle", text = text, length = #text }
    lines[#lines + 1] = setmetatable(line, { __index = setting })
  end
  return lines
end

---@param lines campaign.Line[]
---@return campaign.Scene
function scene.new(lines)
  return { lines = lines, at = 1, age = 0, held = true, moods = {} }
end

---@param dialogue campaign.Scene
---@return campaign.Line
function scene.line(dialogue)
  return dialogue.lines[dialogue.at]
end

---Goes to the next line. With `skip`, goes to the next change of place, so that a hasty key cannot skip the ending too.
---@param dialogue campaign.Scene
---@param skip boolean
local function advance(dialogue, skip)
  local line = scene.line(dialogue)
  dialogue.moods[line.speaker] = line.mood == "lose" and "lose" or nil
  repeat
    dialogue.at, dialogue.age = dialogue.at + 1, 0
  until not skip or not scene.line(dialogue) or scene.line(dialogue).place ~= line.place
end

---@param dialogue campaign.Scene
---@param game pillbox.Game the seat whose buttons advance the dialogue
---@return boolean more false once the scene is over
function scene.step(dialogue, game)
  local line, skip = scene.line(dialogue), game:held("hard_drop")
  local down = skip or game:held("talk") or game:held("cw") or game:held("ccw") or game:held("up")
  local pressed = down and not dialogue.held
  dialogue.held, dialogue.age = down, dialogue.age + 1
  local timed_out = not game.attended and dialogue.age > READING_FRAMES + LETTER_FRAMES * line.length
  if pressed and not skip and dialogue.age < line.length then
    dialogue.age = line.length
  elseif pressed or timed_out then
    advance(dialogue, pressed and skip)
  elseif dialogue.age < line.length and dialogue.age % 6 == 1 then
    game:sound(line.speaker.voice)
  end
  return scene.line(dialogue) ~= nil
end

return scene
