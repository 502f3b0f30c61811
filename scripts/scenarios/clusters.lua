-- The clusters mode: pairs about a pivot, groups, and stones from chains.

-- The first pair lands in column 3, red under yellow.
local function start(bottle, players)
  return pillbox.start { mode = "clusters", bottle = bottle, players = players, capsules = { { shape = "Yo\nRo" } } }
end

local TWO_CHAIN = [[
  Yo Yo .. .. .. ..
  Yo Ro .. .. .. ..
  Ro Ro .. .. .. ..
]]

local function place_of(capsule, color)
  local rows, place = {}, nil
  for row in capsule.shape:gmatch("[^\n]+") do
    rows[#rows + 1] = row
  end
  for index, row in ipairs(rows) do
    local at = row:find(color)
    place = at and { capsule.x + at // 3, capsule.y - #rows + index } or place
  end
  return place
end

scenario("a pair turns about its lower half, either way", function()
  for _, button in ipairs { "cw", "ccw" } do
    local game = start("")
    game.capsule.y, game.rules.gravity = 5, 0
    for _ = 1, 4 do
      game:press(button)
      expect(place_of(game.capsule, "R"), { 3, 5 }, button)
    end
    expect(#game:events("turn"), 4)
  end
end)

scenario("a turn against the side or the floor pushes the pair away", function()
  local game = start("")
  game.capsule = { shape = "Yo\nRo", x = 6, y = 13 }
  game:press("cw")
  expect({ place_of(game.capsule, "R"), place_of(game.capsule, "Y") }, { { 5, 13 }, { 6, 13 } })
  game:press("cw")
  expect(place_of(game.capsule, "R"), { 5, 12 })
end)

scenario("a pair splits on landing", function()
  local game = start(".. .. Bo .. .. ..")
  game:press("down", "cw")
  game:drop()
  expect(game.bottle, ".. .. Ro .. .. ..\n.. .. Bo Yo .. ..")
end)

scenario("a group takes the stones beside it, and no others", function()
  local game = start("#o Ro .. .. .. ..\nRo Ro .. #o #o ..")
  game:drop()
  expect({ game.bottle, game.score }, { ".. .. Yo .. #o ..", 40 })
end)

scenario("a chain scores by the square, and sends stones that land as stones", function()
  local game = start(TWO_CHAIN, 2)
  local other = game.opponents[1]
  other.bottle = ""
  game:drop()
  expect({ game.score, game.figures["Best chain"], other.garbage }, { 40 + 160, "2", "####" })
  other:drop()
  expect(select(2, tostring(other.bottle):gsub("#o", "")), 4)
end)

scenario("a chain first cancels the stones that wait", function()
  local game = start(TWO_CHAIN, 2)
  game.garbage = "###"
  game:drop()
  expect({ #game:events("garbage"), game.opponents[1].garbage }, { 0, "#" })
end)

scenario("hard buries easy", function()
  local game = pillbox.start { mode = "clusters", players = { "hard", "easy" }, options = { speed = "hi" } }
  game:wait(20000)
  expect(game.status, "won")
end)
