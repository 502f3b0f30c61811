-- What a mode can count on: hooks, flow, inheritance and edits.

local default = require("modes.default")

local LAST_TWO = ".. R* R* .. .. .. .. .."
local CORNER = "B* .. .. .. .. .. .. .."

local function start(mode, bottle, capsules)
  return pillbox.start { mode = mode, bottle = bottle or CORNER, capsules = capsules }
end

scenario("hooks come in order", function()
  local mode, calls = {}, {}
  for _, name in ipairs { "setup", "on_capsule", "on_turn", "on_lock", "on_match", "on_settle", "on_clear" } do
    mode[name] = function()
      calls[#calls + 1] = name
    end
  end
  local game = start(mode, "B* R* R* .. .. .. .. ..", { "RR", "BB" })
  game:press("down", "cw", "cw")
  game:drop()
  game.bottle = ".. B* B* .. .. .. .. .."
  game:drop()
  local expected = "setup on_capsule on_turn on_turn on_lock on_match on_settle on_capsule on_lock on_match on_clear"
  expect(table.concat(calls, " "), expected)
  expect(game.status, "won")
end)

scenario("on_turn says whether the turn happened, and by which offset", function()
  local turns = {}
  local game = start {
    on_turn = function(_, turn)
      turns[#turns + 1] = turn
    end,
  }
  game:press("cw")
  game.capsule = { x = 8, y = 5, dir = "v", colors = "RY" }
  game:press("ccw")
  expect(turns, {
    { to = "v", spin = "cw", x = 4, y = 0, ok = false, dx = 0, dy = 0 },
    { to = "h", spin = "ccw", x = 8, y = 5, ok = true, dx = -1, dy = 0 },
  })
end)

scenario("a kick policy is asked once, and may be replaced in play", function()
  local asked = 0
  local game = start {
    kick = function()
      asked = asked + 1
      return {}
    end,
  }
  local at_start = asked
  game:press("down", "down", "cw")
  expect({ game.capsule.dir, asked }, { "h", at_start })
  game.kick = function(turn)
    return { { turn.rules.width - turn.x, -1 } }
  end
  game:press("cw")
  expect({ game.capsule.x, game.capsule.y, game.capsule.dir }, { 8, 1, "v" })
end)

scenario("spawn may choose the position, and nil idles until it deals again", function()
  local game = start {
    spawn = function(game)
      return game.frame == 0 and not game.next[1] and { colors = "RY", x = 1, y = 3, dir = "v" } or game.state.more
    end,
  }
  expect(game.capsule, { x = 1, y = 3, dir = "v", colors = "RY" })
  game:drop()
  expect({ game.phase, game.status, game.capsule }, { "idle", "playing" })
  game.state.more = "BB"
  game:wait(1)
  expect(game.capsule.colors, "BB")
end)

scenario("on_clear may add viruses, and the game goes on", function()
  local mode = {
    on_clear = function(game)
      game.bottle:set(8, 16, "Y*")
    end,
  }
  local game = start(mode, LAST_TWO, { "RR" })
  game:drop()
  expect({ game.status, game.phase, game.bottle.viruses }, { "playing", "control", 1 })
end)

scenario("a virus that a hook removes counts as cleared", function()
  for _, hook in ipairs { "on_lock", "on_match", "on_settle" } do
    local mode = {
      [hook] = function(game)
        game.bottle:set(1, 16, "..")
      end,
    }
    local game = start(mode, "B* Ro Ro .. .. .. .. ..", { "RR" })
    game:drop()
    expect(game.status, "won", hook)
  end
end)

scenario("a bottle with no virus is not won", function()
  local game = start({}, ".. Ro Ro .. .. .. .. ..", { "RR" })
  game:drop()
  expect(game.status, "playing")
end)

scenario("on_top_out may make room", function()
  local game = start {
    on_top_out = function(game)
      game.bottle:set(4, 1, "..")
    end,
  }
  game.bottle:set(4, 1, "R*")
  game:press("down", "down")
  expect({ game.status, game.capsule.y }, { "playing", 1 })
end)

scenario("resolve matches and drops while the capsule waits", function()
  local game = start({
    actions = { zap = "P" },
    on_action = function(game, name)
      game.state.action = name
      game.bottle = "Yo .. .. .. .. .. .. ..\nRo Ro Ro Ro .. .. .. B*"
      game:resolve()
    end,
  }, nil, { "RY" })
  game:press("down", "zap")
  game:wait()
  expect(game.bottle, "Yo .. .. .. .. .. .. B*")
  expect({ game.state.action, game.capsule.y, game.capsule.colors, game.capsules }, { "zap", 1, "RY", 1 })
end)

scenario("restart runs setup again, and keeps state and score", function()
  local game = pillbox.start {
    mode = {
      setup = function(game)
        game.state.setups = (game.state.setups or 0) + 1
        game.bottle:set(game.state.setups, 16, "R*")
      end,
    },
  }
  game.score = 5
  game:restart()
  expect(game.bottle, ".. R* .. .. .. .. .. ..")
  expect({ game.score, game.state, game.capsule.y }, { 5, { setups = 2 }, 0 })
end)

scenario("an ending takes effect when the hook returns", function()
  local game = start {
    on_lock = function(game)
      game:lose()
      game.state.inside = game.status
    end,
  }
  game:drop()
  expect({ game.state.inside, game.status }, { "playing", "lost" })
end)

scenario("the cursor and the hint are edited in place, as the capsule is", function()
  local game = pillbox.start { mode = { rules = { cursor = 1 } } }
  game.hint = { x = 1, y = 16, dir = "h", colors = "RY" }
  game.cursor.x, game.hint.x = 3, 5
  expect(game.cursor, { x = 3, y = 1 })
  expect(game.hint, { x = 5, y = 16, dir = "h", colors = "RY" })
  expect_error(function()
    game.cursor.y = 17
  end, "from 1 to 16")
end)

scenario("a halted game waits for what is due later", function()
  local game = start {}
  game:later(30, game.win)
  game:halt()
  game:wait(29)
  expect({ game.phase, game.capsule.y }, { "halted", 0 })
  game:wait(1)
  expect(game.status, "won")
end)

scenario("capsules and the queue can be edited in place", function()
  local game = start({}, nil, { "RY", "BB" })
  local before = game.capsule
  game.next[1].colors = "YY"
  table.insert(game.next, 1, { colors = "RB", tags = { 0, 3 } })
  game:drop()
  before.x = 1
  expect(game.capsule, { x = 4, y = 0, dir = "h", colors = "RB", tags = { 0, 3 } })
  expect(game.next[1].colors, "YY")
  game:drop()
  expect(game.bottle:tag(5, 15), 3)
end)

scenario("a capsule is lifted out of cells that an edit fills", function()
  local game = start {}
  game.capsule = { x = 4, y = 16, colors = "RY" }
  game.bottle:set(4, 16, "B*")
  game:wait(1)
  expect(game.capsule.y, 15)
end)

scenario("set splits and joins pairs", function()
  local bottle = pillbox.bottle("R< B> .. ..", { width = 4 })
  bottle:set(1, 16, "Y*")
  expect(bottle, "Y* Bo .. ..")
  bottle:set(3, 16, "G>")
  expect(bottle, "Y* B< G> ..")
  expect({ bottle:get(4, 16), bottle:get(5, 16) }, { ".." })
end)

scenario("shift keeps pairs and tags, and counts the cells that it pushes out", function()
  local bottle = pillbox.bottle("Y^ .. .. ..\nRv Bo R< B>", { width = 4, height = 4 })
  bottle:set(2, 4, "Bo", 7)
  expect(bottle:shift(0, -2), 0)
  expect(bottle, "Y^ .. .. ..\nRv Bo R< B>\n.. .. .. ..\n.. .. .. ..")
  expect(bottle:shift(1, -1), 2)
  expect(bottle, ".. Ro Bo Ro\n.. .. .. ..\n.. .. .. ..\n.. .. .. ..")
  expect(bottle:tag(3, 1), 7)
end)

scenario("tags count between bottles, and not against a picture", function()
  local tagged = pillbox.bottle(CORNER)
  tagged:set(1, 16, "B*", 2)
  expect(tagged, CORNER)
  expect_error(function()
    expect(tagged, pillbox.bottle(CORNER))
  end, "the tags differ")
end)

scenario("pop adds a cell to the wave, once", function()
  local mode = {
    on_match = function(game)
      game.state.answers = { game:pop(1, 16), game:pop(1, 16), game:pop(2, 16), game:pop(7, 16), game:pop(0, 99) }
      game.state.during = game.bottle:get(1, 16)
    end,
  }
  local game = start(mode, "B* R* R* .. .. .. .. Y*", { "RR" })
  game:drop()
  expect(game.state, { answers = { true, false, false, false, false }, during = "B*" })
  expect(game.bottle, ".. .. .. .. .. .. .. Y*")
  expect({ game:events("settle")[1].viruses, game:events("pop")[1].count }, { 3, 5 })
end)

scenario("pop with no wave removes the cell at once", function()
  local game = start({}, "B* R< Y> .. .. .. .. ..")
  expect(game:pop(2, 16), true)
  expect(game.bottle, "B* .. Yo .. .. .. .. ..")
  expect(game:events("pop")[1].count, 1)
end)

scenario("a badge needs a tag and a known sprite", function()
  local game = start {}
  expect_error(function()
    game:badge(0, "bomb")
  end, "from 1 to 15")
  expect_error(function()
    game:badge(1, "bombb")
  end, "bomb")
end)

scenario("a child merges rules, options and actions, and false removes one", function()
  local game = pillbox.start {
    mode = {
      extends = "default",
      rules = { width = 6, run = 3, ready_delay = false },
      options = { level = { default = 2 }, speed = false, bonus = 7 },
    },
  }
  expect({ game.rules.width, game.rules.spawn_x, game.rules.gravity, game.rules.ready_delay }, { 6, 3, 20, 0 })
  expect(game.options, { level = 2, levels = 0, bonus = 7 })
  expect(game.bottle.viruses, 12)
end)

scenario("the default's hooks work under a child's setup, and leave its state alone", function()
  local mode = {
    extends = "default",
    setup = function(game)
      game.bottle = "B* R* R* .. .. .. .. .."
    end,
    on_lock = function(game, capsule)
      default.on_lock(game, capsule)
    end,
  }
  local game = pillbox.start { mode = mode, capsules = { "RR" } }
  game:drop()
  expect({ game.score, game.state }, { 600, {} })
end)

scenario("a child's own gravity stays", function()
  local game = start { extends = "default", rules = { gravity = 5 } }
  for _ = 1, 12 do
    game.bottle = CORNER
    game:drop()
  end
  expect(game.rules.gravity, 5)
end)

scenario("random numbers in other hooks change neither viruses nor capsules", function()
  local function play(on_frame)
    local game = pillbox.start { mode = { extends = "default", on_frame = on_frame }, seed = 9 }
    for _ = 1, 4 do
      game:drop()
    end
    return game:hash()
  end
  expect(
    play(function()
      math.random()
    end),
    play()
  )
end)

scenario("seats get the same viruses and capsules, and their own options", function()
  local mode = { extends = "default", rules = { max_players = 4 } }
  local game = pillbox.start { mode = mode, players = 3, options = { level = 5, ["3.level"] = 1 } }
  local second, third = table.unpack(game.opponents)
  expect({ second.bottle, second.next, second.seat }, { game.bottle, game.next, 2 })
  expect({ third.bottle.viruses, third.next }, { 8, game.next })
end)

scenario("a win defeats the others, the last seat left wins, and endings on one frame draw", function()
  local function statuses(endings)
    local mode = {
      rules = { players = #endings },
      on_frame = function(game)
        local _ = endings[game.seat] and game[endings[game.seat]](game)
      end,
    }
    local game = start(mode)
    game:wait(1)
    local all = { game.status }
    for _, other in ipairs(game.opponents) do
      all[#all + 1] = other.status
    end
    return table.concat(all, " ")
  end
  expect(statuses { false, "win" }, "lost won")
  expect(statuses { "lose", false }, "lost won")
  expect(statuses { "lose", false, false }, "lost playing playing")
  expect(statuses { "win", "win", false }, "draw draw lost")
  expect(statuses { "lose", "lose" }, "draw draw")
end)

scenario("the smallest, the largest and the odd bottles all play", function()
  for _, rules in ipairs {
    { width = 4, height = 4, colors = 1, run = 2 },
    { width = 16, height = 32, colors = 6, run = 8 },
    { width = 9, height = 5, colors = 2, run = 3 },
  } do
    local game = pillbox.start { mode = { extends = "default", rules = rules }, options = { level = 20 } }
    expect(game.bottle.viruses > 0, true)
    game:drop()
    expect(#game:events("lock"), 1)
  end
end)

scenario("a match that is kept is whole later, however it is read", function()
  local kept = {}
  for index = 1, 4 do
    local mode = {
      on_match = function(_, match)
        kept[index] = match
      end,
    }
    pillbox.start({ mode = mode, capsules = { "RR" }, bottle = "B* R* Ro .. .. .. .. .." }):drop()
  end
  expect(kept[1].runs[1].cells[1] == kept[1].cells[1], true)
  expect(kept[2], kept[1])
  local fields = {}
  for field in pairs(kept[3]) do
    table.insert(fields, field)
  end
  expect(fields, { "cells", "chain", "runs", "viruses" })
  expect_error(function()
    return kept[4].cels
  end, "did you mean 'cells'")
end)

scenario("the last virus clears the bottle however it goes, from the first frame", function()
  local ways = {
    function(game)
      game.bottle = ""
      game:resolve()
    end,
    function(game)
      game:pop(1, 16)
    end,
  }
  for _, remove in ipairs(ways) do
    local game = pillbox.start { mode = "default", options = { levels = 1 }, bottle = "B* .. .. .. .. .. .. .." }
    remove(game)
    game:wait(10)
    expect(game.status, "won")
  end
  local never_infected = pillbox.start { mode = "default", options = { levels = 1 }, bottle = "" }
  never_infected:resolve()
  never_infected:drop()
  expect(never_infected.status, "playing")
end)

scenario("false declares a switch when there is no option to remove", function()
  local game = pillbox.start { mode = { extends = "default", options = { hard = false, levels = false } } }
  expect(game.options, { hard = false, level = 0, speed = "med" })
end)
