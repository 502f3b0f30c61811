-- Garbage, rounds and fairness in the versus mode.

local CORNER = "B* .. .. .. .. .. .. .."

-- A red and yellow capsule that drops straight down makes this many runs.
local COMBOS = {
  "B* .. .. R* .. .. .. ..\n" .. "B* .. .. R* .. .. .. ..\n" .. "B* .. .. R* .. .. .. ..",
  ("B* .. .. R* Y* .. .. ..\n"):rep(3),
  "R* R* R* .. .. .. .. ..\n" .. ("B* .. .. R* Y* .. .. ..\n"):rep(3),
  "R* R* R* .. .. Y* Y* Y*\n" .. ("B* .. .. R* Y* .. .. ..\n"):rep(3),
}

-- With no gravity, a seat waits until the scenario plays it.
local STILL = { extends = "versus", rules = { gravity = 0 } }

local function seats(players, options, mode)
  local game = pillbox.start { mode = mode or STILL, players = players, options = options }
  return { game, table.unpack(game.opponents) }
end

local function each(games, read)
  local list = {}
  for index, game in ipairs(games) do
    list[index] = type(read) == "string" and game[read] or read(game)
  end
  return list
end

local function wins(games)
  return table.concat(
    each(games, function(game)
      return game.figures.Wins:match("%d")
    end),
    " "
  )
end

local function last(game, type)
  return table.remove(game:events(type))
end

local function combo(game, runs)
  game.bottle, game.capsule = COMBOS[runs], "RY"
  game:drop()
end

-- `clear` and `top_out` take effect a few frames later. Seats that are given the same one end on the same frame.
local function clear(game)
  game.bottle, game.capsule = "R* R* R* R* .. .. .. ..", nil
  game:resolve()
end

local function top_out(game)
  game.capsule = { x = 4, y = 1, colors = "RY" }
  game.bottle:set(4, 1, "B*")
end

local function play_out(games)
  games[1]:wait(10)
  games[1]:wait()
end

-- Ends a seat's turn and stops as its garbage arrives.
local function receive(game)
  local earlier = #game:events("garbage")
  game.capsule = nil
  game:resolve()
  while #game:events("garbage") == earlier do
    game:wait(1)
  end
  local halves = {}
  for x = 1, game.bottle.width do
    halves[x] = game.bottle:get(x, 1):sub(1, 1)
  end
  return table.concat(halves)
end

scenario("every seat has the same viruses and capsules, in every round", function()
  local games, seen = seats(4, { ["4.level"] = 9, ["4.speed"] = "hi" }), {}
  for round = 1, 3 do
    expect({ games[2].bottle, games[3].bottle }, { games[1].bottle, games[1].bottle })
    expect({ games[1].bottle.viruses, games[4].bottle.viruses, games[4].figures.Speed }, { 24, 40, "HI" })
    expect(seen[tostring(games[1].bottle)], nil)
    seen[tostring(games[1].bottle)] = true
    local dealt = each(games, function(game)
      local list = {}
      for index = 1, 5 + game.seat do
        list[index], game.bottle = game.capsule.colors, CORNER
        game:drop()
      end
      return table.concat(list, " ", 1, 6)
    end)
    expect(dealt, { dealt[1], dealt[1], dealt[1], dealt[1] })
    clear(games[round])
    play_out(games)
  end
end)

scenario("a combo sends a half for each run, horizontal ones first, and one run sends nothing", function()
  for runs, colors in ipairs { "", "RY", "RRY", "RYRY" } do
    local games = seats(2)
    combo(games[1], runs)
    expect(each(games, "garbage"), { "", colors })
  end
end)

scenario("the runs of a cascade add up", function()
  local games = seats(2)
  games[2].bottle, games[2].capsule = (".. .. .. R* .. .. .. ..\n"):rep(2) .. "B* .. .. R* .. Y* Y* Y*", "RY"
  games[2]:drop()
  expect(games[1].garbage, "RY")
end)

scenario("attacks queue with their own colours, up to four halves, and do not cancel", function()
  local games = seats(2)
  combo(games[1], 3)
  combo(games[1], 1)
  combo(games[1], 2)
  combo(games[1], 2)
  expect(games[2].garbage, "RRYR")
  combo(games[2], 2)
  expect({ games[1].garbage, games[2].garbage, last(games[2], "garbage").count }, { "RY", "", 4 })
end)

scenario("garbage falls in the console's columns, by the frame that it arrives on", function()
  local rows = {
    RY = { "R...Y...", ".R...Y..", "..R...Y.", "...R...Y" },
    RYB = { "R.Y.B...", ".R.Y.B..", "..R.Y.B.", "...R.Y.B" },
    RYBR = { "R.Y.B.R.", ".R.Y.B.R", "R.Y.B.R.", ".R.Y.B.R" },
    RYBRYB = { "R.Y.B.R.", ".R.Y.B.R", "R.Y.B.R.", ".R.Y.B.R" },
  }
  for colors, by_frame in pairs(rows) do
    for wait = 0, 3 do
      local game = seats(2)[1]
      game:wait(wait)
      game.garbage = colors
      local row = receive(game)
      expect(row, by_frame[game.frame % 4 + 1])
    end
  end
end)

scenario("garbage overwrites nothing", function()
  local game = seats(2)[1]
  game.bottle:set(1, 1, "B*")
  game.bottle:set(2, 1, "B*")
  game.garbage = "RRRR"
  expect(receive(game):sub(1, 2), "BB")
  expect(last(game, "garbage").count, 3)
end)

scenario("garbage goes to the next seat that is still in the round", function()
  local games = seats(4)
  combo(games[4], 2)
  combo(games[2], 3)
  expect(each(games, "garbage"), { "RY", "", "RRY", "" })
  top_out(games[3])
  games[1]:wait(1)
  combo(games[2], 2)
  expect(each(games, "garbage"), { "RY", "", "", "RY" })
  expect(games[3].banner, "Out")
end)

scenario("the first to three rounds wins the match, from either seat", function()
  for winner = 1, 2 do
    local games, loser = seats(2), 3 - winner
    clear(games[winner])
    games[1]:wait(10)
    expect({ games[winner].banner, games[loser].banner }, { "Round won", "Round lost" })
    expect(each(games, "phase"), { "halted", "halted" })
    games[1]:wait(150)
    expect(each(games, "banner"), { "Round 2", "Round 2" })
    games[1]:wait()
    for _, seat in ipairs { loser, winner, loser } do
      expect(games[winner].status, "playing")
      top_out(games[seat])
      play_out(games)
    end
    expect({ games[winner].status, games[loser].status }, { "won", "lost" })
    expect({ games[winner].figures.Wins, games[loser].figures.Wins }, { "3/3", "1/3" })
  end
end)

scenario("the last seat standing wins the round, and the others come back for the next", function()
  local games = seats(3)
  top_out(games[1])
  games[2]:wait(5)
  expect({ wins(games), games[2].phase }, { "0 0 0", "control" })
  top_out(games[3])
  play_out(games)
  expect(wins(games), "0 1 0")
  expect(each(games, "phase"), { "control", "control", "control" })
end)

scenario("topping out together gives no win, and clearing together a win each", function()
  local games = seats(2)
  each(games, top_out)
  games[1]:wait(1)
  expect(each(games, "banner"), { "Round drawn", "Round drawn" })
  play_out(games)
  expect(wins(games), "0 0")
  for _, together in ipairs { "1 1", "2 2", "3 3" } do
    for _, game in ipairs(games) do
      game:later(1, clear)
    end
    play_out(games)
    expect(wins(games), together)
  end
  expect(each(games, "status"), { "draw", "draw" })
end)

scenario("seats that reach the last win together draw, and the rest lose", function()
  local games = seats(3, { rounds = 1 })
  games[2]:later(1, clear)
  games[3]:later(1, clear)
  play_out(games)
  expect(each(games, "status"), { "lost", "draw", "draw" })
end)

scenario("a new round has no garbage and the first gravity", function()
  local games = seats(2, nil, "versus")
  for _ = 1, 9 do
    games[1].bottle, games[2].bottle = CORNER, CORNER
    games[1]:drop()
  end
  games[2].garbage = "RY"
  expect(games[1].rules.gravity, 19)
  clear(games[1])
  play_out(games)
  expect({ games[1].rules.gravity, games[2].garbage }, { 20, "" })
end)

scenario("the console's rules take the row and 10 frames from a lock to control, at any speed", function()
  for _, speed in ipairs { "low", "hi" } do
    local game = seats(2, { rules = "console", speed = speed }, "versus")[1]
    game.bottle = CORNER
    game:drop()
    expect(last(game, "capsule").frame + 1 - last(game, "lock").frame, 16 + 10)
    game.bottle, game.garbage = CORNER, "RY"
    game:drop()
    local pass = last(game, "lock").frame + 16
    expect({ last(game, "garbage").frame - pass, game:events("fall")[1].frame - pass }, { 6, 20 })
    expect({ game.rules.hard_drop, game.rules.repeat_delay }, { false, 16 })
  end
end)

scenario("a mode may replace setup, the size and the garbage policy", function()
  local games = seats(2, { rounds = 2 }, {
    extends = "versus",
    rules = { gravity = 0, width = 4, colors = 4 },
    setup = function() end,
    on_settle = function(game)
      game:send_garbage(game.seat == 1 and "GGG" or "")
    end,
  })
  games[1]:drop()
  expect(receive(games[2]):match("G+"), "GGG")
  games[2]:wait()
  for _ = 1, 2 do
    games[1].capsule = { x = 1, y = 1, colors = "RY" }
    games[1].bottle:set(1, 1, "B*")
    play_out(games)
  end
  expect({ games[2].status, games[2].state }, { "won", {} })
end)

scenario("a match in which every round is drawn is a draw", function()
  for _, rounds in ipairs { 1, 3 } do
    local game = pillbox.start { mode = "versus", options = { rounds = rounds, level = 20, speed = "hi" } }
    game:wait(20000)
    expect({ game.status, game.opponents[1].status, #game:events("top_out") }, { "draw", "draw", rounds })
  end
end)

scenario("teams are arranged for any number of seats", function()
  for teams, expected in pairs {
    off = { { 1, 2 }, { 1, 2, 3 }, { 1, 2, 3, 4 } },
    sides = { { 1, 2 }, { 1, 1, 2 }, { 1, 1, 2, 2 } },
    alternate = { { 1, 2 }, { 1, 2, 1 }, { 1, 2, 1, 2 } },
    solo = { { 1, 2 }, { 1, 2, 2 }, { 1, 2, 2, 2 } },
  } do
    for players = 2, 4 do
      expect(each(seats(players, { teams = teams }), "team"), expected[players - 1], teams)
    end
  end
end)

scenario("a cleared bottle wins the round, and then the match, for its whole team", function()
  local games = seats(4, { teams = "alternate", rounds = 2 })
  clear(games[4])
  play_out(games)
  expect(wins(games), "0 1 0 1")
  clear(games[2])
  play_out(games)
  expect(each(games, "status"), { "lost", "won", "lost", "won" })
end)

scenario("a round goes on until one team is left, whose fallen win it too", function()
  local games = seats(4, { teams = "sides", rounds = 1 })
  for _, seat in ipairs { 1, 3 } do
    top_out(games[seat])
    games[2]:wait(30)
  end
  expect({ wins(games), each(games, "phase") }, { "0 0 0 0", { "halted", "control", "halted", "control" } })
  top_out(games[4])
  games[2]:wait(30)
  expect(each(games, "status"), { "won", "won", "lost", "lost" })
end)

scenario("teammates who clear together win one round, and two teams that do so draw the match", function()
  local games = seats(4, { teams = "sides", rounds = 2 })
  clear(games[1])
  clear(games[2])
  play_out(games)
  expect(wins(games), "1 1 0 0")
  games = seats(4, { teams = "sides", rounds = 1 })
  clear(games[1])
  clear(games[3])
  play_out(games)
  expect(each(games, "status"), { "draw", "draw", "draw", "draw" })
end)

scenario("a combo passes over a teammate", function()
  local games = seats(4, { teams = "sides" })
  combo(games[1], 2)
  combo(games[3], 2)
  expect(last(games[3], "garbage").count, 2)
  expect(each(games, "garbage"), { "RY", "", "", "" })
end)

scenario("teammates who attack on one frame share the room for four", function()
  local games = seats(3, { teams = "sides" })
  for seat = 1, 2 do
    games[seat].bottle, games[seat].capsule = CORNER .. "\n" .. ("R* R* R* R* .. .. .. ..\n"):rep(3), nil
    games[seat]:resolve()
  end
  play_out(games)
  expect(each(games, "garbage"), { "", "", "RRRR" })
end)

scenario("a mode that extends versus may set the teams itself", function()
  local function setup(game)
    require("modes.versus").setup(game)
    game.team = game.seat == 2 and 7 or 9
  end
  local games = seats(3, { rounds = 1 }, { extends = STILL.extends, rules = STILL.rules, setup = setup })
  top_out(games[2])
  play_out(games)
  expect(each(games, "status"), { "won", "lost", "won" })
end)
