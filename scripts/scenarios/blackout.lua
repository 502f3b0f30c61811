-- The blackout mode: the bottle fades from view.

local blackout = require("modes.blackout")

-- Starts a child mode whose `draw` records the opacity of the darkness. Its capsules do not fall.
local function start(options)
  local cover
  local canvas = { width = 8, height = 16 }
  function canvas.rect(_, x, y, width, height, _, alpha)
    expect({ x, y, width, height }, { 1, 1, 8, 16 })
    cover = alpha
  end
  local mode = {
    extends = "blackout",
    rules = { gravity = 0 },
    setup = function(game)
      game.bottle = "B* R* R* .. .. .. .. .."
    end,
    draw = function(game)
      cover = 0
      blackout.draw(game, canvas)
    end,
  }
  return pillbox.start { mode = mode, options = options, capsules = { "RR", "BB" } }, function()
    return cover
  end
end

scenario("the bottle is lit for six seconds, and fades in two", function()
  local game, cover = start()
  for _, step in ipairs { { 360, 0 }, { 60, 0.5 }, { 60, 1 }, { 600, 1 } } do
    game:wait(step[1])
    expect(cover(), step[2], "frame " .. game.frame)
  end
  expect(game.state, {})
end)

scenario("a match lights it for a moment", function()
  local game, cover = start { look = 0 }
  game:wait(120)
  game:drop()
  expect(cover(), 0)
  game:wait(180)
  expect(cover(), 1)
end)

scenario("a flare lights it, while there are flares and it is dark", function()
  local game, cover = start { look = 1, flares = 1 }
  game:press("flare")
  expect(game.figures.Flares, "1")
  game:wait(180)
  game:press("flare")
  expect({ cover(), game.figures.Flares }, { 0, "0" })
  game:wait(300)
  game:press("flare")
  expect({ cover(), game:events("sound")[3].name }, { 1, "refuse" })
end)

scenario("each level begins in the light, with all its flares", function()
  local game, cover = start { look = 3 }
  game:wait(300)
  game:press("flare")
  game.bottle:set(1, 16, "..")
  game:drop()
  game:wait(180)
  expect({ cover(), game.figures.Flares }, { 0, "3" })
  game:wait(120)
  expect(cover(), 1)
end)

scenario("the light comes back when the game is lost", function()
  local game, cover = start { look = 0 }
  game:wait(120)
  game.bottle:set(4, 1, "Y*")
  game:drop()
  expect({ game.status, cover() }, { "lost", 0 })
end)

scenario("in the dark it is the default game", function()
  local function play(mode)
    local game = pillbox.start { mode = mode, options = { speed = "low" } }
    game:wait(1200)
    return game:hash()
  end
  expect(play("blackout"), play("default"))
end)

scenario("in the dark a bot sees no cell, and the shipped ones play on from memory", function()
  local function play(mode, bot)
    local game = pillbox.start { mode = mode, options = { speed = "low", level = 3, levels = 1 } }
    game:play(bot, 3000)
    return game:hash()
  end
  for _, bot in ipairs { "greedy", "easy" } do
    expect(play({ extends = "blackout", options = { look = 0 } }, bot), play("default", bot))
  end
end)
