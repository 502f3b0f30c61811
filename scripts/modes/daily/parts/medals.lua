-- The medals, and the times that earn them.

local medals = {}

local SECOND = 60

---From the least. `sprite` is an asset's name.
---@type { name: string, sprite: string, color: string }[]
medals.ALL = {
  { name = "Bronze", sprite = "bronze", color = "#e0a070" },
  { name = "Silver", sprite = "silver", color = "#d5daf0" },
  { name = "Gold", sprite = "gold", color = "#ffd23f" },
  { name = "Diamond", sprite = "diamond", color = "#85e8ff" },
}

local GOLD = 3

---The opponents' own times, and one halfway on to the expert's, whose hands no person has.
---@param times table<string, integer>
---@return integer[] frames each rounded up to a whole second, so that what is shown is exact
function medals.targets(times)
  local targets = { times.easy, times.normal, times.hard, (times.hard + times.expert) // 2 }
  for rank, frames in ipairs(targets) do
    targets[rank] = (frames + SECOND - 1) // SECOND * SECOND
  end
  return targets
end

---@param targets integer[]
---@param frames integer
---@return integer rank a place in `ALL`, or 0 for none
function medals.rank(targets, frames)
  local rank = 0
  while targets[rank + 1] and frames <= targets[rank + 1] do
    rank = rank + 1
  end
  return rank
end

---@param rank integer
---@return integer
function medals.stars(rank)
  return math.min(rank, GOLD)
end

---Minutes and whole seconds, rounded up, as in "1:07".
---@param frames integer
---@return string
function medals.time(frames)
  local seconds = (frames + SECOND - 1) // SECOND
  return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return medals
