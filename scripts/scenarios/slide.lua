-- The sliding puzzle.

local function start()
  return pillbox.start { mode = "slide", tiles = pillbox.tiles(3, 3, { 1, 2, 3, 4, 5, 6, 9, 7, 8 }) }
end

scenario("a tile beside the gap slides into it, and undo takes it back", function()
  local game = start()
  game:click(1, 2)
  expect(game.tiles:list(), { 1, 2, 3, 9, 5, 6, 4, 7, 8 })
  game:press("undo")
  expect(game.tiles:list(), start().tiles:list())
end)

scenario("the gap, and tiles out of line with it, do nothing", function()
  local game = start()
  game:click(1, 3)
  game:click(2, 2)
  expect({ game.tiles:list(), game.figures.Moves }, { start().tiles:list(), "0" })
end)

scenario("a line of tiles slides as one move, and order wins", function()
  local game = start()
  game:click(3, 3)
  expect({ game.status, game.figures.Moves }, { "won", "1" })
end)

-- Each slide of one tile is one swap and one step of the gap, so those two counts are even or odd together.
local function can_be_solved(tiles)
  local list, count = tiles:list(), 0
  for index, tile in ipairs(list) do
    for later = index + 1, #list do
      count = count + (list[later] < tile and 1 or 0)
    end
    if tile == #list then
      count = count + (#list - index) % tiles.width + (#list - index) // tiles.width
    end
  end
  return count % 2 == 0
end

scenario("at every size, scrambles are unsolved and can be solved", function()
  for width = 2, 8 do
    for height = 2, 8 do
      for seed = 1, width * height == 4 and 40 or 2 do
        local game = pillbox.start { mode = "slide", seed = seed, options = { width = width, height = height } }
        expect({ game.tiles.solved, can_be_solved(game.tiles) }, { false, true })
      end
    end
  end
end)
