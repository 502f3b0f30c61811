-- Put the tiles in order by turning 2x2 blocks counter-clockwise.

local tile_puzzle = require("lib.tile_puzzle")

local TWISTS_PER_TILE = 10

return tile_puzzle {
  name = "Twist",
  description = "Put the tiles in order by turning blocks of four.",
  side = 3,
  rules = { cursor = 2 },

  scramble = function(tiles)
    local function twist(times)
      for _ = 1, times do
        tiles:twist(math.random(tiles.width - 1), math.random(tiles.height - 1))
      end
    end
    twist(tiles.width * tiles.height * TWISTS_PER_TILE)
    -- On 2x2, those twists always come back to the start.
    if tiles.solved then
      twist(math.random(3))
    end
  end,

  move = function(tiles, x, y)
    return tiles:twist(x, y)
  end,

  solve = function(tiles)
    return tiles:solve()
  end,
  exact_up_to = 9,
}
