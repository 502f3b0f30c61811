-- The mood of each seat's character, and the text in its speech bubble.

local cast = require("parts.cast")
local private = require("lib.private")
local words = require("parts.words")

local moods = {}

local DEFAULT_FRAMES = 110
local BUBBLE_WIDTH = 17
-- A pile near the neck is a danger when it is within this many rows of the top.
local DANGER_ROWS = 3

---@class campaign.Feeling
---@field who campaign.Character
---@field mood string
---@field cry string[] the speech bubble's text, wrapped into lines
---@field ends integer the frame on which the mood ends
---@field danger boolean

---@type fun(game: pillbox.Game): campaign.Feeling
local feeling_of = private(function(game)
  local who = game.seat == 1 and cast.doctor or cast.rivals[game.stage or 1]
  return { who = who, mood = "idle", cry = {}, ends = 0, danger = false }
end)

---@param game pillbox.Game
---@param mood string
---@param cry? string defaults to the character's text for that mood
---@param frames? integer
function moods.show(game, mood, cry, frames)
  local feeling = feeling_of(game)
  feeling.mood, feeling.ends = mood, game.frame + (frames or DEFAULT_FRAMES)
  feeling.cry = words.wrap(cry or feeling.who.cries[mood], BUBBLE_WIDTH)
end

---For `on_capsule`: shows the "worry" mood when the pile first becomes a danger.
---@param game pillbox.Game
function moods.watch(game)
  local feeling, heights, neck = feeling_of(game), game.bottle:heights(), game.rules.spawn_x
  local danger = math.max(table.unpack(heights, neck - 1, neck + 2)) >= game.rules.height - DANGER_ROWS
  if danger and not feeling.danger then
    moods.show(game, "worry")
  end
  feeling.danger = danger
end

---For `on_settle`: shows the "ouch" mood if garbage is about to fall, unless the seat has just made a combo.
---@param game pillbox.Game
---@param outcome pillbox.Outcome
function moods.settle(game, outcome)
  if game.garbage ~= "" and outcome.runs < 2 then
    moods.show(game, "ouch")
  end
end

---@param game pillbox.Game
---@return campaign.Character
---@return string mood
---@return string[]? cry
function moods.now(game)
  local feeling = feeling_of(game)
  if game.frame < feeling.ends then
    return feeling.who, feeling.mood, feeling.cry
  end
  return feeling.who, feeling.danger and "worry" or "idle"
end

return moods
