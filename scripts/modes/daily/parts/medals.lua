-- The medals, and the times that earn them.

local medals = {}

local SECOND = 60

---The medals, lowest first. `sprite` is an asset's name.
---@type { name: string, sprite: string, color: string }[]
medals.ALL = {
  { name = "Bronze", sprite = "bronze", color = "#e0a070" },
  { name = "Silver", sprite = "silver", color = "#d5daf0" },
  { name = "Gold", sprite = "gold", color = "#ffd23f" },
  { name = "Diamond", sprite = "diamond", color = "#85e8ff" },
}

local GOLD = 3

---Returns each medal's time limit. Bronze, silver and gold are the times of Easy, Normal and Hard. Diamond is only
---halfway from Hard's time to the expert's, because no person presses buttons as fast as the expert.
---@param times table<string, integer>
---@return integer[] frames rounded up to whole seconds, so that the times on screen are exact
function medals.targets(times)
  local targets = { times.easy, times.normal, times.hard, (times.hard + times.expert) // 2 }
  for rank, frames in ipairs(targets) do
    targets[rank] = (frames + SECOND - 1) // SECOND * SECOND
  end
  return targets
end

---@param targets integer[]
---@param frames integer
---@return integer rank an index in `ALL`, or 0 for no medal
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

---Formats frames as minutes and seconds, rounded up, such as "1:07".
---@param frames integer
---@return string
function medals.time(frames)
  local seconds = (frames + SECOND - 1) // SECOND
  return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return medals
