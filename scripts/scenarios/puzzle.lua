-- The puzzle mode: a solution to every bottle, and undo and retry.

local puzzles = require("lib.puzzles")

-- For each capsule, the buttons to tap before it is dropped. "down*3" is three taps.
local SOLUTIONS = {
  { "" },
  { "cw right*2" },
  { "left*2" },
  { "right" },
  { "right down*15 left" },
  { "cw right*4 down*15 ccw" },
  { "left", "ccw right" },
  { "cw left", "ccw left*2" },
  { "cw left", "cw" },
  { "down*13 left", "cw left*2 down*12 left" },
  { "", "cw*2 left*2" },
  { "right*3", "cw", "cw*2 right down*9 right down right" },
  { "", "", "left" },
  { "left*3", "cw", "ccw" },
  { "right*3", "cw right", "" },
  { "cw*2 down*11 left*2", "cw*2 left*2", "cw right*3" },
  { "ccw right", "cw", "ccw left" },
  { "left", "cw*2 right*2", "cw right*3", "ccw right" },
  { "", "cw*2 right down*12 right", "ccw right*2", "cw left down*14 left" },
  { "cw down*11 cw right", "cw down*12 cw", "cw right*2", "cw left" },
  { "cw left*3", "ccw", "cw left*2", "left*3" },
  { "left*2", "right*2", "", "left*3" },
  { "cw right*2", "cw right", "cw", "cw right*3", "cw left" },
  { "cw*2 left down*12 left*2", "ccw", "cw right*2", "cw*2 right down*12 right*2", "cw*2 left down*12 left*2" },
}

local function start(options)
  return pillbox.start { mode = "puzzle", options = options }
end

local function play(game, moves)
  for _, move in ipairs(moves) do
    for button, times in move:gmatch("(%a+)%*?(%d*)") do
      for _ = 1, tonumber(times) or 1 do
        game:press(button)
      end
    end
    game:drop()
  end
end

for number, puzzle in ipairs(puzzles) do
  scenario(("puzzle %d is solved with all its capsules"):format(number), function()
    local game = start { first = number, count = 1 }
    expect({ game.banner, game.figures.Capsules }, { puzzle.hint, tostring(#puzzle.capsules) })
    play(game, SOLUTIONS[number])
    expect({ game.status, #game:events("lock") }, { "won", #puzzle.capsules })
  end)
end

scenario("after the first, no bottle is solved by plain drops", function()
  for number = 2, #puzzles do
    local game = start { first = number }
    for _ in ipairs(puzzles[number].capsules) do
      game:drop()
    end
    expect({ game.phase, game.banner }, { "idle", "Out of capsules: undo or retry" }, "puzzle " .. number)
  end
end)

scenario("every bottle starts at rest", function()
  for number, puzzle in ipairs(puzzles) do
    local game = start { first = number }
    game:resolve()
    game:wait()
    expect(game.bottle, puzzle.bottle, "puzzle " .. number)
  end
end)

scenario("the puzzles follow one another, and the last wins", function()
  local game = start()
  for number, solution in ipairs(SOLUTIONS) do
    expect(game.figures.Puzzle, number .. "/24")
    play(game, solution)
  end
  expect({ game.status, game.score }, { "won", 24000 })
end)

scenario("the kick puzzle needs the kick", function()
  local game = pillbox.start { mode = "puzzle", kick = "none", options = { first = 6 } }
  play(game, SOLUTIONS[6])
  expect(game.bottle.viruses, 3)
end)

scenario("a capsule waits for as long as the player thinks", function()
  local game = start()
  game:wait(600)
  expect(game.capsule, { x = 4, y = 1, dir = "h", colors = "RR" })
end)

scenario("undo takes back one capsule at a time, and each costs points", function()
  local game = start { first = 13, count = 1 }
  play(game, { SOLUTIONS[13][1] })
  local bottle, capsule, queue = game.bottle:copy(), game.capsule, game.next
  game:drop()
  game:press("left", "undo")
  expect({ game.bottle, game.capsule, game.next }, { bottle, capsule, queue })
  game:press("undo")
  expect(game.bottle, puzzles[13].bottle)
  game:press("undo")
  expect(game:events("sound")[3].name, "refuse")
  play(game, SOLUTIONS[13])
  expect({ game.status, game.score }, { "won", 800 })
end)

scenario("undo stops a cascade", function()
  local game = start { first = 3 }
  game:press("left", "left", "hard_drop")
  game:wait(8)
  expect({ game.phase, #game:events("match") }, { "resolving", 1 })
  game:press("undo")
  game:wait(120)
  expect(game.bottle, puzzles[3].bottle)
  expect({ game.phase, game.score }, { "control", 0 })
end)

scenario("retry starts the bottle again when the capsules have run out", function()
  local game = start { first = 7, count = 1 }
  play(game, { "", "" })
  expect(game.figures.Capsules, "0")
  game:press("retry")
  expect(game.bottle, puzzles[7].bottle)
  expect({ game.banner, game.figures.Capsules }, { puzzles[7].hint, "2" })
  play(game, SOLUTIONS[7])
  expect(game.status, "won")
end)

scenario("a solved puzzle cannot be undone", function()
  local game = start()
  game:press("hard_drop")
  game:wait(20)
  game:press("undo", "retry")
  game:wait()
  expect({ game.figures.Puzzle, game.score }, { "2/24", 1000 })
end)

scenario("without undo, running out of capsules loses", function()
  local game = start { first = 7, undo = false }
  game:drop()
  game:press("undo", "retry")
  game:drop()
  expect({ game.status, game.banner }, { "lost", "Out of capsules" })
end)

scenario("an overflow can be undone", function()
  local game = start { first = 7 }
  game.bottle:set(4, 2, "Y*")
  game:drop()
  expect({ game.status, game.banner }, { "playing", "No room: undo or retry" })
  game:press("undo")
  expect({ game.phase, game.capsule.colors }, { "control", "BB" })
end)

scenario("a mode's own bottle and capsules can be undone and solved", function()
  local mode = require("lib.puzzle_mode") {
    puzzles = { { bottle = "Y* Y* .. .. .. .. .. ..", capsules = { "BB", "YY" } } },
  }
  local game = pillbox.start { mode = mode }
  play(game, { "", "" })
  expect(game.phase, "idle")
  game:press("retry")
  play(game, { "right*3", "left" })
  expect({ game.status, game.state }, { "won", {} })
end)

local function follow_hint(game)
  game:press("hint")
  local hint, reachable = game.hint, false
  for _, at in ipairs(game:placements()) do
    reachable = reachable or (at.x == hint.x and at.y == hint.y and at.dir == hint.dir and at.colors == hint.colors)
  end
  expect(reachable, true, "buttons lead to the hint")
  game.capsule = hint
  game:drop()
end

local function stars(mode, saved)
  local marks = {}
  for number, stage in ipairs(mode.stages(saved)) do
    marks[number] = stage.locked and "-" or stage.stars or 0
  end
  return table.concat(marks)
end

for number, puzzle in ipairs(puzzles) do
  scenario(("hints solve stage %d"):format(number), function()
    local game = pillbox.start { mode = "puzzle", stage = number }
    for _ in ipairs(puzzle.capsules) do
      follow_hint(game)
    end
    expect({ game.status, game.assisted, game.banner }, { "won", true, "Solved, with hints" })
  end)
end

scenario("a hint tells of a dead end", function()
  local game = start { first = 7 }
  game:drop()
  game:press("hint")
  expect(
    { game.hint == nil, game.assisted, game.banner },
    { true, true, "There is no solution from here: undo or retry" }
  )
end)

scenario("a hint knows the capsules that are not yet in the preview", function()
  local mode = { extends = "puzzle", rules = { preview = 1 }, options = { first = 13, count = 1 } }
  local game = pillbox.start { mode = mode }
  for _ in ipairs(puzzles[13].capsules) do
    follow_hint(game)
  end
  expect(game.status, "won")
end)

scenario("stars are for the first try, for going back and for hints, and each opens a stage", function()
  local mode, game = require("modes.puzzle"), start()
  expect(stars(mode, game.saved):sub(1, 5), "000--")
  follow_hint(game)
  play(game, { "" })
  game:press("undo")
  play(game, SOLUTIONS[2])
  play(game, SOLUTIONS[3])
  expect(stars(mode, game.saved):sub(1, 8), "123000--")
end)

scenario("only a better solution changes the stars", function()
  local saved = {}
  for _, try in ipairs { { "hint", "1" }, { "up", "3" }, { "hint", "3" } } do
    local game = pillbox.start { mode = "puzzle", stage = 1, saved = saved }
    game:press(try[1])
    game:drop()
    saved = game.saved
    expect(stars(require("modes.puzzle"), saved):sub(1, 1), try[2])
  end
end)

scenario(
  "stars stay with a puzzle that is moved, renamed and laid out afresh, and not with one that is changed",
  function()
    local game = start()
    game:drop()
    local moved = { name = "Moved", capsules = { "rr" }, bottle = ("."):rep(16) .. "\n..r*r*.........." }
    local changed = { capsules = { "RR", "RR" }, bottle = puzzles[1].bottle }
    expect(stars(require("lib.puzzle_mode") { puzzles = { changed, puzzles[2], moved } }, game.saved), "003")
  end
)

scenario("a child's stages may be runs of puzzles, and one with no options has the usual stages", function()
  local function stages()
    return { { name = "Two", options = { first = 3, count = 2 } } }
  end
  local game = pillbox.start { mode = { extends = "puzzle", stages = stages }, stage = 1 }
  play(game, SOLUTIONS[3])
  expect({ game.status, game.figures.Puzzle }, { "playing", "4/24" })
  game = pillbox.start { mode = { extends = "puzzle", options = { first = false, count = false } }, stage = 3 }
  play(game, SOLUTIONS[3])
  expect(game.status, "won")
end)
