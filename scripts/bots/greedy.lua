-- The tutorial's bot. It tries each placement, and scores the resulting bottle in plain Lua.

local from_memory = require("lib.memory")

local weights = { virus = 12, change = 10, buried = 8, half = 1, stack = 2, top = 30 }

---Returns the cost of one column. Each change of colour costs extra, because the upper run must be cleared before the
---run beneath it.
---@param bottle pillbox.Bottle
---@param x integer
---@return number
local function column_cost(bottle, x)
  local cost, below, viruses, length = 0, nil, 0, 0
  for y = bottle.height, 1, -1 do
    local cell = bottle:get(x, y) --[[@as string]]
    if cell ~= ".." then
      local color, virus = cell:sub(1, 1), cell:sub(2) == "*"
      if color == below then
        length = length + 1
        cost = cost - weights.stack * (viruses > 0 and length or 1)
      else
        length = 1
        cost = cost + weights.change + (viruses > 0 and weights.buried or 0)
      end
      cost = cost + (virus and weights.virus or weights.half) + (y <= 3 and weights.top / y or 0)
      below, viruses = color, viruses + (virus and 1 or 0)
    end
  end
  return cost
end

---@type pillbox.Bot
return {
  name = "Greedy",
  description = "Takes the placement that leaves the tidiest bottle, without looking at the next capsule.",
  weights = weights,

  choose = from_memory(function(game, bottle)
    local best, lowest = nil, math.huge
    for _, placement in ipairs(game:placements()) do
      local after = bottle:after(placement)
      local cost = 0
      for x = 1, after.width do
        cost = cost + column_cost(after, x)
      end
      if after.viruses == 0 and bottle.viruses > 0 then
        return placement
      elseif cost < lowest then
        best, lowest = placement, cost
      end
    end
    return best
  end),
}
