-- The prisms mode: columns of three whose colours cycle, and lines in every direction.

local function start(bottle)
  local capsules = { { shape = "Ro\nYo\nBo", turns = "cycle" } }
  return pillbox.start { mode = "prisms", bottle = bottle, capsules = capsules }
end

scenario("it deals upright threes that cycle", function()
  local game = pillbox.start { mode = "prisms" }
  expect({ game.capsule.turns, (game.next[1].shape:gsub("%u", "X")) }, { "cycle", "Xo\nXo\nXo" })
end)

scenario("the turn buttons cycle the colours down and up", function()
  local game = start("")
  game:press("down", "cw")
  expect(game.capsule.shape, "Bo\nRo\nYo")
  game:press("ccw", "ccw")
  expect(game.capsule.shape, "Yo\nBo\nRo")
end)

scenario("a slant goes, and what falls after it scores four times as much", function()
  local game = start("Go Ro .. .. .. ..\nRo Po .. Go Go ..")
  game:drop()
  expect({ game.bottle, game.score }, { ".. .. Yo .. .. ..\nGo Po Bo Go Go ..", 30 })
  game = start("Bo Ro .. .. .. ..\nRo Bo .. .. .. ..")
  game:drop()
  expect({ game.bottle, game.score, game.figures.Cleared }, { ".. .. Yo .. .. ..", 30 + 120, "6" })
end)
