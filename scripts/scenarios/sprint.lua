-- The sprint mode: one bottle against the clock.

local LAST_TWO = ".. R* R* .. .. .. .. .."

scenario("the clock runs from the first frame, and ranks the game", function()
  local game = pillbox.start { mode = "sprint" }
  expect({ game.figures.Time, game.figures.Left, game.bottle.viruses }, { "0:00.0", "3:00.0", 20 })
  game:wait(90)
  expect({ game.figures.Time, game.figures.Left, game.rules.rank_by_time }, { "0:01.5", "2:58.5", true })
end)

scenario("clearing the bottle wins, and says how long it took", function()
  local game = pillbox.start { mode = "sprint", bottle = LAST_TWO, capsules = { "RR" } }
  game:wait(120)
  game:press("hard_drop")
  game:wait()
  expect({ game.status, game.banner, game.figures.Time }, { "won", "Cleared in 0:02.0", "0:02.0" })
end)

scenario("the last ten seconds are counted down, and then the game is lost", function()
  local game = pillbox.start { mode = "sprint", options = { limit = 12 } }
  game:wait(12 * 60 - 1)
  expect({ game.status, game.banner, #game:events("sound") }, { "playing", "1...", 10 })
  game:wait(1)
  expect({ game.status, game.banner, game.figures.Left }, { "lost", "Time is up", "0:00.0" })
end)

scenario("with no limit the clock only counts up", function()
  local game = pillbox.start { mode = "sprint", options = { limit = 0 } }
  game.rules.gravity = 0
  game:wait(200 * 60)
  expect({ game.status, game.figures.Time, game.figures.Left }, { "playing", "3:20.0" })
end)

scenario("the clock runs on through several levels", function()
  local game = pillbox.start { mode = "sprint", options = { levels = 2 }, bottle = LAST_TWO, capsules = { "RR" } }
  game:drop()
  expect({ game.status, game.figures.Level, game.figures.Time }, { "playing", "5", "0:02.3" })
end)

scenario("a child with its own setup is timed too", function()
  local game = pillbox.start { mode = { extends = "sprint", setup = function() end }, options = { limit = 1 } }
  game:wait(60)
  expect({ game.status, game.state }, { "lost", {} })
end)
