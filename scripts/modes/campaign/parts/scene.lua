-- A talk: lines that are spelt out one after another, by themselves or at the press of a button.

local cast = require("parts.cast")
local words = require("parts.words")

local scene = {}

local LINE_WIDTH = 46
-- A line waits this long, and more for each letter, so that a slow reader needs no key.
local READING_FRAMES, LETTER_FRAMES = 100, 4

---@class campaign.Line
---@field place string
---@field heading string
---@field guest? campaign.Character who stands opposite the doctor
---@field listener? string the mood of whoever is not speaking
---@field stars? boolean the stage's stars are shown
---@field everyone? boolean the whole cast is
---@field speaker? campaign.Character
---@field mood? string
---@field rows? string[]
---@field length? integer

---@class campaign.Scene
---@field lines campaign.Line[]
---@field at integer
---@field age integer frames that this line has been up, which is also how many letters show
---@field held boolean a button is still down from before
---@field moods table<campaign.Character, string> as each last spoke

---Adds lines as `cast` writes them.
---@param lines campaign.Line[]
---@param script string[]
---@param setting campaign.Line what they have in common
---@return campaign.Line[] lines
function scene.lines(lines, script, setting)
  for _, written in ipairs(script) do
    local mark, mood, text = written:match("^(>?)%[(%l+)%](.*)")
    if not mood then
      mark, text = written:match("^(>?)(.*)")
    end
    local speaker = mark == ">" and cast.doctor or setting.guest
    local line = { speaker = speaker, mood = mood or "idle", rows = words.wrap(text, LINE_WIDTH), length = #text }
    lines[#lines + 1] = setmetatable(line, { __index = setting })
  end
  return lines
end

---@param lines campaign.Line[]
---@return campaign.Scene
function scene.new(lines)
  return { lines = lines, at = 1, age = 0, held = true, moods = {} }
end

---@param talk campaign.Scene
---@return campaign.Line
function scene.line(talk)
  return talk.lines[talk.at]
end

---Skipping stops where the place changes, so that a hasty key does not lose the ending.
---@param talk campaign.Scene
---@param skip boolean
local function move_on(talk, skip)
  local line = scene.line(talk)
  talk.moods[line.speaker] = line.mood == "lose" and "lose" or nil
  repeat
    talk.at, talk.age = talk.at + 1, 0
  until not skip or not scene.line(talk) or scene.line(talk).place ~= line.place
end

---@param talk campaign.Scene
---@param game pillbox.Game whose buttons count
---@return boolean more
function scene.step(talk, game)
  local line, skip = scene.line(talk), game:held("hard_drop")
  local down = skip or game:held("talk") or game:held("cw") or game:held("ccw") or game:held("up")
  local pressed = down and not talk.held
  talk.held, talk.age = down, talk.age + 1
  if pressed and not skip and talk.age < line.length then
    talk.age = line.length
  elseif pressed or talk.age > READING_FRAMES + LETTER_FRAMES * line.length then
    move_on(talk, pressed and skip)
  elseif talk.age < line.length and talk.age % 6 == 1 then
    game:sound(line.speaker.voice)
  end
  return scene.line(talk) ~= nil
end

return scene
