-- Finds where a capsule belongs. `game:solve` may return any solution, but a beginner needs the one with the fewest
-- turns and sideways moves.

local TURN_COST = 10

---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@param capsules string[]
---@param index integer the index in `capsules` of the capsule to place
---@return pillbox.Capsule? place nil if the capsules from this one on cannot clear the bottle
local function easiest(game, bottle, capsules, index)
  local best, least = nil, math.huge
  for _, place in ipairs(game:placements(bottle, capsules[index])) do
    local turns = place.dir == "v" and 1 or place.colors == capsules[index] and 0 or 2
    local cost = TURN_COST * turns + math.abs(place.x - game.rules.spawn_x)
    if cost < least then
      local after = bottle:after(place)
      if after.viruses == 0 or (capsules[index + 1] and easiest(game, after, capsules, index + 1)) then
        best, least = place, cost
      end
    end
  end
  return best
end

---@param game pillbox.Game
---@param capsules string[] the capsule in play, then the queued ones
---@return pillbox.Capsule?
return function(game, capsules)
  return easiest(game, game.bottle, capsules, 1)
end
