-- The quarry mode: walls, stones and ice.

scenario("every level has rock, ice and viruses, and no virus is under rock", function()
  for level = 0, 24, 5 do
    local bottle = pillbox.start({ mode = "quarry", options = { level = level }, seed = level }).bottle
    local rock, iced = {}, 0
    for _, cell in ipairs(bottle:cells()) do
      expect(cell.virus and rock[cell.x] or false, false)
      rock[cell.x] = rock[cell.x] or cell.cell == "##"
      iced = iced + cell.tag
    end
    expect({ tostring(bottle):find("##") ~= nil, iced }, { true, (bottle.viruses + 3) // 4 })
    expect(iced > 0, true)
  end
end)

scenario("an iced virus thaws at the first match, and scores and goes at the second", function()
  local game = pillbox.start {
    mode = "quarry",
    options = { levels = 1 },
    bottle = "## Ro R* .. .. ## ## ##",
    capsules = { "RR", "RR" },
  }
  game.bottle:set(3, 16, "R*", 1)
  game:drop()
  expect({ game.bottle:get(3, 16), game.bottle:tag(3, 16), game.score, game.status }, { "R*", 0, 0, "playing" })
  game.bottle:set(2, 16, "Ro")
  game:drop()
  expect({ game.score, game.status }, { 200, "won" })
end)

scenario("a match cracks the stones beside it, and leaves the rock", function()
  local game = pillbox.start { mode = "quarry", bottle = "## Ro Ro .. .. #o #o B*", capsules = { "RR" } }
  game:drop()
  expect(game.bottle, "## .. .. .. .. .. #o B*")
  expect(game.score, 50)
end)

scenario("a bot clears one shape after another", function()
  local game = pillbox.start { mode = "quarry", options = { level = 0, levels = 3 } }
  game:play("expert", 60000)
  expect(game.status, "won")
end)
