-- Walls and stones, the match rules, and garbage of several rows.

local function start(mode, bottle)
  mode.rules = mode.rules or {}
  mode.rules.width = 4
  return pillbox.start { mode = mode, bottle = bottle }
end

local function resolved(mode, bottle)
  local game = start(mode, bottle)
  game:resolve()
  game:wait()
  return game
end

scenario("a stone falls and a wall does not, and neither matches or counts as a virus", function()
  local game = resolved({}, "#o #o #o #o\n.. .. .. ..\n## ## ## ##\n.. .. .. ..")
  expect(game.bottle, "#o #o #o #o\n## ## ## ##\n.. .. .. ..")
  expect({ game.bottle.viruses, #game:events("match"), game.bottle:cells()[1].color }, { 0, 0, "#" })
end)

scenario("a wall is not popped, shifted or twisted, and a stone is no half of a pair", function()
  local game = start({}, "Ro #o ## ..")
  expect({ game.bottle:twist(2, 15), game.bottle:shift(1, 0) }, { false, 1 })
  expect(game.bottle, ".. Ro ## ..")
  game.bottle:set(1, 16, "#o")
  game.bottle:set(2, 16, "R>")
  expect(game.bottle, "#o Ro ## ..")
  expect({ game:pop(3, 16), game:pop(1, 16) }, { false, true })
end)

local STAIRS = "Ro .. .. ..\nYo Ro .. ..\nYo Yo Ro .."

scenario("each match rule takes its own cells, in play and in a copy", function()
  for match, left in pairs {
    lines = STAIRS,
    none = STAIRS,
    diagonals = "Yo .. .. ..\nYo Yo .. ..",
    groups = "Ro Ro Ro ..",
  } do
    local game = start({ rules = { match = match, run = 3 } }, STAIRS)
    local _, outcome = game.bottle:copy():after { x = 4, y = 16, shape = "#o" }
    game:resolve()
    game:wait()
    expect(game.bottle, match == "groups" and "" or left, match)
    expect(outcome.chain, #game:events("match"), match)
  end
end)

scenario("the match rule may change in play, and is listed only when it is not standard", function()
  local function listed(game)
    local names = {}
    for name, value in pairs(game.rules) do
      names[name] = value
    end
    return { names.match, names.lock_delay, names.width }
  end
  local game = start({ rules = { run = 3 } }, STAIRS)
  expect(listed(game), { nil, nil, 4 })
  game.rules.match = "diagonals"
  game:resolve()
  game:wait()
  expect({ listed(game), game:events("match")[1].runs[1].dir }, { { "diagonals", nil, 4 }, "diagonal" })
  expect_error(function()
    game.rules.match = "blobs"
  end, '"groups"')
end)

scenario("without cascade nothing falls", function()
  expect(resolved({ rules = { cascade = false } }, "Yo .. .. ..\nRo Ro Ro Ro").bottle, "Yo .. .. ..\n.. .. .. ..")
end)

scenario("what find_matches returns is an ordinary wave, without walls and empty cells", function()
  local given = {}
  local game = resolved({
    find_matches = function(_, runs)
      given[#given + 1] = #runs
      return { { cells = { { x = 1, y = 16 }, { x = 2, y = 16 }, { x = 1, y = 1 } } } }
    end,
  }, "Yo .. .. ..\nB* ## .. R*")
  local waves = game:events("match")
  expect({ #waves, waves[1].viruses, #waves[1].cells, waves[2].chain }, { 2, 1, 1, 2 })
  expect({ game.bottle, given }, { ".. ## .. R*", { 0, 0, 0 } })
end)

scenario("find_matches may refuse a native run, and its faults name it", function()
  local function keep_vertical(_, runs)
    return runs[1] and runs[1].dir == "v" and runs or {}
  end
  expect(resolved({ find_matches = keep_vertical }, "Ro Ro Ro Ro").bottle, "Ro Ro Ro Ro")
  expect(resolved({ find_matches = keep_vertical }, ("Ro .. .. ..\n"):rep(4)).bottle, "")
  expect_error(function()
    resolved({
      find_matches = function()
        return { { cells = { { x = 9, y = 1 } } } }
      end,
    }, "")
  end, "x must be a whole number from 1 to 4")
end)

scenario("a spared cell stays, and a spared last virus is no win", function()
  local game = resolved({
    on_match = function(game)
      game.state.spared = { game:spare(1, 16), game:spare(1, 16), game:spare(1, 1) }
    end,
  }, "R* Ro Ro Ro")
  expect({ game.bottle, game.status, game.state.spared }, { "R* .. .. ..", "playing", { true, false, false } })
  expect(game:events("settle")[1].viruses, 0)
end)

scenario("garbage falls so many rows at a time, and the rest waits", function()
  local game = start({ rules = { garbage_rows = 2, run = 8 } }, "")
  game.garbage = "RYRY####B"
  game.capsule = nil
  game:resolve()
  while #game:events("garbage") == 0 do
    game:wait(1)
  end
  expect({ game.bottle:get(1, 1), game.bottle:get(1, 2), game.garbage }, { "#o", "Ro", "B" })
  game:wait()
  expect({ #game.bottle:cells(), game.garbage }, { 9, "" })
end)
