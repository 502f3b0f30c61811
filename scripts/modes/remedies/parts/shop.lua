-- The choice between two levels.

local remedies = require("parts.remedies")
local run = require("parts.run")
local shifts = require("parts.shifts")

local shop = {}

local OFFERS, SPARES = 3, 12

local SPARE_CAPSULES = {
  name = "Spare capsules",
  text = ("No remedy this time. Add %d capsules to your stock."):format(SPARES),
  picture = "R< Y> ..\n.. B< R>\nY< B> ..",
  take = function(_, state)
    state.stock = state.stock + SPARES
  end,
}

---Offers three remedies at random, or spare capsules, and then starts the next level.
---@param game pillbox.Game
function shop.offer(game)
  local state, shelf = run.of(game), {}
  for _, remedy in ipairs(remedies) do
    if not state.held[remedy.id] and (remedy.wins or 0) <= shifts.won(game) then
      table.insert(shelf, math.random(#shelf + 1), remedy)
    end
  end
  local offers, choices = table.move(shelf, 1, OFFERS, 1, {}), {}
  offers[#offers + 1] = SPARE_CAPSULES
  for number, offer in ipairs(offers) do
    choices[number] = { name = offer.name, text = offer.text, picture = offer.picture or offer.id }
  end
  game:ask({ title = "Choose a remedy. Next: " .. run.patient(game).twist, choices = choices }, function(_, number)
    local chosen = offers[number]
    if chosen.id then
      state.held[chosen.id] = true
    end
    if chosen.take then
      chosen.take(game, state)
    end
    game:restart()
  end)
end

return shop
