-- The console's level generator: one 16-bit state makes a level's 128 capsules, and then its viruses.

local viruses = require("lib.viruses")

local generator = {}

generator.CAPSULES = 128

local WIDTH, HEIGHT = 8, 16
local VIRUSES = { [0] = "Y*", "R*", "B*" }
local RANDOM_COLORS = { [0] = 0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 2, 1 }
local ALL_COLORS = 7

-- The console retries for ever. This limit is safe, because no seed needs more than 145 attempts at any level.
local MAX_ATTEMPTS = 1000

---Advances the console's random number generator, a 16-bit linear-feedback shift register.
---@param state integer
---@return integer
local function step(state)
  return (state >> 1) | ((((state >> 1) ~ (state >> 9)) & 1) << 15)
end

---Returns an error message if `text` is not a valid seed.
---@param text string
---@return string?
function generator.complaint(text)
  if not text:match("^%x%x%x%x$") then
    return "a seed is four hex digits, such as 8988"
  elseif tonumber(text, 16) < 2 then
    return "the generator sticks at zero from 0000 and 0001"
  end
end

---Returns true if the generator can fill a bottle under these rules.
---@param rules pillbox.Rules
---@return boolean
function generator.suits(rules)
  return rules.width == WIDTH and rules.height == HEIGHT and rules.colors == 3 and rules.run > 2
end

---Generates a level's capsules. The nth capsule dealt is at index `n % generator.CAPSULES`.
---@param state integer
---@return table<integer, integer> capsules
---@return integer state
function generator.capsules(state)
  local capsules, pair = {}, 0
  for slot = generator.CAPSULES - 1, 0, -1 do
    state = step(state)
    pair = (pair + ((state >> 8) & 15)) % 9
    capsules[slot] = pair
  end
  return capsules, state
end

---Places a virus in the first suitable cell at or after `first`. Cells are numbered from 0, in reading order. If a
---virus two cells away has the same colour, the colour is changed.
---@param bottle pillbox.Bottle
---@param placed table<integer, integer> `1 << color` for each cell that holds a virus
---@param first integer
---@param color integer
---@return boolean placed
local function place(bottle, placed, first, color)
  for cell = first, WIDTH * HEIGHT - 1 do
    if not placed[cell] then
      local x = cell % WIDTH
      local near = (placed[cell - 2 * WIDTH] or 0) | (placed[cell + 2 * WIDTH] or 0)
      near = near | (x >= 2 and placed[cell - 2] or 0) | (x < WIDTH - 2 and placed[cell + 2] or 0)
      if near ~= ALL_COLORS then
        while (near & (1 << color)) ~= 0 do
          color = (color + 2) % 3
        end
        placed[cell] = 1 << color
        bottle:set(x + 1, cell // WIDTH + 1, VIRUSES[color])
        return true
      end
    end
  end
  return false
end

---Puts a level's viruses in an empty standard bottle.
---@param state integer
---@param bottle pillbox.Bottle
---@param level integer
---@return integer state
function generator.fill(state, bottle, level)
  local left, rows, placed = viruses.count(level), viruses.rows(level, HEIGHT), {}
  for _ = 1, MAX_ATTEMPTS do
    repeat
      state = step(state)
    until ((state >> 8) & 15) < rows
    local cell = (HEIGHT - 1 - ((state >> 8) & 15)) * WIDTH + (state & 7)
    local color = left % 4
    if color == 3 then
      state = step(state)
      color = RANDOM_COLORS[state & 15]
    end
    if place(bottle, placed, cell, color) then
      left = left - 1
      if left == 0 then
        break
      end
    end
  end
  return state
end

return generator
