-- Reads the bottles of a match, and chooses between racing, attacking and digging out.

local garbage = require("lib.garbage")

local stance = {}

---@alias pillbox.Stance "race"|"attack"|"dig"|"level"

-- With this many viruses or fewer, a player may win within a few capsules.
local ENDGAME = 8
-- A pile this close to the neck is in danger from garbage.
local DANGER_ROWS = 3

---For each stance: what a combo is worth, relative to its worth in training, and more weights, in frames of `classic`.
---@type table<pillbox.Stance, { attack: number, weights: pillbox.Weights }>
stance.ALL = {
  level = { attack = 1, weights = {} },
  race = { attack = 0.5, weights = {} },
  attack = { attack = 1.5, weights = {} },
  dig = { attack = 0.7, weights = { high = -15, top_row = -60 } },
}

---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return boolean
local function is_in_danger(game, bottle)
  local heights, neck = bottle:heights(), game.rules.spawn_x
  return math.max(heights[neck], heights[neck + 1]) > bottle.height - DANGER_ROWS
end

---@param game pillbox.Game
---@param bottle pillbox.Bottle the bot's own
---@return pillbox.Stance
---@return boolean has_room false if a combo would send nothing now
function stance.choose(game, bottle)
  local target = garbage.target(game)
  if not target then
    return "race", false
  end
  local own, theirs = bottle.viruses, target.bottle.viruses
  local has_room = #target.garbage < garbage.MAX_QUEUED
  if is_in_danger(game, bottle) then
    return "dig", has_room
  elseif own <= ENDGAME and own <= theirs then
    return "race", has_room
  elseif is_in_danger(target, target.bottle) or theirs <= ENDGAME and not target:hidden() then
    return "attack", has_room
  end
  return "level", has_room
end

return stance
