-- The options `character` and `place` of `versus`. They change only what is seen and heard.

local characters = require("lib.characters")
local moods = require("lib.moods")
local option = require("lib.option")
local places = require("lib.places")

local lineup = {}

local AUTOMATIC = "auto"
-- The seats that choose no character take these in turn, leaving out any that another seat has chosen.
local STAND_INS = { "doctor", "toad", "moth", "skeleton" }

---@type pillbox.Option
lineup.character_option = {
  choices = { AUTOMATIC, table.unpack(characters.IDS) },
  labels = { [AUTOMATIC] = "Anyone" },
  per_player = true,
  label = "Character",
  description = "Who stands beside the bottle. All of them play alike.",
}
for id, character in pairs(characters.ALL) do
  lineup.character_option.labels[id] = character.name
end

---@type pillbox.Option
lineup.place_option = {
  choices = { AUTOMATIC, table.unpack(places.IDS) },
  labels = { [AUTOMATIC] = "By level" },
  label = "Scenery",
  description = "The background and the tune. Choose one, or let the level choose.",
  order = 2,
}
for id, name in pairs(places.NAMES) do
  lineup.place_option.labels[id] = name
end

---@param game pillbox.Game
---@return string? id nil if the seat has not chosen, or if a child mode has given the option another meaning
local function chosen_character(game)
  local id = option(game, "character", AUTOMATIC)
  return characters.ALL[id] and id or nil
end

---@param game pillbox.Game
---@return string id
local function stand_in(game)
  local taken, turn = {}, 1
  for _, other in ipairs(game.opponents) do
    local id = chosen_character(other)
    if id then
      taken[id] = true
    elseif other.seat < game.seat then
      turn = turn + 1
    end
  end
  local free = {}
  for _, id in ipairs(STAND_INS) do
    if not taken[id] then
      free[#free + 1] = id
    end
  end
  return free[turn]
end

---For `setup`: shows the seat's character, and the place.
---@param game pillbox.Game
function lineup.show(game)
  -- A script may borrow the hooks of `versus` without extending it. That mode lacks the assets, and plays without them.
  if not pcall(moods.cast, game, chosen_character(game) or stand_in(game)) then
    return
  end
  local place = option(game, "place", AUTOMATIC)
  if places.NAMES[place] then
    places.show(game, place)
  end
end

return lineup
