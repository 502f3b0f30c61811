-- Stones that are removed by a match next to them.

local stones = {}

local SIDES = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }

---For `on_match`: adds each stone that touches a matched cell to the wave.
---@param game pillbox.Game
---@param match pillbox.Match
---@return integer cracked
function stones.crack(game, match)
  local cracked = 0
  for _, cell in ipairs(match.cells) do
    for _, side in ipairs(SIDES) do
      local x, y = cell.x + side[1], cell.y + side[2]
      if game.bottle:get(x, y) == "#o" and game:pop(x, y) then
        cracked = cracked + 1
      end
    end
  end
  return cracked
end

return stones
