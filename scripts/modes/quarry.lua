-- Bottles with a shaped rock floor, loose stones, and frozen viruses that take two matches.

local levels = require("lib.levels")
local option = require("lib.option")
local stones = require("lib.stones")
local viruses = require("lib.viruses")

local ICE = 1
local STONE_POINTS = 50

-- Each floor lists the rock's height in each column. No rock overhangs, so every virus can be reached from above.
local FLOORS = {
  { 5, 3, 1, 0, 0, 1, 3, 5 },
  { 0, 0, 2, 5, 5, 2, 0, 0 },
  { 0, 0, 1, 2, 3, 4, 6, 8 },
  { 12, 6, 0, 0, 0, 0, 6, 12 },
  { 0, 0, 6, 0, 0, 6, 0, 0 },
  { 9, 9, 4, 4, 0, 0, 0, 2 },
}

---@param bottle pillbox.Bottle
---@param floor integer[]
local function build_floor(bottle, floor)
  for x = 1, bottle.width do
    for row = 1, floor[(x - 1) % #floor + 1] * bottle.height // 16 do
      bottle:set(x, bottle.height + 1 - row, "##")
    end
  end
end

---Drops stones on random columns. A stone is skipped if it would land in the top third of the bottle.
---@param bottle pillbox.Bottle
---@param count integer
local function drop_stones(bottle, count)
  for _ = 1, count do
    local x = math.random(bottle.width)
    local y = bottle.height - bottle:heights()[x]
    if y > bottle.height // 3 then
      bottle:set(x, y, "#o")
    end
  end
end

---@param bottle pillbox.Bottle
---@param percent integer
local function freeze(bottle, percent)
  local unfrozen = viruses.list(bottle)
  for _ = 1, (#unfrozen * percent + 99) // 100 do
    local virus = table.remove(unfrozen, math.random(#unfrozen))
    bottle:set(virus.x, virus.y, virus.cell, ICE)
  end
end

---@type pillbox.Mode
return {
  name = "Quarry",
  description = "Dig through shaped bottles. A match cracks the stones beside it, and ice takes two.",
  extends = "default",
  decides = { "tags", "width" },

  help = {
    {
      picture = ".. .. .. ..\n## .. .. ..\n## R* .. ##\n## ## B* ##",
      text = "Line up four of a colour to clear every virus. The rock never moves, and breaks any line.",
    },
    {
      picture = ".. .. .. ..\n.. .. .. ..\n.. #o .. ..\nR* R< R> R*",
      text = "Stones fall, and never match. A match beside one cracks it.",
    },
    { picture = "ice", text = "A virus in ice takes two matches: the first only thaws it." },
  },

  options = {
    level = { default = 2, description = "The first level; each has a new shape and more viruses" },
    levels = { default = 6 },
    ice = {
      default = 25,
      min = 0,
      max = 100,
      description = "How many viruses in a hundred are iced",
      label = "Ice, in percent",
    },
  },

  setup = function(game)
    local level = levels.progress(game).level
    build_floor(game.bottle, FLOORS[level % #FLOORS + 1])
    game:super()
    drop_stones(game.bottle, 3 + level // 2)
    freeze(game.bottle, option(game, "ice", 25))
    game:badge(ICE, "ice")
  end,

  on_match = function(game, match)
    game.score = game.score + STONE_POINTS * stones.crack(game, match)
    for _, cell in ipairs(match.cells) do
      if cell.virus and cell.tag == ICE and game:spare(cell.x, cell.y) then
        game.bottle:set(cell.x, cell.y, cell.cell)
        match.viruses = match.viruses - 1
      end
    end
    game:super(match)
  end,
}
