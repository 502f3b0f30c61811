-- The three kick policies.

-- Turns an upright capsule in column `x` of the floor, and returns its column if it ends up horizontal.
local function turn(kick, spin, x, floor)
  local game = pillbox.start { mode = "default", kick = kick, bottle = floor }
  game.capsule = { x = x, y = 16, dir = "v", colors = "RY" }
  game:press(spin)
  return game.capsule.dir == "h" and game.capsule.x or "refused"
end

local OPEN = ".. .. .. .. .. .. .. .."
local RIGHT_BLOCKED = ".. .. .. .. B* .. .. .."
local LEFT_BLOCKED = ".. .. B* .. .. .. .. .."
local BOTH_BLOCKED = ".. .. B* .. B* .. .. .."

local function outcomes(kick, spin)
  return {
    turn(kick, spin, 4, OPEN),
    turn(kick, spin, 4, RIGHT_BLOCKED),
    turn(kick, spin, 4, LEFT_BLOCKED),
    turn(kick, spin, 4, BOTH_BLOCKED),
    turn(kick, spin, 1, OPEN),
    turn(kick, spin, 8, OPEN),
  }
end

scenario("classic lies to the right or kicks left, whichever way it turns", function()
  expect(outcomes("classic", "cw"), { 4, 3, 4, "refused", 1, 7 })
  expect(outcomes("classic", "ccw"), { 4, 3, 4, "refused", 1, 7 })
  expect(outcomes(nil, "ccw"), outcomes("classic", "ccw"))
end)

scenario("directional lies the way it turns", function()
  expect(outcomes("directional", "cw"), { 4, 3, 4, "refused", 1, 7 })
  expect(outcomes("directional", "ccw"), { 3, 3, 4, "refused", 1, 7 })
end)

scenario("none never kicks", function()
  expect(outcomes("none", "cw"), { 4, "refused", 4, "refused", 1, "refused" })
  expect(outcomes("none", "ccw"), outcomes("none", "cw"))
end)

scenario("a blocked capsule kicks left", function()
  local game = pillbox.start { mode = "default", seed = 1, capsules = { "RY" }, bottle = "B* .. .. .. .. .. .. .." }
  game:press("down", "ccw", "right", "right", "right", "right", "cw")
  expect(game.capsule.x, 7)
  game:drop()
  expect(game.bottle, "B* .. .. .. .. .. R< Y>")
end)
