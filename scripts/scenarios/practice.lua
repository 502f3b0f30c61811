local function room(options)
  local game = pillbox.start { mode = "practice", options = options }
  game:wait(2)
  return game
end

local TWO_ROWS = "B* .. .. .. .. .. .. ..\nR* R< Y> .. .. .. .. .."

scenario("a bottle may be on one line or several, as a clipboard gives it", function()
  for _, text in ipairs {
    TWO_ROWS,
    TWO_ROWS:gsub("\n", " "):lower(),
    "\u{FEFF}" .. TWO_ROWS:gsub("\n", "\r\n"):gsub(" ", "\u{A0}") .. "\r\n",
  } do
    expect(room({ bottle = text }).bottle, TWO_ROWS)
  end
end)

scenario("a bottle that cannot be played is refused with the reason", function()
  for text, why in pairs {
    ["B* .. .. .. .. .. ..\nR* R* .. .. .. .. .. .. .."] = "picture row 1, column 8",
    ["Bo .. .. .. .. .. .. .."] = "it has no virus",
    [(".. .. .. R* .. .. .. .. "):rep(16)] = "its neck is blocked",
    [TWO_ROWS .. " + RG"] = "two of the letters",
  } do
    local is_started, error = pcall(room, { bottle = text })
    expect({ is_started, tostring(error):find(why, 1, true) ~= nil }, { false, true }, why)
  end
end)

scenario("the chosen capsules come first, and a pasted position's replace them", function()
  local game = room { queue = "rb, YY" }
  expect({ game.capsule.colors, game.next[1].colors }, { "RB", "YY" })
  expect(room({ queue = "RB", bottle = TWO_ROWS .. " + BY" }).capsule.colors, "BY")
end)

scenario("garbage falls on demand, and an overflow does not end the game", function()
  local game = room { rules = "console", speed = "hi" }
  game:press("garbage")
  expect(#game.garbage, 2)
  game:hold("down", 3000)
  expect({ game.status, game.capsules > 20 }, { "playing", true })
end)

scenario("a cleared bottle is set out again", function()
  local bottle = ".. R* R* .. .. .. .. .."
  local game = room { bottle = bottle, queue = "RR" }
  game:press("hard_drop")
  game:wait(30)
  expect(game.bottle.viruses, 0)
  game:wait(100)
  expect(game.bottle, bottle)
  game.bottle = TWO_ROWS
  game:press("new_bottle")
  expect(game.bottle, bottle)
end)
