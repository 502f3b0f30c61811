-- The elbows mode: L-shaped pieces of two capsules.

local ELBOW = { shape = "B^ .. ..\nBv R< R>" }

scenario("it deals both hands of the L, each as two capsules", function()
  local game, seen = pillbox.start { mode = "elbows" }, {}
  for _ = 1, 12 do
    seen[game.capsule.shape:gsub("%u", "X")] = true
    game.bottle = "B* .. .. .. .. .. .. .."
    game:drop()
  end
  expect(seen, { ["X^ .. ..\nXv X< X>"] = true, [".. .. X^\nX< X> Xv"] = true })
end)

scenario("four turns bring it back to where it was, and it turns against the side", function()
  local game = pillbox.start { mode = "elbows", bottle = "B* .. .. .. .. .. .. .." }
  game.capsule, game.rules.gravity = { shape = ELBOW.shape, x = 1, y = 5 }, 0
  game:press("cw", "cw", "cw", "cw")
  expect({ game.capsule.x, game.capsule.y, game.capsule.shape }, { 1, 5, ELBOW.shape })
  game:press("cw", "left", "cw")
  expect({ game.capsule.x, game.capsule.facing }, { 1, 2 })
end)

scenario("its capsules part when it lands, and viruses score as ever", function()
  local bottle = ".. .. .. Y* .. .. .. ..\n.. .. .. Y* .. .. R* R*"
  local game = pillbox.start { mode = "elbows", bottle = bottle, capsules = { ELBOW } }
  game:drop()
  expect(game.bottle, ".. .. .. B^ .. .. .. ..\n.. .. .. Bv .. .. .. ..\n" .. bottle:gsub("R%*", ".."))
  expect(game.score, 100 + 200)
end)
