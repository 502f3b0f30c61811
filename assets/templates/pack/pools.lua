-- The stages, their stars, and what is saved between games.

local POOLS = {
  { name = "Puddle", picture = "fish", level = 0, speed = "low" },
  { name = "Shallows", picture = "crab", level = 2, speed = "low" },
  { name = "Kelp bed", picture = "whale", level = 4, speed = "med" },
  { name = "Coral shelf", picture = "scallop", level = 7, speed = "med" },
  { name = "Grotto", picture = "cockle", level = 10, speed = "med" },
  { name = "The deep", picture = "pearl", level = 14, speed = "hi" },
}

local pools = {}

---@param level integer
---@return integer
local function creatures(level)
  return 4 * (math.min(level, 20) + 1)
end

---Returns the most drops that still earn three stars. Up to 1.5 times as many earn two stars.
---@param game pillbox.Game
---@return integer
function pools.par(game)
  return 8 + creatures(game.options.level) * 3 // 2
end

---@param game pillbox.Game
---@return integer
function pools.stars(game)
  if game.status == "lost" then
    return 0
  end
  local par = pools.par(game)
  return game.capsules <= par and 3 or game.capsules <= par * 1.5 and 2 or 1
end

---Saves the result of a win. `game.saved` is kept between games. `game.stage` is nil in free play.
---@param game pillbox.Game
function pools.finish(game)
  local saved = game.saved
  saved.rescued = (saved.rescued or 0) + creatures(game.options.level)
  if game.stage then
    saved[game.stage] = math.max(saved[game.stage] or 0, pools.stars(game))
  end
end

---@param saved table
---@return pillbox.Stage[]
function pools.stages(saved)
  local stages = {}
  for number, pool in ipairs(POOLS) do
    stages[number] = {
      name = pool.name,
      description = creatures(pool.level) .. " creatures wait here.",
      picture = pool.picture,
      options = { level = pool.level, speed = pool.speed },
      stars = saved[number],
      locked = number > 1 and not saved[number - 1],
    }
  end
  return stages
end

return pools
