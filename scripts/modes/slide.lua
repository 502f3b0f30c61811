-- The sliding puzzle. The highest tile is the gap, and a click in its row or column pushes the tiles towards it.

local tile_puzzle = require("lib.tile_puzzle")

local SLIDES_PER_TILE = 20

---@param tiles pillbox.Tiles
---@return integer x
---@return integer y
local function find_gap(tiles)
  local list, index = tiles:list(), 0
  while list[index + 1] ~= #list do
    index = index + 1
  end
  return index % tiles.width + 1, index // tiles.width + 1
end

---@param tiles pillbox.Tiles
---@param x integer
---@param y integer
---@return boolean moved
local function slide(tiles, x, y)
  local gap_x, gap_y = find_gap(tiles)
  -- The tile must share a row or a column with the gap, and must not be the gap itself.
  if (x == gap_x) == (y == gap_y) then
    return false
  end
  local dx, dy = math.max(-1, math.min(1, x - gap_x)), math.max(-1, math.min(1, y - gap_y))
  while gap_x ~= x or gap_y ~= y do
    tiles:swap(gap_x, gap_y, gap_x + dx, gap_y + dy)
    gap_x, gap_y = gap_x + dx, gap_y + dy
  end
  return true
end

return tile_puzzle {
  name = "Slide",
  description = "Put the tiles in order by sliding them into the gap.",
  side = 4,
  rules = { cursor = 1, blank_tile = true },
  move = slide,

  help = {
    {
      picture = "arrow_right",
      text = "Click a tile in the gap's row or column to push it, and any tiles between, towards the gap.",
    },
    { picture = "check", text = "Put the tiles in order, from the top left, with the gap last." },
  },

  -- Alternate between rows and columns, so that a slide seldom undoes the previous one.
  scramble = function(tiles)
    for _ = 1, tiles.width * tiles.height * SLIDES_PER_TILE // 2 do
      slide(tiles, math.random(tiles.width), (select(2, find_gap(tiles))))
      slide(tiles, (find_gap(tiles)), math.random(tiles.height))
    end
  end,
}
