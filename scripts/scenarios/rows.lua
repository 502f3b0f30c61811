-- What a game of full rows needs: `match = "rows"`, `on_move`, `soft_drop_locks` and `turn.shape`.

local pivot = require("lib.pivot")

local DOT = { shape = "Go", x = 4 }
local LONG = { shape = "Wo Wo Wo Wo" }
local TEE = { shape = ".. Po ..\nPo Po Po" }
local SEVEN = {
  LONG,
  TEE,
  { shape = "Bo .. ..\nBo Bo Bo" },
  { shape = ".. .. Yo\nYo Yo Yo" },
  { shape = ".. Go Go\nGo Go .." },
  { shape = "Ro Ro ..\n.. Ro Ro" },
  { shape = "Yo Yo\nYo Yo", turns = "none" },
}
local turn_long = pivot { { 1, 1 }, { -1, -1 }, { 1, 0 }, { 0, -1 } }
local turn_short = pivot { { 1, 0 }, { 0, -1 }, { 1, -1 }, { 1, -1 } }

local function turn_any(turn)
  return (turn.shape and turn.shape:find("W") and turn_long or turn_short)(turn)
end

---Drops a piece into a narrow bottle, and expects play and `bottle:after` to give the same picture and outcome.
---@return pillbox.ScenarioGame
local function expect_drop(cascade, piece, before, after)
  local rules = { width = 4, height = 8, colors = 6, match = "rows", cascade = cascade }
  local game = pillbox.start { mode = { rules = rules }, bottle = before, capsules = { piece } }
  local bottle = game.bottle:copy()
  game:drop()
  expect(game.bottle, after)
  local lock, settle = game:events("lock")[1], game:events("settle")[1]
  local predicted, outcome = bottle:after { shape = lock.shape, x = lock.x, y = lock.y }
  expect(predicted, game.bottle, "bottle:after")
  for name, count in pairs(outcome) do
    expect(count, settle[name], name)
  end
  return game
end

scenario("a full row goes whatever its colours, and a line of one colour stays", function()
  local game =
    expect_drop(false, DOT, "Ro .. .. ..\nRo .. .. ..\nRo .. .. ..\nRo .. .. ..\nRo Bo #o ..", ("Ro .. .. ..\n"):rep(4))
  local run = game:events("match")[1].runs[1]
  expect({ run.dir, run.color, #run.cells }, { "h", "R", 4 })
end)

scenario("without cascade the rows above come down whole, and with it each cell falls", function()
  local before = "Bo Yo .. ..\nRo Ro Ro ..\nRo .. Ro R*"
  expect_drop(false, DOT, before, "Bo Yo .. ..\nRo .. Ro R*")
  local game = expect_drop(true, DOT, "Bo Yo .. ..\nRo R* Ro ..\nRo .. R* R*\nB* B* .. B*", "Bo .. .. ..\nB* B* .. B*")
  expect(#game:events("match"), 2)
end)

scenario("rows that are apart go in one wave, and a pair that loses a half is split", function()
  local post = { shape = "Go\nGo\nGo\nGo", x = 4 }
  local before = "Bo .. .. ..\nRo Y^ Ro ..\n.. Yv Ro ..\nRo Ro Ro .."
  local game = expect_drop(false, post, before, "Bo .. .. Go\n.. Yo Ro Go")
  expect(#game:events("match")[1].runs, 2)
end)

scenario("walls help to fill a row, and stay with what rests on them", function()
  expect_drop(false, DOT, "Bo Yo .. ..\n## Ro Ro ..", "Bo .. .. ..\n## Yo .. ..")
  local game = expect_drop(false, DOT, "## ## ## ##", ".. .. .. Go\n## ## ## ##")
  expect(#game:events("match"), 0)
end)

scenario("a virus goes with a full row, or comes down with its own", function()
  local game = expect_drop(false, DOT, ".. B* .. ..\nR* Ro Ro ..", ".. B* .. ..")
  expect({ game.bottle.viruses, game.tally.viruses }, { 1, 1 })
  expect_drop(true, DOT, ".. B* .. ..\nR* Ro Ro ..", ".. B* .. ..\n.. .. .. ..")
end)

scenario("a tag comes down with its row", function()
  local bottle = pillbox.bottle("Bo .. .. ..\nRo Ro Ro ..", { width = 4, colors = 6, match = "rows", cascade = false })
  bottle:set(1, 15, "Bo", 3)
  expect(bottle:after({ shape = "Go", x = 4, y = 16 }):tag(1, 16), 3)
end)

---Starts a game, and returns it with a list of its moves, turns and locks.
local function logging(rules)
  local log = {}
  local mode = {
    rules = rules,
    on_move = function(_, kind, cells)
      table.insert(log, kind .. " " .. cells)
    end,
    on_turn = function()
      table.insert(log, "turn")
    end,
    on_lock = function()
      table.insert(log, "lock")
    end,
  }
  return pillbox.start { mode = mode }, log
end

scenario("on_move names each kind of move, and leaves out a blocked one", function()
  local game, log = logging { width = 4, spawn_x = 2 }
  game:wait(30)
  game:press("down", "left", "left", "hard_drop")
  expect(log, { "fall 1", "soft_drop 1", "shift 1", "hard_drop 14", "lock" })
end)

scenario("a frame's moves and turns are reported in the order in which they happened", function()
  local orders = { [false] = { "shift 1", "turn", "fall 1" }, [true] = { "fall 1", "shift 1", "turn" } }
  for fall_first, order in pairs(orders) do
    local game, log = logging { gravity = 1, spawn_y = 3, fall_first = fall_first }
    game:hold({ "right", "cw" }, 1)
    expect(log, order)
  end
end)

scenario("without soft_drop_locks a soft drop waits for the lock delay, and a hard drop does not", function()
  local function lock_frame(soft_drop_locks, button)
    local game = logging { spawn_y = 16, lock_delay = 40, soft_drop_locks = soft_drop_locks }
    game:hold(button, 60)
    return game:events("lock")[1].frame
  end
  expect_near(lock_frame(false, "down") - lock_frame(true, "down"), 40, 1)
  expect(lock_frame(false, "hard_drop"), lock_frame(true, "hard_drop"))
end)

scenario("pairs lists soft_drop_locks only when it is off", function()
  for _, value in ipairs { true, false } do
    local listed = false
    for name in pairs(logging({ soft_drop_locks = value }).rules) do
      listed = listed or name == "soft_drop_locks"
    end
    expect(listed, not value)
  end
end)

scenario("a bot wins with no hard drop and a soft drop that does not lock", function()
  local rules = { hard_drop = false, soft_drop_locks = false, lock_delay = 20, lock_resets = 4 }
  local game = pillbox.start { mode = { extends = "default", rules = rules }, options = { level = 0, levels = 1 } }
  game:play("hard", 7200)
  expect(game.status, "won")
end)

local function turning(kick, capsules)
  local rules = { colors = 6, gravity = 0, spawn_x = 3, spawn_y = 8 }
  return pillbox.start { mode = { rules = rules, kick = kick }, capsules = capsules }
end

scenario("each piece turns by the offsets for its own shape", function()
  local game = turning(turn_any, { LONG, TEE })
  local by_piece = { { { 5, 10 }, { 3, 9 }, { 4, 10 }, { 3, 8 } }, { { 4, 9 }, { 3, 9 }, { 3, 9 }, { 3, 8 } } }
  for _, places in ipairs(by_piece) do
    for _, place in ipairs(places) do
      game:press("cw")
      expect({ game.capsule.x, game.capsule.y }, place)
    end
    game:drop()
  end
end)

scenario(
  "a policy is asked eight times about a piece, with the shape before the turn and the facing after it",
  function()
    local asked = {}
    turning(function(turn)
      if turn.shape then
        table.insert(asked, turn.spin .. turn.facing .. turn.shape)
      end
      return {}
    end, { TEE, TEE, TEE })
    expect(#asked, 8)
    for _, spin_and_facing in ipairs { "cw1", "ccw3" } do
      expect(("|" .. table.concat(asked, "|")):find("|" .. spin_and_facing .. TEE.shape, 1, true) ~= nil, true)
    end
  end
)

scenario("a policy may read both the shape and the position, and a pair has no shape", function()
  local game = turning(function(turn)
    if not turn.shape then
      return { { 0, -2 } }
    end
    return turn.x == 3 and { { 1, 0 } } or {}
  end, { TEE, "RY" })
  game:press("cw", "cw")
  expect({ game.capsule.x, game.capsule.facing }, { 4, 1 })
  game:drop()
  game:press("cw")
  expect({ game.capsule.dir, game.capsule.y }, { "v", 6 })
end)

scenario("a piece that a script puts into play gets its own kicks, however many came before", function()
  local game = turning(function(turn)
    return { { turn.shape and turn.shape:find("W") and 1 or -1, 0 } }
  end)
  for _ = 1, 2 do
    for first in ("YRBGPW"):gmatch(".") do
      for second in ("YRBG"):gmatch(".") do
        game.capsule = { shape = first .. "o " .. second .. "o", x = 4, y = 8 }
        game:press("cw")
        expect(game.capsule.x, first == "W" and 5 or 3)
      end
    end
  end
end)

scenario("hard keeps clearing rows in a game of seven pieces", function()
  local mode = {
    rules = {
      width = 10,
      height = 20,
      colors = 6,
      spawn_x = 4,
      spawn_y = 2,
      match = "rows",
      cascade = false,
      lock_delay = 30,
      soft_drop_locks = false,
    },
    spawn = function()
      return SEVEN[math.random(#SEVEN)]
    end,
    kick = turn_any,
    on_match = function(game, match)
      game.score = game.score + #match.runs
    end,
  }
  local game = pillbox.start { mode = mode }
  game:play("hard", 7200)
  expect(game.status, "playing")
  expect(game.score >= 30, true, game.score .. " rows")
end)
