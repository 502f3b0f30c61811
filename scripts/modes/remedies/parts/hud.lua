-- The figures, the patient's portrait and words, and the list of remedies held.

local characters = require("lib.characters")
local moods = require("lib.moods")
local places = require("lib.places")
local remedies = require("parts.remedies")
local run = require("parts.run")
local shifts = require("parts.shifts")

local hud = {}

-- The patient's mood at the end. The moods are named from the patient's side, as in the campaign.
---@type table<string, "win"|"lose">
hud.VERDICTS = { won = "lose", lost = "win" }

local GREETING_FRAMES, LOW_STOCK = 720, 5
local LIST_TITLE, MAX_TEXT = "Your remedies", 200

---@param game pillbox.Game
function hud.update(game)
  local state = run.of(game)
  game:show("Level", state.level)
  game:show("Stock", state.stock)
  game:show("Price", shifts.price(state.level))
end

---Shows the level's place and its patient, who explains the twist.
---@param game pillbox.Game
function hud.greet(game)
  local state, patient = run.of(game), run.patient(game)
  local id = state.queue[state.level]
  places.show(game, patient.place)
  moods.cast(game, id)
  local greeting = run.twist(game) == patient and patient.greeting or "Is that garlic? All right, no tricks."
  -- A box of dialogue would shrink the bottle on a phone.
  game:message(characters.ALL[id].name .. ": " .. greeting, GREETING_FRAMES)
  game:show("Seconds", nil)
  hud.update(game)
end

---After a lock: warns of a low stock.
---@param game pillbox.Game
function hud.spent(game)
  local state = run.of(game)
  if state.stock == LOW_STOCK then
    game:message(LOW_STOCK .. " capsules left")
    game:sound("alarm")
  end
  hud.update(game)
end

---Opens or closes the list of remedies held.
---@param game pillbox.Game
function hud.list_remedies(game)
  if game.dialogue and game.dialogue:sub(1, #LIST_TITLE) == LIST_TITLE then
    return game:say(nil)
  end
  local names = {}
  for _, remedy in ipairs(remedies) do
    names[#names + 1] = run.of(game).held[remedy.id] and remedy.name or nil
  end
  local text = LIST_TITLE .. ": " .. (#names > 0 and table.concat(names, ", ") or "none yet")
  game:say { text = text:sub(1, MAX_TEXT) }
end

return hud
