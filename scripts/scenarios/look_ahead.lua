local CORNERS = [[
  .. .. .. .. .. .. .. ..
  R* .. .. .. .. .. .. B*
]]

local function start(capsules, bottle)
  return pillbox.start { mode = "default", capsules = capsules, bottle = bottle or CORNERS }
end

local function refuses(complaint, ...)
  local ok, message = pcall(...)
  expect(ok, false)
  expect(tostring(message):find(complaint, 1, true) and complaint or message, complaint)
end

scenario("heights and features describe a bottle", function()
  local bottle = pillbox.bottle([[
    .. Y< B> .. .. .. .. ..
    .. R* .. .. .. .. .. ..
    .. R* .. .. .. .. .. Bo
  ]])
  expect(bottle:heights(), { 0, 3, 3, 0, 0, 0, 0, 1 })
  local features = bottle:features()
  expect({ features.viruses, features.halves, features.buried, features.drop }, { 2, 3, 2, 2 })
  expect({ features.virus_stacks_2, features.cover_stacks, features.spare_stacks }, { 1, 1, 2 })
  refuses("did you mean 'buried'?", function()
    return features.burried
  end)
end)

scenario("with no beam, a value is the weighted sum for one placement", function()
  local game = start { "RY" }
  local ranked = game:look_ahead({ frames = -0.5, virus_stacks_2 = 40, spare_stacks = -7 }, { beam = {} })
  expect(#ranked, #game:placements())
  for _, placement in ipairs(ranked) do
    local after, outcome = game.bottle:after(placement)
    local features, frames = after:features(), placement.frames + game:frames_after(placement, outcome)
    expect(placement.value, -0.5 * frames + 40 * features.virus_stacks_2 - 7 * features.spare_stacks)
  end
end)

scenario("it plans with the preview, and with nothing beyond it", function()
  local function best(capsules)
    return start(capsules, "R* .. .. .. .. .. .. .."):look_ahead({ won = 90 }, { beam = { 1000, 1000 } })[1].value
  end
  expect(best { "RR", "RY", "BB" }, 90)
  -- Five of the nine capsules have the red half that is still needed.
  expect(best { "RR", "BB", "RR" }, 50)
  expect(best { "RR", "BB", "BB" }, 50)
end)

scenario("with no capsule there is nothing to rank", function()
  local game = start { "RY" }
  game:press("hard_drop")
  expect(game.capsule, nil)
  expect(game:look_ahead {}, {})
end)

scenario("a faulty weight or option is refused by name", function()
  local game = start { "RY" }
  refuses("unknown weight 'virusses'; did you mean 'viruses'?", game.look_ahead, game, { virusses = 1 })
  refuses("weight 'won' must be a number from -1e15 to 1e15", game.look_ahead, game, { won = math.huge })
  refuses("the weights must be a table", game.look_ahead, game)
  refuses("did you mean 'beam'?", game.look_ahead, game, {}, { bean = {} })
  refuses("'beam' must be a list", game.look_ahead, game, {}, { beam = 8 })
  refuses("each width in 'beam' must be a whole number from 1 to 1000", game.look_ahead, game, {}, { beam = { 0 } })
  refuses("'discount' must be a number from 0 to 1", game.look_ahead, game, {}, { discount = 2 })
end)

scenario("an adaptive search places the next capsule to suit the colours that follow it", function()
  local weights = { virus_stacks_2 = 10, virus_stacks_3 = 25, viruses = -100, cover_stacks = -40, spare_stacks = -9 }
  local gains = 0
  for _, capsules in ipairs { { "RB", "RB" }, { "YY", "RB" }, { "RY", "BY" }, { "BB", "RY" } } do
    local game = start(capsules)
    local fixed = game:look_ahead(weights, { beam = { 30, 900 } })[1].value
    local adaptive = game:look_ahead(weights, { beam = { 30, 900 }, adaptive = true })[1].value
    expect(adaptive >= fixed, true)
    gains = gains + adaptive - fixed
  end
  expect(gains > 0, true)
end)

scenario("pruning with a wide margin changes nothing, and never skips a clear", function()
  local game = start({ "RR", "BB" }, "R* .. .. .. .. .. .. ..")
  expect(game:look_ahead({ won = 90 }, { beam = { 1000, 1000 }, prune = 0 })[1].value, 50)
  local weights = { frames = -1, virus_stacks_2 = 40, spare_stacks = -30 }
  expect(game:look_ahead(weights, { beam = { 5, 9 }, prune = 1e6 }), game:look_ahead(weights, { beam = { 5, 9 } }))
end)

scenario("an attack counts once for a combo, and a tuck counts its row", function()
  local combo = start({ "RB" }, "R* B* .. .. .. .. .. ..\nRo Bo .. .. .. .. .. ..\nRo Bo .. .. .. .. .. Y*")
  expect(combo:look_ahead({ attack = 7 }, { beam = {} })[1].value, 7)
  local overhang = start({ "YY", "YY" }, ".. B* .. .. .. .. .. ..\n.. .. .. .. .. .. .. ..")
  expect(overhang:look_ahead({ tucked_rows = 1 }, { beam = { 30 } })[1].value, 16)
end)
