-- The calls that only scenarios have.

scenario("a deep difference is shown in the tables that hold it", function()
  local message = expect_error(function()
    expect({ a = { b = { c = { 1, 2 } } } }, { a = { b = { c = { 1, 3 } } } })
  end, "at .a.b.c[2]: expected 3, got 2")
  expect(message:match("actual.*"), "actual.a.b.c:   { 1, 2 }\n  expected.a.b.c: { 1, 3 }")
end)

scenario("expect_near allows its tolerance and no more", function()
  expect_near(0.1 + 0.2, 0.3, 1e-9)
  expect_near(10, 12, 2)
  for _, wrong in ipairs { 9, 0 / 0, "12" } do
    expect_error(function()
      expect_near(wrong, 12, 2)
    end, "expected 12, give or take 2, got")
  end
end)

scenario("a click outside the bottle and a piece's facing are refused", function()
  local game = pillbox.start { mode = "elbows" }
  expect_error(function()
    game:click(-3, 5)
  end, "x must be a whole number from 1 to 8, not -3")
  expect_error(function()
    game.capsule.facing = 2
  end, "does not turn a piece")
  expect({ game.frame, game.capsule.facing }, { 0, 0 })
end)

scenario("drawn gives each call with its arguments by name", function()
  local function draw(_, canvas)
    canvas:rect(1, 2.1, 3, 4, "R", 0.5)
    canvas:text("Hi", 5, 6, { color = "#102030", align = "right", size = 2 })
    canvas:sprite("R*", 7, 8, { scale = 2, frame = 1 })
    canvas:panel(1, 2, 3, 4, "Shop")
  end
  expect(pillbox.start({ mode = { draw = draw } }):drawn(), {
    { call = "rect", x = 1, y = 2.1, width = 3, height = 4, color = "red", alpha = 0.5 },
    { call = "text", text = "Hi", x = 5, y = 6, color = "#102030", alpha = 1, align = "right", size = 2 },
    { call = "sprite", sprite = "R*", x = 7, y = 8, width = 2, alpha = 1, frame = 1 },
    { call = "panel", x = 1, y = 2, width = 3, height = 4, title = "Shop" },
  })
end)

scenario("play gives several seats to bots at once", function()
  local game = pillbox.start { mode = "versus", players = 3 }
  -- Neither makes a combo this early, so no garbage tells the two bottles apart.
  game:play({ "hard", "human", "hard" }, 200)
  expect(game.bottle, game.opponents[2].bottle)
  expect({ #game:events("shift") > 0, #game.opponents[1]:events("shift") }, { true, 0 })
end)
