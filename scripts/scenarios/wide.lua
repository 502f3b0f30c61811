-- The wide mode: twelve columns and four colours.

scenario("the viruses fill twelve columns, in four colours", function()
  for level, count in pairs { [0] = 6, [10] = 66, [20] = 126 } do
    local game = pillbox.start { mode = "wide", options = { level = level } }
    expect({ game.bottle.width, game.bottle.viruses }, { 12, count })
    for letter in ("YRBG"):gmatch(".") do
      expect(tostring(game.bottle):find(letter .. "*", 1, true) ~= nil, true, letter)
    end
  end
end)

scenario("capsules come in the middle, and green ones come too", function()
  local game, seen = pillbox.start { mode = "wide" }, {}
  expect({ game.capsule.x, #game.next }, { 6, 2 })
  for _ = 1, 30 do
    seen[game.capsule.colors:sub(1, 1)] = true
    game.bottle = ""
    game:drop()
  end
  expect(seen, { Y = true, R = true, B = true, G = true })
end)

scenario("green matches at the far wall, and the next level follows", function()
  local game = pillbox.start { mode = "wide", bottle = (".. "):rep(10) .. "G* G*", capsules = { "GG" } }
  game:press("down", "right", "right", "right")
  game:drop()
  expect({ game.score, game.figures.Level, game.bottle.viruses }, { 600, "1", 12 })
end)
