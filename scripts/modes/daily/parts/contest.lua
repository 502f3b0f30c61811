-- The rules that a challenge adds to its parent modes. `tests/daily/make_pool.lua` uses them too, so that its bots play
-- exactly the same game as the players.

local private = require("lib.private")

local contest = {}

---@type fun(game: pillbox.Game): { seeded: boolean }
local state_of = private(function()
  return { seeded = false }
end)

---For `setup`, before the parent modes run: replaces the game's seed with the challenge's.
---@param game pillbox.Game
---@param seed integer
function contest.deal(game, seed)
  -- Reseed only once, or each later bottle would repeat the first bottle's random numbers.
  if not state_of(game).seeded then
    state_of(game).seeded = true
    game:reseed(seed)
  end
end

---For `on_settle`: wins an endless mode when the score reaches the challenge's goal.
---@param game pillbox.Game
---@param kind pillbox.DailyKind
function contest.judge(game, kind)
  if kind.points and game.score >= kind.points then
    game:win()
  end
end

return contest
