-- The marathon mode: rows of viruses rise.

local CORNER = "B* .. .. .. .. .. .. .."

-- At the last level, a row rises every three capsules.
local function start(options)
  return pillbox.start { mode = "marathon", options = options or { level = 9 } }
end

-- Drops capsules, each into a bottle that has only a virus in its corner.
local function pass(game, capsules)
  for _ = 1, capsules do
    game.bottle = CORNER
    game:drop()
  end
end

scenario("it opens with three half-filled rows", function()
  local game = start {}
  expect({ game.bottle.viruses, game.bottle:cells()[1].y }, { 12, 14 })
  expect(game.figures, { Level = "0", Speed = "MED", Rows = "0/30", ["Rise in"] = "12" })
end)

scenario("a warning comes with the last capsule before a rise", function()
  local game = start()
  pass(game, 1)
  expect({ game:events("sound"), game.banner }, { {} })
  pass(game, 1)
  expect({ game.banner, game:events("sound")[1].name }, { "A row rises after this capsule", "alarm" })
  pass(game, 1)
  expect({ game.bottle.viruses, game.figures.Rows, game.figures["Rise in"], game.banner }, { 5, "1/30", "3" })
end)

scenario("a rise keeps pairs and tags whole", function()
  local game = start()
  pass(game, 2)
  game.bottle = "Y^ .. .. .. .. .. .. ..\nRv .. .. .. .. .. R< B>\nB* .. .. .. .. .. .. Y*"
  game.bottle:set(7, 15, "R<", 5)
  game:drop()
  local bottle = game.bottle
  expect({ bottle:get(1, 13), bottle:get(1, 14), bottle:get(1, 15) }, { "Y^", "Rv", "B*" })
  expect({ bottle:get(7, 14), bottle:get(8, 14), bottle:tag(7, 14) }, { "R<", "B>", 5 })
end)

scenario("a cell may rise into the top row, but not past it", function()
  for y, status in ipairs { "lost", "playing" } do
    local game = start()
    pass(game, 2)
    game.bottle:set(8, y, "R*")
    game:drop()
    expect({ game.status, game.banner }, { status, y == 1 and "Pushed over the top" or nil })
  end
end)

scenario("every fourth row brings the next ones a capsule sooner", function()
  local game = start {}
  pass(game, 4 * 12)
  expect({ game.figures.Level, game.figures["Rise in"], game.banner }, { "1", "11", "Level 1" })
end)

scenario("outlasting the rows wins, unless the game is endless", function()
  local game, endless = start { level = 9, rows = 2 }, start { level = 9, rows = 0 }
  pass(game, 5)
  expect(game.status, "playing")
  pass(game, 1)
  pass(endless, 3 * 31)
  expect({ game.status, endless.status, endless.figures.Rows }, { "won", "playing", "31" })
end)

scenario("removing every virus earns a bonus and fresh rows", function()
  local game = pillbox.start { mode = "marathon", bottle = ".. R* R* .. .. .. .. ..", capsules = { "RR" } }
  game:drop()
  expect({ game.status, game.score, game.bottle.viruses, game.figures["Rise in"] }, { "playing", 5600, 12, "12" })
end)

scenario("rows rise under a child's setup, in a bottle of its size", function()
  local mode = { extends = "marathon", rules = { width = 10 }, setup = function() end }
  local game = pillbox.start { mode = mode, options = { level = 9 }, capsules = { "RY", "BR", "YB" } }
  for _ = 1, 3 do
    game:drop()
  end
  expect({ game.bottle.viruses, game.state }, { 5, {} })
end)
