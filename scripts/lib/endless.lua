-- What games of falling gems share: they have no viruses, quicken as they go, and score by the chain.

local levels = require("lib.levels")
local private = require("lib.private")

local endless = {}

---@type fun(game: pillbox.Game): { cleared: integer, longest: integer }
local tally_of = private(function()
  return { cleared = 0, longest = 0 }
end)

---A random colour's letter.
---@param game pillbox.Game
---@return string
function endless.color(game)
  local number = math.random(game.rules.colors)
  return ("YRBGPW"):sub(number, number)
end

---Shows how the game stands.
---@param game pillbox.Game
function endless.show(game)
  game:show("Speed", levels.progress(game).speed:upper())
  game:show("Cleared", tally_of(game).cleared)
  game:show("Best chain", tally_of(game).longest)
end

---For `on_match`: a cell is worth 10, times the square of its wave's number.
---@param game pillbox.Game
---@param match pillbox.Match
function endless.score(game, match)
  local tally = tally_of(game)
  tally.cleared, tally.longest = tally.cleared + #match.cells, math.max(tally.longest, match.chain)
  game.score = game.score + 10 * #match.cells * match.chain * match.chain
  endless.show(game)
end

return endless
