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
