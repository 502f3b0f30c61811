-- How fast capsules fall, and what viruses are worth, at the speeds "low", "med" and "hi".

local speed = {}

speed.option = {
  default = "med",
  choices = { "low", "med", "hi" },
  description = "How fast capsules fall",
  order = 2,
  labels = { low = "Low", med = "Medium", hi = "High" },
}

local FIRST_STEP = { low = 15, med = 25, hi = 31 }
local POINTS = { low = 100, med = 200, hi = 300 }

-- Gravity follows a table of steps. From step 36 on, gravity is `LATE_GRAVITY[i]` up to step `LAST_STEPS[i]`.
local LAST_STEPS = { 36, 38, 40, 42, 54, 59, 64, 69, 79 }
local LATE_GRAVITY = { 10, 9, 8, 7, 6, 5, 4, 3, 2 }

---Returns the frames per row for a level's nth capsule. Capsules 9, 19, 29 and so on each advance one step.
---@param name string
---@param capsule integer
---@return integer
function speed.gravity(name, capsule)
  local step = (FIRST_STEP[name] or FIRST_STEP.med) + math.min(49, (capsule + 1) // 10)
  if step <= 25 then
    return 70 - 2 * step
  elseif step <= 35 then
    return 45 - step
  end
  for index, last in ipairs(LAST_STEPS) do
    if step <= last then
      return LATE_GRAVITY[index]
    end
  end
  return 1
end

---Returns the points for `count` viruses, when the same capsule has already removed `earlier` viruses. Each virus is
---worth twice the one before, up to 32 times the first.
---@param name string
---@param earlier integer
---@param count integer
---@return integer
function speed.points(name, earlier, count)
  local points, first = 0, POINTS[name] or POINTS.med
  for doublings = earlier, earlier + count - 1 do
    points = points + (first << (doublings < 5 and doublings or 5))
  end
  return points
end

return speed
