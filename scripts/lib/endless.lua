-- Shared by the endless modes, `clusters` and `prisms`. They have no viruses, speed up over time, and reward chains.

local levels = require("lib.levels")
local private = require("lib.private")

local endless = {}

---@type fun(game: pillbox.Game): { cleared: integer, longest: integer }
local stats_of = private(function()
  return { cleared = 0, longest = 0 }
end)

---Returns the letter of a random colour.
---@param game pillbox.Game
---@return string
function endless.color(game)
  local number = math.random(game.rules.colors)
  return ("YRBGPW"):sub(number, number)
end

---Shows the speed, the number of cells cleared and the longest chain.
---@param game pillbox.Game
function endless.show(game)
  game:show("Speed", levels.progress(game).speed:upper())
  game:show("Cleared", stats_of(game).cleared)
  game:show("Best chain", stats_of(game).longest)
end

---For `on_match`: each cell scores 10 times the square of the wave's number in the chain.
---@param game pillbox.Game
---@param match pillbox.Match
function endless.score(game, match)
  local stats = stats_of(game)
  stats.cleared, stats.longest = stats.cleared + #match.cells, math.max(stats.longest, match.chain)
  game.score = game.score + 10 * #match.cells * match.chain * match.chain
  endless.show(game)
end

return endless
