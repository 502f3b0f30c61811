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

---Starts on a grid of `side` by `side` that these twists have mixed.
local function variant(options, side, twists)
  local tiles = pillbox.tiles(side, side)
  if options.upright then
    tiles:orient()
  end
  for _, twist in ipairs(twists) do
    tiles:twist(twist[1], twist[2], twist[3], options.block)
  end
  return pillbox.start { mode = "twist", options = options, tiles = tiles }
end

scenario("on_click is told which way: by the click, or by the button at the cursor", function()
  local spins = {}
  local function on_click(_, _, _, spin)
    table.insert(spins, spin)
  end
  local game = pillbox.start { mode = { extends = "twist", on_click = on_click } }
  game:click(1, 1)
  game:click(1, 1, "cw")
  game:press("ccw", "cw", "hard_drop")
  expect(spins, { "ccw", "cw", "ccw", "cw", "ccw" })
  assert(not pcall(game.click, game, 1, 1, "left"))
end)

scenario("a clockwise click turns counter-clockwise too, unless both ways are allowed", function()
  for both_ways, list in pairs { [false] = { 2, 4, 6, 1, 3, 5 }, [true] = { 3, 1, 6, 4, 2, 5 } } do
    local tiles = pillbox.tiles(3, 2, { 1, 2, 6, 3, 4, 5 })
    local clicked, pressed =
      pillbox.start { mode = "twist", options = { both_ways = both_ways }, tiles = tiles },
      pillbox.start { mode = "twist", options = { both_ways = both_ways }, tiles = tiles }
    clicked:click(1, 1, "cw")
    pressed:press("cw")
    expect({ clicked.tiles, pressed.tiles }, { list, list })
  end
end)

scenario("with both ways there is no par, and hints and the solver still win", function()
  local game = pillbox.start { mode = "twist", options = { both_ways = true } }
  expect(game.figures.Par, nil)
  follow_hints(game)
  expect(game.status, "won")
  game = pillbox.start { mode = "twist", options = { both_ways = true } }
  game:play("solver")
  expect({ game.status, game.banner }, { "won", game.figures.Moves .. " moves" })
end)

scenario("a larger block turns whole, and only where all of it is in the grid", function()
  local game = variant({ block = 3 }, 4, { { 2, 1, "cw" } })
  expect(game.tiles, { 1, 10, 6, 2, 5, 11, 7, 3, 9, 12, 8, 4, 13, 14, 15, 16 })
  game:click(3, 1)
  game:click(1, 3)
  expect(game.figures.Moves, "0")
  game:press("up", "up", "right", "right", "right", "hard_drop")
  expect({ game.status, game.banner }, { "won", "1 move" })
end)

scenario("a grid grows to fit its block", function()
  local tiles = pillbox.start({ mode = "twist", options = { block = 4, width = 6 } }).tiles
  expect({ tiles.width, tiles.height }, { 6, 4 })
end)

scenario("tiles that must end upright turn with their block, and undo turns them back", function()
  local game = variant({ upright = true, both_ways = true }, 3, { { 1, 1, "ccw" } })
  expect(tostring(game.tiles), "2< 5< 3^\n1< 4< 6^\n7^ 8^ 9^")
  game:click(2, 2, "cw")
  expect(game.tiles:facings(), { 3, 3, 0, 3, 1, 0, 0, 1, 1 })
  game:press("undo")
  game:click(1, 1, "cw")
  expect(game.status, "won")
end)

scenario("tiles in order do not win while one is turned", function()
  local game = variant({ upright = true }, 3, { { 1, 1, "cw" } })
  game.tiles:orient { 1, 1, 0, 1, 1, 0, 0, 0, 2 }
  game:click(1, 1)
  expect({ game.tiles, game.status }, { { 1, 2, 3, 4, 5, 6, 7, 8, 9 }, "playing" })
end)

scenario("facings go with a swap, count in equality and the hash, and are refused if wrong", function()
  local plain = pillbox.start { mode = "twist", tiles = pillbox.tiles(2, 2, { 2, 1, 3, 4 }) }
  local before, hashes = plain.tiles:copy(), { [plain:hash()] = true }
  expect(plain.tiles:facings(), nil)
  for _, facings in ipairs { { 0, 0, 0, 0 }, { 1, 0, 0, 0 } } do
    plain.tiles:orient(facings)
    expect({ hashes[plain:hash()], plain.tiles == before }, { nil, false })
    hashes[plain:hash()] = true
  end
  plain.tiles:swap(1, 1, 2, 2)
  expect(plain.tiles:facings(), { 0, 0, 0, 1 })
  plain.tiles = { 4, 3, 2, 1 }
  expect(plain.tiles:facings(), { 0, 0, 0, 0 })
  for reason, call in pairs {
    ["needs 4 facings"] = { before.orient, before, { 0 } },
    ["a facing must be"] = { before.orient, before, { 0, 0, 0, 4 } },
    ["size must be a whole number from 2 to 4"] = { before.twist, before, 1, 1, "cw", 5 },
  } do
    assert(tostring(select(2, pcall(table.unpack(call)))):find(reason), reason)
  end
end)

scenario("where the solver does not apply there is no par or hint, and its bot says why", function()
  for reason, options in pairs { ["2 by 2"] = { block = 3 }, upright = { upright = true } } do
    local game = pillbox.start { mode = "twist", options = options }
    game:press("hint")
    expect({ game.figures.Par, game.hint, game.assisted }, { nil, nil, false })
    assert(tostring(select(2, pcall(game.play, game, "solver"))):find(reason), reason)
  end
end)

scenario("under any options, a scramble is unsolved and can be solved", function()
  ---Every grid that counter-clockwise twists put in order.
  local function solvable(width, height, block, upright)
    local queue = { pillbox.tiles(width, height) }
    if upright then
      queue[1]:orient()
    end
    local found = { [tostring(queue[1])] = true }
    for _, tiles in ipairs(queue) do
      for x = 1, width - block + 1 do
        local next = tiles:copy()
        next:twist(x, 1, "cw", block)
        queue[#queue + 1] = not found[tostring(next)] and next or nil
        found[tostring(next)] = true
      end
    end
    return found
  end
  for _, case in ipairs { { 3, 2, 2, true }, { 3, 3, 3, false }, { 3, 3, 3, true }, { 4, 4, 4, true } } do
    local found = solvable(table.unpack(case))
    for seed = 1, 10 do
      local options = { width = case[1], height = case[2], block = case[3], upright = case[4] }
      local tiles = pillbox.start({ mode = "twist", seed = seed, options = options }).tiles
      expect({ tiles.solved, found[tostring(tiles)] }, { false, true })
    end
  end
end)
