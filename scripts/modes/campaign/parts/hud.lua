-- Keeps a seat's portrait up to date, and shows the doctor's progress towards the stars.

local bout = require("parts.bout")
local moods = require("lib.moods")
local words = require("parts.words")

local hud = {}

-- The parent modes show these figures, which mean nothing in a stage.
local UNWANTED = { "Level", "Speed", "Wins", "Cleared", "Best chain" }

---For `draw`.
---@param game pillbox.Game
function hud.update(game)
  local state = bout.of(game)
  for _, label in ipairs(UNWANTED) do
    game:show(label, nil)
  end
  if state.act == "before" or state.act == "playing" then
    moods.update(game)
  else
    moods.update(game, state.won == (game.seat == 1) and "win" or "lose")
  end
  if game.seat == 1 then
    local goals = bout.goals(state)
    local seconds_left = state.dose.par[state.stage] - state.frames // 60
    game:show("Time", goals[3] and "★ " .. words.clock(seconds_left) or "-")
    game:show("Chain", goals[2] and "★" or "-")
  end
end

return hud
