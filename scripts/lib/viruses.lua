-- Places viruses at random in a bottle of any size. Two viruses of the same colour are never two cells apart.

local viruses = {}

local LETTERS = { "Y", "R", "B", "G", "P", "W" }
local TWO_AWAY = { { -2, 0 }, { 2, 0 }, { 0, -2 }, { 0, 2 } }

---Returns the number of viruses in a level.
---@param level integer
---@return integer
function viruses.count(level)
  return 4 * (math.min(level, 20) + 1)
end

---Returns how many of the bottom rows can hold a level's viruses: 10 to 13 of 16 rows, scaled for other heights.
---@param level integer
---@param height integer
---@return integer
function viruses.rows(level, height)
  local rows = 10 + math.max(0, (math.min(level, 19) - 13) // 2)
  return math.min(height - 2, rows * height // 16)
end

---Puts a virus in an empty cell, unless a virus of the same colour is two cells away or would form a run with it.
---@param game pillbox.Game
---@param x integer
---@param y integer
---@param color integer counted from 0, modulo the number of colours
---@return boolean placed
function viruses.try(game, x, y, color)
  local bottle, virus = game.bottle, LETTERS[color % game.rules.colors + 1] .. "*"
  if bottle:get(x, y) ~= ".." then
    return false
  end
  for _, step in ipairs(TWO_AWAY) do
    local dx, dy = step[1], step[2]
    if
      bottle:get(x + dx, y + dy) == virus or (game.rules.run == 2 and bottle:get(x + dx // 2, y + dy // 2) == virus)
    then
      return false
    end
  end
  bottle:set(x, y, virus)
  return true
end

---@param game pillbox.Game
---@param count integer
---@param rows integer
---@return integer placed
local function attempt(game, count, rows)
  local free, placed, width, height = {}, 0, game.bottle.width, game.bottle.height
  for y = height - rows + 1, height do
    for x = 1, width do
      table.insert(free, math.random(#free + 1), { x = x, y = y })
    end
  end
  -- The colours take turns, so that their counts stay as equal as possible.
  local color, misses = math.random(0, game.rules.colors - 1), 0
  while placed < count and misses < game.rules.colors do
    misses = misses + 1
    for index, cell in ipairs(free) do
      if viruses.try(game, cell.x, cell.y, color) then
        table.remove(free, index)
        placed, misses = placed + 1, 0
        break
      end
    end
    color = color + 1
  end
  return placed
end

---Adds `count` viruses to the bottom `rows` rows, or as many as it can fit.
---@param game pillbox.Game
---@param count integer
---@param rows integer
function viruses.scatter(game, count, rows)
  local before = game.bottle:copy()
  -- Placement in a crowded bottle can get stuck, so try up to 10 times. Try only once if the bottle is too small or has
  -- too few colours, because a retry would not help.
  local can_fit = count <= rows * before.width * 0.85 and game.rules.colors >= 3
  local attempts = can_fit and 10 or 1
  for _ = 1, attempts do
    game.bottle = before
    if attempt(game, count, rows) == count then
      return
    end
  end
end

---Returns the viruses in a bottle, in reading order.
---@param bottle pillbox.Bottle
---@return pillbox.Cell[]
function viruses.list(bottle)
  local found = {}
  for _, cell in ipairs(bottle:cells()) do
    if cell.virus then
      found[#found + 1] = cell
    end
  end
  return found
end

---For the games in this set, `fill` scales the number of viruses by the bottle's width, relative to eight columns.
---@type table<pillbox.Game, true?>
viruses.widened = {}

---Adds a level's viruses.
---@param game pillbox.Game
---@param level integer
function viruses.fill(game, level)
  local count = viruses.count(level)
  if viruses.widened[game] then
    count = count * game.bottle.width // 8
  end
  viruses.scatter(game, count, viruses.rows(level, game.bottle.height))
end

return viruses
