-- What a challenge adds to the modes beneath it. The pool's maker uses it too, so its bots play the very same game.

local private = require("lib.private")

local contest = {}

---@type fun(game: pillbox.Game): { seeded: boolean }
local dealing = private(function()
  return { seeded = false }
end)

---For `setup`, before the modes beneath: puts the challenge's seed in place of the game's.
---@param game pillbox.Game
---@param seed integer
function contest.deal(game, seed)
  -- A later bottle goes on from the seed, and would otherwise repeat the first one's numbers.
  if not dealing(game).seeded then
    dealing(game).seeded = true
    game:reseed(seed)
  end
end

---For `on_settle`: ends an endless mode at the challenge's score.
---@param game pillbox.Game
---@param kind pillbox.DailyKind
function contest.judge(game, kind)
  if kind.points and game.score >= kind.points then
    game:win()
  end
end

return contest
