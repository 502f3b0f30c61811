-- Remedies: the run, the shop, each remedy and each twist.

local LEVELS, FIRST_PRICE = 14, 200
-- A capsule "RR" dropped from the neck completes the red line.
local RED_LINE = "B* R* R* .. .. .. .. .."
local SPARE = "\nB* Y* B* Y* B* Y* B* Y*"

---Starts the first level again with some remedies. The fields are `patient`, `bottle`, `capsule` and `stock`.
local function start(held, fields)
  fields = fields or {}
  local game = pillbox.start { mode = "remedies" }
  for id in held:gmatch("%a+") do
    game.state.held[id] = true
  end
  game.state.queue[1], game.state.stock = fields.patient or "dormouse", fields.stock or 50
  game:restart()
  game:wait()
  if fields.bottle then
    game.bottle = fields.bottle
    game.capsule = fields.capsule or "RR"
  end
  return game
end

local function dropped(held, bottle, capsule)
  local game = start(held, { bottle = bottle, capsule = capsule })
  game:drop()
  return game
end

local function cure(game)
  game.bottle, game.capsule = ".. R* R* .. .. .. .. ..", "RR"
  game:drop()
end

---Drops capsules, each into the same bottle, and returns them.
local function deal(game, count, bottle)
  local capsules = {}
  for number = 1, count do
    game.bottle = bottle or SPARE
    local capsule = game.capsule
    capsules[number] = { colors = capsule.shape and "piece" or capsule.colors, tags = capsule.tags }
    game:drop()
  end
  return capsules
end

local function count(game, field, value)
  local found = 0
  for _, cell in ipairs(game.bottle:cells()) do
    found = found + (cell[field] == value and 1 or 0)
  end
  return found
end

---Returns a game at its first question, and the number of the choice with this name.
local function offered(name)
  for seed = 1, 60 do
    local game = pillbox.start { mode = "remedies", seed = seed }
    cure(game)
    for number, choice in ipairs(game.question.choices) do
      if choice.name == name then
        return game, number
      end
    end
  end
  error(name .. " was never offered")
end

local DELIVERY = start("").state.stock - 50

scenario("a capsule costs one of the stock, and points buy more", function()
  expect(dropped("", SPARE).state.stock, 50 + DELIVERY - 1)
  local game = dropped("", RED_LINE)
  expect({ game.score, game.figures.Stock }, { FIRST_PRICE, tostring(50 + DELIVERY) })
end)

scenario("the run is lost with the last capsule, after a warning", function()
  local game = start("")
  game.state.stock = 6
  deal(game, 1, "B* .. .. .. .. .. .. ..")
  expect(game.banner, "5 capsules left")
  deal(game, 5, "B* .. .. .. .. .. .. ..")
  expect({ game.status, game.banner }, { "lost", "Out of capsules" })
end)

scenario("an overflow loses the run", function()
  local game = start("")
  game:hold("down", 3000)
  expect({ game.status, game.banner }, { "lost", "The bottle overflowed" })
end)

scenario("a cure offers three remedies and spare capsules, and the choice is kept", function()
  local game = start("")
  cure(game)
  local choices = game.question.choices
  expect({ #choices, choices[4].name }, { 4, "Spare capsules" })
  game:answer(2)
  game:wait()
  expect({ game.state.held, game.figures.Level }, { { [choices[2].picture] = true }, "2" })
  game:press("remedies")
  expect(game.dialogue, "Your remedies: " .. choices[2].name)
  game:press("remedies")
  expect(game.dialogue, nil)
end)

for name, gain in pairs { ["Spare capsules"] = 12, ["Bitter Aloes"] = 45 - 2, Garlic = 8 } do
  scenario(name .. " adds to the stock", function()
    local game, number = offered(name)
    local stock = game.state.stock
    game:answer(number)
    game:wait()
    expect(game.state.stock, stock + DELIVERY - 1 + gain)
  end)
end

scenario("Garlic cancels three twists", function()
  local game, number = offered("Garlic")
  for level = 2, 5 do
    game.state.queue[level] = "peas"
    game:answer(level == 2 and number or 4)
    game:wait()
    expect(game.rules.match, level == 5 and "groups" or "lines")
    cure(game)
  end
end)

scenario("a win earns stars and opens the next shift", function()
  local game = start("")
  game.state.level = LEVELS
  cure(game)
  expect({ game.status, game.saved.stars }, { "won", { 3 } })
  local stages = require("modes.remedies").stages(game.saved)
  expect({ stages[1].stars, stages[2].locked, stages[3].locked }, { 3, false, true })
end)

for wins, size in pairs { [0] = 20, 23, 26 } do
  scenario(("%d wins put %d remedies in the shop"):format(wins, size), function()
    local game = pillbox.start { mode = "remedies", saved = { stars = { table.unpack({ 1, 1 }, 1, wins) } } }
    local taken = -1
    repeat
      game.state.level, game.state.queue[2], taken = 1, "dormouse", taken + 1
      cure(game)
      local left = #game.question.choices - 1
      game:answer(1)
      game:wait()
    until left == 0
    expect(taken, size)
  end)
end

-- Each case is the remedies, the bottle, the capsule and the score.
for _, case in ipairs {
  { "rosehip", RED_LINE, "RR", 440 },
  { "liquorice", "B* R* R* .. .. R* .. ..", "RR", 650 },
  { "liquorice", RED_LINE, "RR", 200 },
  { "nettle", RED_LINE, "RR", 320 },
  { "pestle", RED_LINE, "RR", 220 },
  { "lemon", "B* Y* Y* .. .. .. .. ..", "YY", 360 },
  { "lemon", RED_LINE, "RR", 200 },
  { "coffee", RED_LINE, "RR", 280 },
  { "ginger", "R* R* R* .. .. .. .. ..\nY* B* Y* B* .. B* B* ..", "RB", 300 + 2 * (300 + 250) },
  { "gold", RED_LINE, { colors = "RR", tags = { 0, 2 } }, 400 },
  { "mustard pestle rosehip coffee", "R* B* .. .. .. R* R* Y*\n.. .. .. Y* .. .. .. ..", "RR", 1484 },
} do
  scenario(("%s scores %d"):format(case[1], case[4]), function()
    expect(dropped(case[1], case[2], case[3]).score, case[4])
  end)
end

-- Each case is the remedies, the bottle, the capsule and the bottle afterwards.
local BOMB = { colors = "RR", tags = { 1, 0 } }
for _, case in ipairs {
  { "mustard", RED_LINE .. SPARE, "RR", SPARE },
  { "pepper", RED_LINE .. "\n.. .. .. R* Y* R* .. ..", "RR", "B* .. .. .. .. .. .. ..\n.. .. .. .. Y* R* .. .." },
  { "willow", RED_LINE .. "\nR* .. .. .. Y* R* .. ..", "RR", "B* .. .. .. .. .. .. ..\n.. .. .. .. Y* R* .. .." },
  { "fizz", RED_LINE .. SPARE, BOMB, "B* .. .. .. .. .. .. ..\nB* Y* .. .. .. Y* B* Y*" },
  { "castor", (".. .. .. R* .. .. .. ..\n"):rep(3) .. "B* .. .. Y* .. .. .. ..", "RB", "B* .. .. .. Bo .. .. .." },
} do
  scenario(case[1] .. " bursts more cells", function()
    expect(dropped(case[1], case[2], case[3]).bottle, case[4])
  end)
end

scenario("Castor Oil sets off a bomb", function()
  local game = start("castor fizz", { bottle = (".. .. .. R* .. .. .. ..\n"):rep(3) .. "B* .. Y* Bo Y* .. .. .." })
  game.bottle:set(4, 16, "Bo", 1)
  game:drop()
  expect(game.bottle.viruses, 1)
end)

scenario("Leeches remove five viruses, and Nettles add four", function()
  local plain = start("").bottle.viruses
  expect({ start("leeches").bottle.viruses, start("nettle").bottle.viruses }, { plain - 5, plain + 4 })
end)

scenario("Chamomile slows capsules, and Black Coffee speeds them up", function()
  local game = start("chamomile")
  expect({ game.rules.gravity, game.rules.preview, game.state.stock }, { 43, 3, 50 + DELIVERY + 4 })
  expect(start("coffee").rules.gravity, 14)
end)

scenario("Yeast pays interest, up to a limit", function()
  expect(start("yeast", { stock = 30 }).state.stock, 30 + DELIVERY + 5)
  expect(start("yeast", { stock = 200 }).state.stock, 200 + DELIVERY + 8)
end)

scenario("Smelling Salts save a run once", function()
  local game = start("salts", { bottle = SPARE })
  game.state.stock = 1
  game:drop()
  expect(game.bottle, SPARE)
  expect({ game.status, game.state.stock }, { "playing", 35 })
  game.state.stock, game.capsule = 1, "RR"
  game:drop()
  expect(game.status, "lost")
end)

scenario("Smelling Salts undo an overflow", function()
  local game = start("salts")
  while not game.state.revived do
    game:drop()
  end
  game:drop()
  expect(game.status, "playing")
end)

scenario("the Dropper deals only the colours that are left", function()
  local capsules = deal(start("dropper"), 6, "B* .. .. .. .. .. .. ..")
  for number = 3, 6 do
    expect(capsules[number].colors, "BB")
  end
end)

scenario("Double Dose, Gold Leaf and Fizzing Powder change capsules in turn", function()
  local capsules = deal(start("double gold fizz"), 9)
  for number = 3, 9, 3 do
    expect(capsules[number].colors:sub(1, 1), capsules[number].colors:sub(2))
  end
  expect({ capsules[5].tags, capsules[6].tags }, { { 0, 2 }, { 1, 0 } })
end)

scenario("a Lozenge takes the last two viruses", function()
  expect(dropped("lozenge", "B* R* R* .. .. .. .. Y*").phase, "asking")
  expect(dropped("lozenge", "B* R* R* .. .. .. B* Y*").phase, "control")
end)

scenario("Soap washes lone halves away for capsules", function()
  local game = start("soap", { bottle = "B* Yo #o .. .. .. .. .." })
  game.state.used = 14
  game:drop()
  expect(game.bottle, "B* .. .. R< R> .. .. ..")
  expect(game.state.stock, 50 + DELIVERY)
end)

scenario("Bilberries return a capsule for three blue matches", function()
  local game = start("bilberry")
  for _ = 1, 3 do
    game.bottle, game.capsule = "R* Bo Bo .. .. .. .. ..", "BB"
    game:drop()
  end
  expect(game.state.stock, 50 + DELIVERY - 2)
end)

scenario("Honey rewards a streak, until a capsule misses", function()
  local game, scores = start("honey"), {}
  for number, colors in ipairs { "RR", "RR", "YY", "RR" } do
    game.bottle, game.capsule = RED_LINE, colors
    game:drop()
    scores[number] = game.score
  end
  expect(scores, { 200, 480, 480, 680 })
end)

scenario("Iron Tonic adds points only on a low stock", function()
  expect(dropped("tonic", RED_LINE).score, 200)
  local game = start("tonic", { bottle = RED_LINE, stock = 0 })
  game:drop()
  expect(game.score, 340)
end)

scenario("Dash halves the points once his clock runs out", function()
  local game = start("", { patient = "snail", bottle = RED_LINE })
  game.state.began = -45 * 60
  game:drop()
  expect({ game.score, game.figures.Seconds }, { 100, "0" })
end)

scenario("Major Mole brings rock, and stones that crack", function()
  local game = start("", { patient = "mole" })
  expect({ count(game, "cell", "##"), count(game, "cell", "#o") }, { 12, 4 })
  game.bottle, game.capsule = "B* R* R* .. .. #o .. ..", "RR"
  game:drop()
  expect(count(game, "cell", "#o"), 0)
end)

scenario("Lucky Warts is cured with his last marked virus", function()
  local game = start("", { patient = "toad" })
  expect(count(game, "tag", 4), 4)
  game.bottle, game.capsule = RED_LINE, "RR"
  game.bottle:set(2, 16, "R*", 4)
  game:drop()
  expect(game.phase, "asking")
end)

scenario("Nan Spindle drops halves, and Mr. Humerus deals elbows", function()
  local game = start("", { patient = "spider" })
  deal(game, 10)
  expect(#game:events("garbage"), 1)
  expect(deal(start("", { patient = "skeleton" }), 4)[4].colors, "piece")
end)

scenario("Mothilda's bottle goes dark until a match", function()
  local game = start("", { patient = "moth", bottle = RED_LINE })
  game:wait(305)
  expect(game:hidden(), true)
  game:drop()
  expect(game:hidden(), false)
end)

scenario("a cure in the dark leaves the next bottle lit", function()
  local game = start("", { patient = "moth", bottle = RED_LINE })
  game.state.queue[2] = "dormouse"
  game:wait(305)
  cure(game)
  game:answer("Spare capsules")
  game:wait()
  expect(game:hidden(), false)
end)

scenario("Old Gutter's ice takes two matches, and scores only on the second", function()
  local game = start("", { patient = "gargoyle" })
  expect(count(game, "tag", 3), 2)
  game.bottle, game.capsule = RED_LINE, "RR"
  game.bottle:set(2, 16, "R*", 3)
  game:drop()
  expect({ game.bottle.viruses, count(game, "tag", 3), game.score }, { 2, 0, 100 })
end)

scenario("the Moon raises three rows and no more", function()
  local game, rises = start("", { patient = "moon" }), {}
  for number = 1, 50 do
    deal(game, 1, "B* .. .. .. .. .. .. ..")
    rises[#rises + 1] = game.bottle:get(1, 15) == "B*" and number or nil
  end
  expect(rises, { 12, 24, 36 })
end)

local score, level = 0, 1

local function invariants(game)
  local state, held = game.state, 0
  for _ in pairs(state.held) do
    held = held + 1
  end
  assert(state.stock >= (game.phase == "control" and 1 or 0), "a capsule was dealt from an empty stock")
  assert(game.score >= score and (state.level == level or state.level == level + 1), "the run went back")
  assert(held < state.level and state.level <= LEVELS, "there is more than one remedy for each cure")
  assert(game.status ~= "won" or state.level == LEVELS, "the run was won early")
  for _, choice in ipairs(game.question and game.question.choices or {}) do
    assert(not state.held[choice.picture], "a remedy was offered twice")
  end
  score, level = game.score, state.level
end

explore("a run keeps its stock, score and remedies in order", {
  start = { mode = "remedies" },
  vary = { "stage" },
  games = 12,
  check = invariants,
})

explore("very short levels keep the stock, score and remedies in order", {
  start = {
    mode = {
      extends = "remedies",
      setup = function(game)
        game:super()
        game.bottle = ".. .. R* R* R* .. .. .."
      end,
    },
  },
  games = 20,
  check = invariants,
})

local ALL = "leeches chamomile garlic aloes yeast salts dropper double gold mustard castor pepper willow fizz "
  .. "lozenge soap rosehip bilberry liquorice ginger nettle pestle lemon honey coffee tonic"

explore("all the remedies work together, and a bottle with no viruses is never played", {
  start = {
    mode = {
      extends = "remedies",
      setup = function(game)
        game:super()
        for id in ALL:gmatch("%a+") do
          game.state.held[id] = true
        end
      end,
    },
  },
  games = 10,
  check = function(game)
    assert(game.phase ~= "control" or (game.bottle.viruses > 0 and game.state.stock > 0))
  end,
})
