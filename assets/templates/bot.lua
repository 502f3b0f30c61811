-- A Pillbox bot. Watch it with `pillbox play --player` and this file's name: each save reloads it in place.
-- Measure it with `pillbox sim default --set levels=1 --player` and the same name.

---Scores a placement: higher is better. Start improving the bot here. `after:get(x, y)` reads the bottle as it would be
---after the placement.
---@param game pillbox.Game
---@param placement pillbox.Capsule
---@return number
local function score_placement(game, placement)
  local after, outcome = game.bottle:after(placement)
  local tidiness = 0
  for x = 1, after.width do
    local below
    for y = after.height, 1, -1 do
      local color = (after:get(x, y) or ".."):sub(1, 1)
      if color ~= "." then
        tidiness = tidiness + (color == below and 1 or -3)
        below = color
      end
    end
  end
  return 10 * outcome.viruses + 2 * outcome.cells + tidiness + placement.y / 4
end

---@type pillbox.Bot
return {
  name = "NAME",

  -- Called once for each capsule. The game then presses the buttons that lead to the placement.
  choose = function(game)
    local best, highest = nil, -math.huge
    for _, placement in ipairs(game:placements()) do
      local value = score_placement(game, placement)
      if value > highest then
        best, highest = placement, value
      end
    end
    return best
  end,
}
