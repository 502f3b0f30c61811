-- Keeps one of each kind of progress as the manual shows: a largest, a smallest, two counts and a latest.
-- Keys 1 and 3 win with that many stars, 2 takes a step and 4 loses.
return {
  name = "Quest",
  extends = "default",
  rules = { gravity = 0, ready_delay = 0 },
  actions = { one = "1", step = "2", three = "3", lose = "4" },
  stages = function(saved)
    return { { name = "First", stars = saved.stars }, { name = "Second", locked = not saved.stars } }
  end,
  setup = function(game)
    game:super()
    game.saved.counts = game.saved.counts or {}
    -- A table that the script holds on to must stay the stored one.
    game.state.counts = game.saved.counts
  end,
  on_action = function(game, name)
    local saved, counts = game.saved, game.state.counts
    if name == "step" then
      counts.steps = (counts.steps or 0) + 1
      game.state.steps = (game.state.steps or 0) + 1
      game:share(tostring(game.state.steps))
      -- The score is in the hash, so a replay verifies only if it has the table that the game had.
      game.score = game.score + 100 + (saved.stars or 0)
    elseif name == "lose" then
      game:lose()
    else
      saved.stars = math.max(saved.stars or 0, name == "three" and 3 or 1)
      saved.fastest = math.min(saved.fastest or game.frame, game.frame)
      saved.latest = game.frame
      counts.wins = (counts.wins or 0) + 1
      game:win()
    end
  end,
}
