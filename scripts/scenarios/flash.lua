-- The flash mode: only marked viruses count.

local function marked(game)
  local found = {}
  for _, cell in ipairs(game.bottle:cells()) do
    found[#found + 1] = cell.tag ~= 0 and cell or nil
  end
  return found
end

-- Two red viruses that the first capsule clears, a blue one and a yellow one, with marks in these columns.
local function start(columns, options)
  local game = pillbox.start { mode = "flash", options = options, capsules = { "RR" } }
  game.bottle = "B* R* R* .. .. .. .. Y*"
  for _, x in ipairs(columns) do
    game.bottle:set(x, 16, game.bottle:get(x, 16), 1)
  end
  return game
end

scenario("the marked viruses are among the deeper half", function()
  for seed = 1, 10 do
    local game = pillbox.start { mode = "flash", seed = seed }
    expect({ #marked(game), game.figures.Marked, game.bottle.viruses }, { 3, "3", 24 })
    expect(marked(game)[1].y >= game.bottle:cells()[13].y, true)
  end
end)

scenario("no more are marked than there are", function()
  expect(#marked(pillbox.start { mode = "flash", options = { level = 0, marked = 12 } }), 4)
end)

scenario("unmarked viruses bring the end no nearer", function()
  local game = start { 1, 8 }
  game:drop()
  expect({ game.figures.Marked, game.score, game.bottle.viruses }, { "2", 600, 2 })
end)

scenario("a marked virus earns a bonus", function()
  local game = start { 2, 8 }
  game:drop()
  expect({ game.figures.Marked, game.banner, game.score, game.bottle.viruses }, { "1", "1 to go", 1600, 2 })
end)

scenario("the last marked virus takes the others with it, and wins", function()
  local game = start({ 2, 3 }, { levels = 1 })
  game:drop()
  expect({ game.status, game.score, game.bottle.viruses }, { "won", 2600, 0 })
end)

scenario("the next level has marks of its own", function()
  local game = start { 2 }
  game:drop()
  expect({ game.figures.Level, #marked(game), game.bottle.viruses }, { "6", 3, 28 })
end)

scenario("a child's bottle is marked for it", function()
  local mode = {
    extends = "flash",
    setup = function(game)
      game.bottle = "Y* .. .. .. .. .. .. ..\nBo R* R* .. .. .. .. .."
    end,
  }
  local game = pillbox.start { mode = mode, options = { marked = 2, levels = 1 }, capsules = { "RR" } }
  expect(#marked(game), 2)
  game:drop()
  expect({ game.status, game.state }, { "won", {} })
end)
