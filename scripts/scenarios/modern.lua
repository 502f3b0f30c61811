-- The modern mix-in: hold, lock delay and three previews.

local function start()
  return pillbox.start { mode = "modern", bottle = "B* .. .. .. .. .. .. ..", capsules = { "RY", "BB", "YY", "RR" } }
end

scenario("hold keeps the capsule as it appeared, and works once until the next lock", function()
  local game = start()
  game:press("down", "cw", "left", "hold")
  expect({ game.capsule.colors, game.figures.Hold.colors, game.figures.Hold.dir }, { "BB", "RY", "h" })
  game:press("hold")
  expect(game.capsule.colors, "BB")
  game:drop()
  game:press("hold")
  expect(game.capsule, { x = 4, y = 0, dir = "h", colors = "RY" })
  expect({ game.figures.Hold.colors, game.next[1].colors }, { "YY", "RR" })
end)

scenario("a new level empties the slot", function()
  local game = start()
  game:press("hold")
  game:restart()
  game:wait()
  expect(game.figures.Hold, "-")
end)

scenario("it mixes into games of pieces, and keeps tags", function()
  for _, mode in ipairs { "clusters", "prisms", "elbows", "bombs" } do
    local piece = { shape = "Ro Yo", turns = "cycle", tags = { 0, 1 } }
    local game = pillbox.start { mode = mode, with = { "modern" }, capsules = { piece } }
    game:press("hold")
    game:drop()
    game:press("hold")
    expect(
      { game.capsule.shape, game.capsule.turns, game.capsule.tags },
      { piece.shape, piece.turns, piece.tags },
      mode
    )
    expect({ game.rules.preview, game.rules.lock_delay }, { 3, 30 }, mode)
  end
end)
