-- Makes the rivals' bots. The stage says who is playing, and the bot's file only how fast its hands are.

local cast = require("parts.cast")
local curve = require("parts.curve")
local styles = require("parts.styles")
local weights = require("parts.weights")

-- Each row of a pile under the neck costs this, in the upper half; from this many, a rival drops its habits.
local NECK_ROW, ALARMING_ROWS = 60, 4
-- Only the likeliest placements are worth a closer look.
local SHORTLIST = 12

---@param bottle pillbox.Bottle
---@param neck integer
---@return integer
local function pile(bottle, neck)
  return math.max(0, math.max(table.unpack(bottle:heights(), neck - 1, neck + 2)) - bottle.height // 2)
end

---@param game pillbox.Game
---@return pillbox.Capsule?
local function choose(game)
  local rival, dose = cast.rivals[game.stage or 1], curve[game.options.difficulty]
  local style, bottle, neck = styles[rival.id], game.bottle, game.rules.spawn_x
  local calm = math.max(0, 1 - pile(bottle, neck) / ALARMING_ROWS)
  local beam = style.plans and { 6 } or dose.beam
  local placements = game:look_ahead(weights(game, style.weights or {}), { beam = beam, discount = 0.9 })
  if style.gambles and calm > 0 and #placements > 0 and game.capsules % rival.habit.every == 0 then
    return placements[math.random(math.min(#placements, SHORTLIST))]
  end
  local doubt, best, highest = calm * dose.doubt * (style.care or 1), nil, -math.huge
  for rank = 1, math.min(#placements, SHORTLIST) do
    local placement = placements[rank]
    local after, outcome = bottle:after(placement)
    local liking = style.likes and calm * style.likes(outcome, after, bottle) or 0
    local seeming = placement.value + liking - NECK_ROW * pile(after, neck) + doubt * math.random()
    if seeming > highest then
      best, highest = placement, seeming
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
