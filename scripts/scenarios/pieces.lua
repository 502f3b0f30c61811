-- Pieces of one to six cells, lock delay, and a capsule shown as a figure.

local ELBOW = { shape = "R^ ..\nRv Bo" }

local function start(mode, bottle, ...)
  return pillbox.start { mode = mode, bottle = bottle, capsules = { ... } }
end

scenario("a piece rotates on its bottom left, and reads back as it stands", function()
  local game = start({}, "", ELBOW)
  expect(game.capsule, { x = 4, y = 0, shape = "R^ ..\nRv Bo", turns = "rotate", facing = 0 })
  game:press("down", "cw")
  expect(game.capsule, { x = 4, y = 1, shape = "R< R>\nBo ..", turns = "rotate", facing = 1 })
  game:press("ccw", "ccw")
  expect({ game.capsule.shape, game.capsule.facing }, { ".. Bo\nR< R>", 3 })
end)

scenario("a piece cycles its colours and tags, or does not turn", function()
  local game = start(
    {},
    "",
    { shape = "Ro\nYo\nBo", turns = "cycle", tags = { 1 } },
    { shape = "Ro Yo", turns = "none" }
  )
  game:press("down", "cw")
  expect({ game.capsule.shape, game.capsule.tags }, { "Bo\nRo\nYo", { 0, 1, 0 } })
  game:drop()
  game:press("down", "cw")
  expect({ game.capsule.shape, game:events("turn")[2].ok }, { "Ro Yo", false })
end)

scenario("a piece's pairs stay joined, and its lone halves fall before the search", function()
  local game = start({}, ".. .. .. Y* .. .. .. ..\n.. B* B* B* .. .. .. ..", { shape = "R< R> ..\n.. Bo #o" })
  local placement = { x = 4, y = 15, shape = game.capsule.shape }
  local after, outcome = game.bottle:after(placement)
  game:drop()
  expect(game.bottle, ".. .. .. R< R> .. .. ..\n.. .. .. Y* .. .. .. ..\n.. .. .. .. .. #o .. ..")
  expect({ after, outcome.viruses }, { game.bottle, 3 })
end)

scenario("what is above the top row is cut off", function()
  local bottle = pillbox.bottle("", { width = 4, height = 4, cascade = false })
  expect(bottle:after { x = 1, y = 1, shape = ELBOW.shape }, "Ro Bo .. ..\n........\n........\n........")
end)

scenario("the kick is asked about a piece's facing, and only once a piece has come", function()
  local facings = 0
  local game = start({
    kick = function(turn)
      facings = facings + (turn.facing and 1 or 0)
      return { turn.facing == 1 and { 1, 2 } or { 0, 0 } }
    end,
  }, "")
  expect(facings, 0)
  game.capsule = { shape = ELBOW.shape, x = 2, y = 5 }
  game:press("cw", "cw")
  expect({ game.capsule.x, game.capsule.y, game:events("turn")[1].facing }, { 3, 7, 1 })
end)

scenario("a piece that looks the same from two sides is offered once", function()
  local game = start({}, "", { shape = "Ro Ro Ro" })
  expect({ #game:placements(), #game:placements(game.bottle, game.capsule) }, { 6 + 8, 6 + 8 })
  expect(#game:look_ahead { steps = -1 }, 14)
end)

scenario("a wide piece appears as far right as it fits", function()
  expect(start({ rules = { width = 4 } }, "", { shape = "Ro Ro Yo Yo" }).capsule.x, 1)
end)

scenario("a bad piece is refused with the reason", function()
  local game = start({}, "")
  for text, piece in pairs {
    ["row 1, column 2"] = { shape = "Ro R<" },
    ["allows only YRB"] = { shape = "Go" },
    ["rotate"] = { shape = "Ro", turns = "rotat" },
    ["facing"] = { shape = "Ro", facing = 4 },
    ["'colors'"] = { shape = "Ro", colors = "RR" },
    ["from 1 to 6"] = { shape = "Ro Ro Ro", x = 7 },
    ["'shape'"] = { shap = "Ro" },
  } do
    expect_error(function()
      game.capsule = piece
    end, text)
  end
end)

scenario("a pair has none of a piece's fields", function()
  local capsule = start({}, "").capsule
  expect({ capsule.shape, capsule.turns, capsule.facing, capsule.turn }, {})
end)

scenario("a capsule or a piece can be a figure", function()
  local game = start({}, "")
  game:show("Hold", ELBOW)
  game:show("Word", "RY")
  expect({ game.figures.Hold.shape, game.figures.Word }, { ELBOW.shape, "RY" })
end)

local function resting(rules)
  local game = start({ rules = rules }, "", { colors = "RY", y = 16 })
  game.rules.gravity = 1
  return game
end

local function lock_frame(game)
  game:wait(100)
  return game:events("lock")[1].frame
end

scenario("a capsule rests for the lock delay, unless the player drops it", function()
  expect(lock_frame(resting {}), 1)
  expect(lock_frame(resting { lock_delay = 20 }), 21)
  local game = resting { lock_delay = 20 }
  game:wait(4)
  game:press("down")
  expect(lock_frame(game), 5)
end)

scenario("only so many moves start the lock delay afresh", function()
  local game = resting { lock_delay = 20, lock_resets = 2 }
  game:wait(4)
  game:press("left", "cw", "left", "left")
  expect(lock_frame(game), 7 + 20)
end)

scenario("a capsule that slides off its ledge falls on, and rests again", function()
  local game = start({ rules = { lock_delay = 20, gravity = 1 } }, ".. .. .. B* .. .. .. ..", { colors = "RY", y = 15 })
  game:wait(10)
  game:press("right")
  expect({ lock_frame(game), game:events("lock")[1].y }, { 12 + 20, 16 })
end)

scenario("a mode sees which buttons are down, and locks the capsule where it is", function()
  local game = start({
    actions = { fix = "F" },
    on_action = function(game)
      game.state.seen = { game:held("fix"), game:held("left"), game:held("right"), game:lock() }
    end,
  }, "", "RY")
  game:press("fix")
  expect(game.state.seen, { true, false, false, false })
  game:press("down", { "fix", "left" })
  expect(game.state.seen, { true, true, false, true })
  expect({ game.bottle:get(4, 1), game:events("lock")[1].y }, { "R<", 1 })
end)
