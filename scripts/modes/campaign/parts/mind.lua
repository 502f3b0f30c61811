-- Builds the rivals' bots. The stage picks the rival and so the style of play. A file in `bots/` sets only the pace.

local cast = require("parts.cast")
local curve = require("parts.curve")
local styles = require("parts.styles")
local weights = require("parts.weights")

-- Each row that the pile under the neck reaches into the bottle's upper half costs `PILE_ROW_COST`. A rival's noise and
-- preferences fade as the pile grows, and are gone at `DANGER_ROWS`.
local PILE_ROW_COST, DANGER_ROWS = 60, 4
-- Only this many of the search's best placements are considered.
local SHORTLIST = 12

---Returns how many rows the columns under and beside the neck reach into the upper half of the bottle.
---@param bottle pillbox.Bottle
---@param neck integer
---@return integer
local function pile_height(bottle, neck)
  return math.max(0, math.max(table.unpack(bottle:heights(), neck - 1, neck + 2)) - bottle.height // 2)
end

---@param game pillbox.Game
---@return pillbox.Capsule?
local function choose(game)
  local rival, dose = cast.rivals[game.stage or 1], curve[game.options.difficulty]
  local style, bottle, neck = styles[rival.id], game.bottle, game.rules.spawn_x
  local calm = math.max(0, 1 - pile_height(bottle, neck) / DANGER_ROWS)
  local beam = style.plans and { 6 } or dose.beam
  local placements = game:look_ahead(weights(game, style.weights or {}), { beam = beam, discount = 0.9 })
  if style.gambles and calm > 0 and #placements > 0 and game.capsules % rival.habit.every == 0 then
    return placements[math.random(math.min(#placements, SHORTLIST))]
  end
  local noise, best, highest = calm * dose.doubt * (style.care or 1), nil, -math.huge
  for rank = 1, math.min(#placements, SHORTLIST) do
    local placement = placements[rank]
    local after, outcome = bottle:after(placement)
    local preference = style.likes and calm * style.likes(outcome, after, bottle) or 0
    local value = placement.value + preference - PILE_ROW_COST * pile_height(after, neck) + noise * math.random()
    if value > highest then
      best, highest = placement, value
    end
  end
  return best
end

---@param name string
---@param reaction integer
---@param tap integer
---@return pillbox.Bot
return function(name, reaction, tap)
  return {
    name = name,
    description = "Plays the rival of a campaign stage.",
    mode = "campaign",
    pace = { reaction = reaction, tap = tap },
    choose = choose,
  }
end
