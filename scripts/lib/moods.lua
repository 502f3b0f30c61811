-- Makes a seat's portrait react to its game. The mode needs the `assets` of `lib.characters`.
--
-- Call `moods.cast` from `setup`, `moods.match` from `on_match`, `moods.settle` from `on_settle`, and `moods.update`
-- from `draw`. A seat that has no character shows nothing.

local characters = require("lib.characters")
local private = require("lib.private")

local moods = {}

local DEFAULT_FRAMES = 110
-- A pile near the neck is a danger when it is within this many rows of the top.
local DANGER_ROWS = 3

---@class pillbox.Feeling
---@field id string? the character
---@field mood string
---@field cry string? replaces the character's own words for the mood
---@field ends integer the frame on which the mood ends
---@field danger boolean
---@field shown_picture integer? what the portrait was last given
---@field shown_cry string?

---@type fun(game: pillbox.Game): pillbox.Feeling
local feeling_of = private(function()
  return { mood = "idle", ends = 0, danger = false }
end)

---Gives a seat a character, who starts calm.
---@param game pillbox.Game
---@param id string one of `characters.IDS`
function moods.cast(game, id)
  game:portrait("portrait_" .. id, characters.FRAMES.idle)
  local feeling = feeling_of(game)
  feeling.id, feeling.ends, feeling.danger = id, 0, false
  feeling.shown_picture, feeling.shown_cry = characters.FRAMES.idle, nil
end

---Shows a mood for a while.
---@param game pillbox.Game
---@param mood string a key of `characters.FRAMES`
---@param cry? string defaults to the character's words for that mood
---@param frames? integer
function moods.show(game, mood, cry, frames)
  local feeling = feeling_of(game)
  feeling.mood, feeling.cry, feeling.ends = mood, cry, game.frame + (frames or DEFAULT_FRAMES)
end

---Shows glee after a combo.
---@param game pillbox.Game
---@param match pillbox.Match
function moods.match(game, match)
  if feeling_of(game).id and (match.chain > 1 or #match.runs > 1) then
    moods.show(game, "glee")
  end
end

---Shows worry when the pile first becomes a danger, and pain if garbage is about to fall on a seat that made no combo.
---@param game pillbox.Game
---@param outcome pillbox.Outcome
function moods.settle(game, outcome)
  local feeling = feeling_of(game)
  if not feeling.id then
    return
  end
  local heights, neck = game.bottle:heights(), game.rules.spawn_x
  local pile = math.max(0, table.unpack(heights, math.max(1, neck - 1), math.min(#heights, neck + 2)))
  local danger = pile >= game.rules.height - DANGER_ROWS
  if danger and not feeling.danger then
    moods.show(game, "worry")
  elseif game.garbage ~= "" and outcome.runs < 2 then
    moods.show(game, "ouch")
  end
  feeling.danger = danger
end

---Brings the portrait up to date.
---@param game pillbox.Game
---@param verdict? "win"|"lose" a mood that replaces any other
function moods.update(game, verdict)
  local feeling = feeling_of(game)
  local id, frame = feeling.id, game.frame
  if not id then
    return
  end
  local mood, cry = feeling.danger and "worry" or "idle", nil
  if verdict then
    mood, cry = verdict, characters.ALL[id].cries[verdict]
  elseif frame < feeling.ends then
    mood, cry = feeling.mood, feeling.cry or characters.ALL[id].cries[feeling.mood]
  end
  local picture = characters.picture(id, mood, frame)
  if picture ~= feeling.shown_picture or cry ~= feeling.shown_cry then
    feeling.shown_picture, feeling.shown_cry = picture, cry
    game:portrait("portrait_" .. id, picture, cry)
  end
end

return moods
