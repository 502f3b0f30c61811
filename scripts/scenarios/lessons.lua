-- Each lesson is solved by buttons, and no placement that skips its move gets through.

local MINUTE = 3600

---@param stage integer
---@param saved table?
---@return pillbox.ScenarioGame
local function start(stage, saved)
  return pillbox.start { mode = "lessons", stage = stage, saved = saved }
end

---Waits for a capsule, or for the end.
---@param game pillbox.ScenarioGame
local function ready(game)
  for _ = 1, 600 do
    if game.phase == "control" or game.status ~= "playing" then
      return
    end
    game:wait(1)
  end
  error("the lesson is stuck")
end

---Plays a capsule. Among the buttons, "land" waits until it rests.
---@param game pillbox.ScenarioGame
---@param move string
local function play(game, move)
  ready(game)
  for button in move:gmatch("%S+") do
    if button == "land" then
      game:wait(game.rules.gravity * game.rules.height)
    else
      game:press(button)
    end
  end
  game:press("hard_drop")
  ready(game)
end

-- For each lesson, each drill's moves.
local ANSWERS = {
  { name = "move", { "left left" }, { "right right" } },
  { name = "turn", { "cw right right" }, { "cw cw" } },
  { name = "match", { "cw left", "left" }, { "right", "cw cw right" } },
  { name = "split", { "left left", "cw left" }, { "cw cw right right", "cw right right" } },
  { name = "chain", { "left left" }, { "cw right right" } },
  { name = "tuck", { "right right land left" }, { "cw right right land right" } },
  { name = "counter", { "left left" }, { "cw left", "ccw left" } },
}

---@param game pillbox.ScenarioGame
---@param drills string[][]
local function solve(game, drills)
  for _, moves in ipairs(drills) do
    for _, move in ipairs(moves) do
      play(game, move)
    end
  end
end

---Presses only what the message names, at a beginner's pace.
---@param game pillbox.ScenarioGame
local function obey(game)
  while game.status == "playing" and game.frame < MINUTE do
    local button = game.phase == "control" and (game.banner or ""):match("{([%a_]+)}")
    if button then
      game:press(button)
    end
    game:wait(25)
  end
end

for stage, answer in ipairs(ANSWERS) do
  scenario(answer.name .. ": the right moves earn three stars", function()
    local game = start(stage)
    solve(game, answer)
    expect({ game.status, game.saved[answer.name] }, { "won", 3 })
  end)

  scenario(answer.name .. ": every wrong move is put back with a hint, and costs stars", function()
    local game = start(stage)
    for _, moves in ipairs(answer) do
      for _, move in ipairs(moves) do
        ready(game)
        local bottle, colors = game.bottle:copy(), game.capsule.colors
        play(game, "right right right")
        game:wait(1)
        expect({ game.status, game.capsule.colors, game.hint ~= nil }, { "playing", colors, true })
        expect(game.bottle, bottle)
        play(game, move)
      end
    end
    expect(game.status, "won")
    expect(game.saved[answer.name] < 3, true)
  end)

  scenario(answer.name .. ": doing only as told passes it within a minute", function()
    local game = start(stage)
    obey(game)
    expect({ game.status, game.saved[answer.name] }, { "won", 3 })
  end)
end

---Calls `check` with each way to clear the bottle of a lesson's drills: its placements, and their outcomes.
---@param stage integer
---@param check fun(way: { place: pillbox.Capsule, before: pillbox.Bottle, outcome: pillbox.Outcome }[])
local function every_way(stage, check)
  local game = start(stage)
  for _, moves in ipairs(ANSWERS[stage]) do
    ready(game)
    local capsules, found = { game.capsule.colors, game.next[1] and game.next[1].colors }, 0
    local function search(bottle, way)
      for _, place in ipairs(game:placements(bottle, capsules[#way + 1])) do
        local after, outcome = bottle:after(place)
        way[#way + 1] = { place = place, before = bottle, outcome = outcome }
        if after.viruses == 0 then
          found = found + 1
          check(way)
        elseif capsules[#way + 1] then
          search(after, way)
        end
        way[#way] = nil
      end
    end
    search(game.bottle:copy(), {})
    expect(found > 0, true)
    solve(game, { moves })
  end
end

scenario("split needs a half to fall", function()
  every_way(4, function(way)
    expect(way[1].outcome.falls + way[2].outcome.falls > 0, true)
  end)
end)

scenario("chain needs a chain", function()
  every_way(5, function(way)
    expect(way[1].outcome.chain >= 2, true)
  end)
end)

scenario("tuck needs a place under a roof", function()
  every_way(6, function(way)
    local place, bottle = way[1].place, way[1].before
    expect(bottle.height - bottle:heights()[place.x] < place.y, true)
  end)
end)

scenario("counter needs two lines from one capsule", function()
  every_way(7, function(way)
    expect(way[#way].outcome.runs >= 2, true)
  end)
end)

scenario("garbage goes both ways in each drill of counter", function()
  local game = start(7)
  solve(game, ANSWERS[7])
  for _, seat in ipairs { game, game.opponents[1] } do
    expect({ #seat:events("attack"), #seat:events("garbage") }, { 2, 2 })
    expect(seat:events("garbage")[2].count, 2)
  end
end)

scenario("nothing sinks until it is touched", function()
  local game = start(3)
  game:wait(MINUTE)
  expect(game.capsule.y, 1)
  game:press("left")
  game:wait(100)
  expect(game.capsule.y > 2, true)
end)

scenario("the second drill shows its place only to someone who hesitates", function()
  local game = start(1)
  play(game, "left left")
  game:wait(60)
  expect(game.hint, nil)
  game:wait(480)
  expect(game.hint.x, 6)
end)

scenario("a worse try keeps the stars, and a spoilt file does no harm", function()
  for before, after in pairs { [3] = 3, [1] = 2, three = 2 } do
    local game = start(1, { move = before })
    play(game, "")
    solve(game, ANSWERS[1])
    expect(game.saved.move, after)
  end
end)

scenario("random play is never lost, and never stuck", function()
  for stage = 1, #ANSWERS do
    local game = start(stage)
    game:play("random", MINUTE // 2)
    ready(game)
    expect(game.status == "won" or game:solve() ~= nil, true)
  end
end)
