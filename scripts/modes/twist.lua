-- Put the tiles in order by turning square blocks of them.

local tile_puzzle = require("lib.tile_puzzle")

local TWISTS_PER_TILE = 10

return tile_puzzle {
  name = "Twist",
  description = "Put the tiles in order by turning blocks of four.",
  side = 3,

  help = {
    {
      picture = "twist",
      text = "Choose a tile to turn it with the tiles to its right and below. The arrows show which way.",
    },
    {
      picture = "check",
      text = "Put the tiles in order, from the top left. On small grids, par is the fewest twists that can do it.",
    },
  },

  options = {
    block = {
      default = 2,
      min = 2,
      max = 4,
      description = "The side of the block that turns; the grid grows to fit it",
      label = "Block",
      labels = { [2] = "2 by 2", [3] = "3 by 3", [4] = "4 by 4" },
    },
    both_ways = { default = false, description = "A right click turns a block clockwise", label = "Turn both ways" },
    upright = {
      default = false,
      description = "Tiles turn with their block, and must end upright",
      label = "Tiles must end upright",
    },
  },

  vary = function(options)
    local block = rawget(options, "block") or 2
    local both_ways, upright = rawget(options, "both_ways") == true, rawget(options, "upright") == true
    return {
      rules = { cursor = block, ccw_arrows = true },
      least_side = block,
      spins = both_ways,
      upright = upright,
      goal = (upright and "Put the tiles upright and in order" or "Put the tiles in order")
        .. (both_ways and ". To turn the other way: {cw}" or ", 1 at the top left."),

      scramble = function(tiles)
        local function twist(times)
          for _ = 1, times do
            tiles:twist(math.random(tiles.width - block + 1), math.random(tiles.height - block + 1), "ccw", block)
          end
        end
        twist(tiles.width * tiles.height * TWISTS_PER_TILE)
        -- If the grid is a single block, the twists above always give the same result, so add 1 to 3 more.
        if tiles.solved or (tiles.width == block and tiles.height == block) then
          twist(math.random(3))
        end
      end,

      move = function(tiles, x, y, spin)
        return tiles:twist(x, y, spin, block)
      end,

      hints = block == 2 and not upright,
      -- The solver turns only counter-clockwise, so its solution may not be the shortest when both ways are allowed.
      exact_up_to = both_ways and 0 or 9,
    }
  end,

  solve = function(tiles)
    return tiles:solve()
  end,
}
