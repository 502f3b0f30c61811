local OVERHANG = [[
  B* .. .. .. .. .. .. ..
  .. .. Y* .. .. .. .. ..
]]

local function names(placements)
  local found = {}
  for index, at in ipairs(placements) do
    found[index] = at.x .. "," .. at.y .. at.dir .. at.colors
  end
  return " " .. table.concat(found, " ") .. " "
end

scenario("placements are in order, with both orders of two colours and one of a pair", function()
  local game = pillbox.start { mode = "default", bottle = "", capsules = { "RY" } }
  expect(#game:placements(), 30)
  expect(names(game:placements()):sub(1, 41), " 1,16hYR 1,16hRY 1,16vYR 1,16vRY 2,16hYR ")
  expect(#game:placements(game.bottle, "BB"), 15)
  expect(names(game:placements(game.bottle, game.capsule)), names(game:placements()))
end)

scenario("a place that needs a kick is offered only under a policy that has it", function()
  for kick, offered in pairs { classic = true, directional = true, none = false } do
    local game = pillbox.start { mode = "default", kick = kick, bottle = OVERHANG, capsules = { "RR" } }
    expect(names(game:placements()):find(" 1,16hRR ", 1, true) ~= nil, offered, kick)
  end
end)

scenario("placements shrink as the capsule falls, and there are none without one", function()
  local game = pillbox.start { mode = "default", bottle = "B* .. .. .. .. .. .. ..\n" .. OVERHANG, capsules = { "RR" } }
  expect(names(game:placements()):find(" 1,13vRR ", 1, true) ~= nil, true)
  game:hold("down", 29)
  expect(game.capsule.y, 15)
  expect(names(game:placements()):find(" 1,13vRR ", 1, true), nil)
  game:press("hard_drop")
  expect(game:placements(), {})
end)

scenario("a capsule takes the frames that were foretold", function()
  for _, mode in ipairs { "default", "classic" } do
    local game = pillbox.start { mode = mode, options = { level = 8 } }
    local before, costs = game.bottle:copy(), {}
    for _, at in ipairs(game:placements()) do
      costs[names { at }] = at.frames + game:frames_after(at, select(2, before:after(at)))
    end
    game:play("greedy", 400)
    expect(game:events("capsule")[2].frame, costs[names { game:events("lock")[1] }], mode)
  end
end)

scenario("greedy clears a level", function()
  local game = pillbox.start { mode = "default", options = { level = 3, levels = 1 } }
  game:play("greedy")
  expect(game.status, "won")
end)

scenario("a bot in another seat plays while the scenario waits", function()
  local game = pillbox.start { mode = "versus", players = { "human", "random" } }
  game:wait(200)
  expect(game.capsules, 1)
  expect(game.opponents[1].capsules > 3, true)
end)

scenario("a bot and a bottle that do not fit the game are refused", function()
  expect_error(function()
    pillbox.start { mode = "default", players = { "gredy" } }
  end, "did you mean 'greedy'")
  expect_error(function()
    pillbox.start({ mode = "wide" }):placements(pillbox.bottle(""), "RR")
  end, "the bottle is 8 by 16")
end)

scenario("the expert's stance follows both bottles", function()
  local stance = require("lib.stance")
  local MANY = ("R* B* Y* R* B* Y* R* B*\nB* Y* R* B* Y* R* B* Y*\n"):rep(2)
  local FEW = "R* .. .. .. .. .. .. .."
  local HIGH = ".. .. .. R* .. .. .. ..\n" .. (".. .. .. .. .. .. .. ..\n"):rep(9) .. MANY
  for _, case in ipairs {
    { MANY, MANY, "level" },
    { FEW, MANY, "race" },
    { MANY, FEW, "attack" },
    { MANY, HIGH, "attack" },
    { HIGH, FEW, "dig" },
  } do
    local game = pillbox.start { mode = "versus" }
    game.bottle, game.opponents[1].bottle = case[1], case[2]
    expect((stance.choose(game, game.bottle)), case[3])
  end
end)

scenario("the ladder's top rung clears a bottle in under half the time of its lowest", function()
  local function frames(bot)
    local total = 0
    for seed = 1, 3 do
      local game = pillbox.start { mode = "default", seed = seed, options = { levels = 1, level = 2 } }
      game:play(bot, 10000)
      total = total + game.frame
    end
    return total
  end
  expect(2 * frames("moon") < frames("dozy"), true)
end)

local RUNGS = { "dozy", "dash", "mole", "warts", "peas", "spindle", "humerus", "mothilda", "gutter", "moon" }
for strength, rung in ipairs(RUNGS) do
  scenario(rung .. " is the dial at " .. strength, function()
    local bottles = {}
    for index, bot in ipairs { rung, "rival:strength=" .. strength } do
      local game = pillbox.start { mode = "default", options = { level = 8 } }
      game:play(bot, 900)
      expect(game.capsules > 4, true)
      bottles[index] = game.bottle
    end
    expect(bottles[1], bottles[2])
  end)
end
