-- The saved stars: `saved[difficulty][rival's id]` is 1 to 3 once that rival is beaten.

local cast = require("parts.cast")

local progress = {}

---Anything else that a file holds counts as no stars.
---@param saved table
---@param difficulty string
---@param stage integer
---@return integer
function progress.stars(saved, difficulty, stage)
  local stars = type(saved[difficulty]) == "table" and saved[difficulty][cast.rivals[stage].id] or 0
  return math.type(stars) == "integer" and math.max(0, math.min(3, stars)) or 0
end

---@param saved table
---@param difficulty string
---@return integer
function progress.total(saved, difficulty)
  local total = 0
  for stage in ipairs(cast.rivals) do
    total = total + progress.stars(saved, difficulty, stage)
  end
  return total
end

---Keeps the best.
---@param saved table
---@param difficulty string
---@param stage integer
---@param stars integer
function progress.award(saved, difficulty, stage, stars)
  if stars > progress.stars(saved, difficulty, stage) then
    saved[difficulty] = type(saved[difficulty]) == "table" and saved[difficulty] or {}
    saved[difficulty][cast.rivals[stage].id] = stars
  end
end

return progress
