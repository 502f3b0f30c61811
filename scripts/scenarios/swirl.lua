-- The swirl mode: a solution to every level, and twisting a bottle.

local swirls = require("lib.swirls")

local SETTLE = 240

local function start(options)
  return pillbox.start { mode = "swirl", options = options }
end

local function twist(game, x, y)
  game:click(x, y)
  game:wait(SETTLE)
end

scenario("every level starts at rest and is won in par, with no twist to spare", function()
  for number, level in ipairs(swirls) do
    local game = start { first = number, count = 1, spare = 0, undo = false }
    game:resolve()
    game:wait(30)
    expect(game.bottle, level.bottle)
    for _, at in ipairs(level.solution) do
      expect(game.status, "playing")
      twist(game, at[1], at[2])
    end
    expect({ number, game.status, game.score }, { number, "won", 1500 })
  end
end)

scenario("clicks made while the bottle moves are played in turn", function()
  local game = start { first = #swirls }
  for _, at in ipairs(swirls[#swirls].solution) do
    game:click(at[1], at[2])
  end
  game:wait(3 * SETTLE)
  expect(game.status, "won")
end)

scenario("hints lead back from a wrong twist, and through every level", function()
  local game = start()
  twist(game, 3, 15)
  for _ = 1, 100 do
    if game.status == "playing" then
      game:press("hint")
      twist(game, game.hint.x, game.hint.y)
    end
  end
  expect({ game.status, game.assisted, game.score }, { "won", true, 1500 * #swirls })
end)

scenario("a stage is one level, whose stars fall with each twist over par and never below the best", function()
  for _, case in ipairs { { 0, nil, 3 }, { 1, nil, 2 }, { 3, nil, 1 }, { 3, 2, 2 }, { 0, 1, 3 } } do
    local wasted, best, stars = case[1], case[2], case[3]
    local game = pillbox.start { mode = "swirl", stage = 2, options = { spare = 3 }, saved = { stars = { 1, best } } }
    -- Twisting a stray half aside changes the bottle, and leaves the solution as it is.
    for _ = 1, wasted do
      game.bottle:set(8, 16, "Ro")
      twist(game, 7, 15)
    end
    twist(game, 5, 12)
    expect({ game.status, game.saved.stars }, { "won", { 1, stars } })
  end
end)

scenario("free play earns stars too, and a hint costs those of its level only", function()
  local game = start()
  game:press("hint")
  twist(game, 6, 15)
  twist(game, 5, 12)
  expect({ game.saved.stars, game.figures.Level }, { { 1, 3 }, "3/18" })
end)

scenario("a level opens when the one before it is cleared", function()
  local stages = require("modes.swirl").stages { stars = { 2, [5] = 3 } }
  local open = {}
  for number, stage in ipairs(stages) do
    open[#open + 1] = not stage.locked and number or nil
  end
  expect({ #stages, open, stages[1].stars }, { #swirls, { 1, 2, 5, 6 }, 2 })
end)

scenario("a child that removes the options keeps the stages", function()
  local game = pillbox.start { mode = { extends = "swirl", options = { first = false, count = false } }, stage = 3 }
  expect(game.bottle, swirls[3].bottle)
end)

scenario("a twist that changes nothing is free", function()
  local game = start()
  twist(game, 1, 1)
  twist(game, 8, 16)
  expect(game.figures["Twists left"], "3")
end)

scenario("out of twists, play stops until undo or retry", function()
  local game = start { spare = 1 }
  twist(game, 2, 15)
  local after_one = game.bottle:copy()
  twist(game, 2, 15)
  local after_two = game.bottle:copy()
  twist(game, 2, 15)
  expect({ game.bottle, game.banner }, { after_two, "Out of twists: undo or retry" })
  game:press("undo")
  expect({ game.bottle, game.figures["Twists left"] }, { after_one, "1" })
  game:click(2, 15)
  game:press("retry")
  game:wait(SETTLE)
  expect(game.bottle, swirls[1].bottle)
end)

scenario("without undo, running out of twists loses", function()
  local game = start { spare = 0, undo = false }
  twist(game, 2, 15)
  expect(game.status, "lost")
end)

scenario("a match that leaves a virus with too few of its colour is pointed out", function()
  local game = pillbox.start {
    mode = "swirl",
    bottle = [[
      .. .. .. R* .. .. .. ..
      R* R* R* .. .. .. .. R*
    ]],
  }
  twist(game, 4, 15)
  expect({ game.bottle.viruses, game.banner }, { 1, "A virus is stranded: undo or retry" })
  game:press("undo")
  expect(game.bottle.viruses, 5)
end)

scenario("a twist turns a pair inside the block, cuts one across its edge, and carries tags", function()
  local bottle = pillbox.bottle([[
    R< B> .. .. .. .. .. ..
    Y* Y< R> .. .. .. .. ..
  ]])
  bottle:set(1, 16, "Y*", 7)
  expect(
    { bottle:twist(1, 15), bottle:twist(8, 15), bottle:twist(1, 16), bottle:twist(0, 1) },
    { true, false, false, false }
  )
  expect(tostring(bottle):sub(-47), "B^ Yo .. .. .. .. .. ..\nRv Y* Ro .. .. .. .. ..")
  expect(bottle:tag(2, 16), 7)
  bottle:twist(1, 15, "cw")
  expect(tostring(bottle):sub(-47), "R< B> .. .. .. .. .. ..\nY* Yo Ro .. .. .. .. ..")
end)
