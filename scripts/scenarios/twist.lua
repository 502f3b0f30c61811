-- The twist puzzle, its solver and its bot.

local function start(width, height, list)
  return pillbox.start { mode = "twist", tiles = pillbox.tiles(width, height, list) }
end

local function follow_hints(game)
  for _ = 1, 1000 do
    if game.status ~= "playing" then
      return
    end
    game:press("hint")
    game:click(game.hint.x, game.hint.y)
  end
end

scenario("a click turns a block counter-clockwise, and costs a move", function()
  local game = start(3, 2, { 1, 2, 6, 3, 4, 5 })
  game:click(1, 1)
  expect(game.tiles:list(), { 2, 4, 6, 1, 3, 5 })
  expect(game.figures.Moves, "1")
end)

scenario("a click in the last column or the bottom row does nothing", function()
  local game = pillbox.start { mode = "twist" }
  local before = game.tiles:list()
  game:click(3, 1)
  game:click(1, 3)
  expect({ game.tiles:list(), game.figures.Moves }, { before, "0" })
end)

scenario("the cursor twists too, and order wins", function()
  local game = start(3, 3, { 1, 2, 3, 4, 8, 5, 7, 9, 6 })
  expect(game.figures.Par, "1")
  game:press("right", "down", "hard_drop")
  expect({ game.status, game.banner, game.assisted }, { "won", "1 move: perfect!", false })
end)

scenario("undo, redo and restart walk through the moves, and a new move drops the undone ones", function()
  local game = pillbox.start { mode = "twist" }
  local grids = { [0] = game.tiles:list() }
  for move = 1, 3 do
    game:click(move % 2 + 1, 1)
    grids[move] = game.tiles:list()
  end
  for _, step in ipairs { { "redo", 3 }, { "undo", 2 }, { "restart", 0 }, { "undo", 0 }, { "redo", 1 } } do
    game:press(step[1])
    expect({ game.tiles:list(), game.figures.Moves }, { grids[step[2]], tostring(step[2]) })
  end
  game:click(1, 2)
  local latest = game.tiles:list()
  game:press("redo", "redo")
  expect({ game.tiles:list(), game.figures.Moves }, { latest, "2" })
end)

scenario("at every size, scrambles are unsolved and can be solved, and par shows only where it is exact", function()
  for width = 2, 8 do
    for height = 2, 8 do
      for seed = 1, width * height <= 6 and 40 or 4 do
        local game = pillbox.start { mode = "twist", seed = seed, options = { width = width, height = height } }
        local twists = assert(game.tiles:solve())
        expect(game.tiles.solved, false)
        expect(game.figures.Par, width * height <= 9 and tostring(#twists) or nil)
      end
    end
  end
end)

scenario("hints alone solve every size, and the game sets no record", function()
  for width = 2, 8 do
    for height = 2, 8 do
      local game = pillbox.start { mode = "twist", options = { width = width, height = height } }
      follow_hints(game)
      expect({ game.status, game.assisted }, { "won", true })
    end
  end
end)

scenario("a grid of another size takes the scramble's place", function()
  local list = { 8, 7, 6, 5, 4, 3, 2, 1 }
  local game = start(2, 4, list)
  game:click(1, 3)
  game:press("restart")
  expect(game.tiles:list(), list)
  follow_hints(game)
  expect({ game.status, game.figures.Moves }, { "won", game.figures.Par })
end)

scenario("a grid that cannot be solved has no par, and the hint says why", function()
  local game = start(3, 2, { 2, 1, 3, 4, 5, 6 })
  local twists, reason = game.tiles:solve()
  game:press("hint")
  expect({ twists, game.figures.Par, game.hint }, {})
  expect({ game.banner, game.assisted }, { reason, false })
  assert(reason:find("cannot be solved"))
end)

scenario("the solver bot wins in par, and wins the largest grid", function()
  local game = pillbox.start { mode = "twist" }
  game:play("solver")
  expect({ game.status, game.figures.Moves }, { "won", game.figures.Par })
  game = pillbox.start { mode = "twist", options = { width = 8, height = 8 } }
  game:play("solver")
  expect(game.status, "won")
end)

scenario("a hook has room to solve the largest grid hundreds of times", function()
  local function on_frame(game)
    for _ = 1, 400 do
      game.tiles:solve()
    end
  end
  local game = pillbox.start { mode = { extends = "twist", options = { width = 8, height = 8 }, on_frame = on_frame } }
  game:wait(1)
  expect(game.status, "playing")
end)
