-- A game's progress through the levels: the current level, the speed, and the score for viruses.

local option = require("lib.option")
local private = require("lib.private")
local speed = require("lib.speed")

local levels = {}

levels.LAST = 24

---@class pillbox.Progress
---@field level integer
---@field cleared integer how many levels have been cleared
---@field speed string
---@field capsules integer how many capsules this level has had
---@field combo integer how many viruses the current chain has removed
---@field gravity integer the value that `quicken` last set

---@type fun(game: pillbox.Game): pillbox.Progress
levels.progress = private(function(game)
  local name = option(game, "speed", "med")
  local level = option(game, "level", 0)
  return { level = level, cleared = 0, speed = name, capsules = 0, combo = 0, gravity = speed.gravity(name, 1) }
end)

---Starts or restarts the current level, and shows its number and speed.
---@param game pillbox.Game
---@return integer level
function levels.begin(game)
  local progress = levels.progress(game)
  progress.capsules = 0
  game:show("Level", progress.level)
  game:show("Speed", progress.speed:upper())
  return progress.level
end

---For `on_capsule`: counts the capsule and speeds up gravity, unless the mode has set its own gravity.
---@param game pillbox.Game
function levels.quicken(game)
  local progress = levels.progress(game)
  local capsules = progress.capsules + 1
  progress.capsules = capsules
  -- Gravity changes only at a level's first capsule, and at capsules 9, 19, 29 and so on.
  if capsules % 10 ~= 9 and capsules > 1 then
    return
  end
  local gravity = speed.gravity(progress.speed, capsules)
  if gravity ~= progress.gravity and game.rules.gravity == progress.gravity then
    game.rules.gravity, progress.gravity = gravity, gravity
  end
end

---Adds the score for `count` more viruses in the current chain.
---@param game pillbox.Game
---@param count integer
function levels.score_more(game, count)
  local progress = levels.progress(game)
  game.score = game.score + speed.points(progress.speed, progress.combo, count)
  progress.combo = progress.combo + count
end

---For `on_match`: adds the score for the wave's viruses.
---@param game pillbox.Game
---@param match pillbox.Match
function levels.score(game, match)
  if match.chain == 1 then
    levels.progress(game).combo = 0
  end
  if match.viruses > 0 then
    levels.score_more(game, match.viruses)
  end
end

---Counts a cleared level and moves on to the next, unless that was the last one to play.
---@param game pillbox.Game
---@return boolean more false if the game has no more levels
function levels.advance(game)
  local progress = levels.progress(game)
  progress.cleared = progress.cleared + 1
  if progress.cleared == option(game, "levels", 0) then
    return false
  end
  progress.level, progress.capsules = math.min(progress.level + 1, levels.LAST), 0
  return true
end

return levels
