-- The mode's tests. Run them with `pillbox test` and this file's name.

-- `explore` plays many games, and calls `check` after every frame. If `check` or a hook raises an error, it prints a
-- short scenario that shows the error. Paste that scenario into this file to keep it.
local score = 0
explore("the score never falls", {
  start = { mode = "./NAME.lua" },
  -- `true` varies every option. A list, such as { "level" }, varies only those.
  vary = true,
  check = function(game)
    assert(game.score >= score, "the score fell")
    score = game.score
  end,
})
