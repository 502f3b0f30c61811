-- The pack's tags, and the edits to a bottle that remedies and twists share.

local viruses = require("lib.viruses")

local cells = { BOMB = 1, GOLD = 2, ICE = 3, MARK = 4 }

---@param game pillbox.Game
function cells.set_badges(game)
  game:badge(cells.BOMB, "bomb")
  game:badge(cells.GOLD, "star")
  game:badge(cells.ICE, "ice")
  game:badge(cells.MARK, "target")
end

---Adds a cell to a wave, unless it is empty, a wall or already in the wave.
---@param game pillbox.Game
---@param wave remedies.Wave
---@param x integer
---@param y integer
function cells.burst(game, wave, x, y)
  local cell, tag = game.bottle:get(x, y), game.bottle:tag(x, y)
  if cell and game:pop(x, y) then
    local virus = cell:sub(2) == "*"
    table.insert(wave.cells, { x = x, y = y, cell = cell, color = cell:sub(1, 1), virus = virus, tag = tag })
  end
end

---Counts the cells of a list that have a value in a field.
---@param list pillbox.Cell[]
---@param field string
---@param value any
---@return integer
function cells.count(list, field, value)
  local count = 0
  for _, cell in ipairs(list) do
    count = count + (cell[field] == value and 1 or 0)
  end
  return count
end

---Adds every virus to the current wave, for no points.
---@param game pillbox.Game
function cells.finish(game)
  for _, virus in ipairs(viruses.list(game.bottle)) do
    game:pop(virus.x, virus.y)
  end
end

---Tags some viruses of a list, at random.
---@param game pillbox.Game
---@param list pillbox.Cell[]
---@param count integer
---@param tag integer
function cells.tag_some(game, list, count, tag)
  for _ = 1, math.min(count, #list) do
    local virus = table.remove(list, math.random(#list))
    game.bottle:set(virus.x, virus.y, virus.cell, tag)
  end
end

return cells
