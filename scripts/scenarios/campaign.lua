-- These use slashes, because a name with dots would be loaded as a mode.
local curve = require("modes/campaign/parts/curve")
local progress = require("modes/campaign/parts/progress")

local RIVALS = require("modes/campaign/parts/cast").rivals

---Skips dialogue until play begins or the game ends.
---@param game pillbox.Game
local function skip(game)
  while game.phase == "halted" do
    game:press("hard_drop")
  end
end

---Starts a stage, and runs it to its first capsule.
---@param stage integer
---@param fields? table
---@return pillbox.Game
local function begin(stage, fields)
  fields = fields or {}
  fields.mode, fields.stage = "campaign", stage
  local game = pillbox.start(fields)
  skip(game)
  game:wait()
  return game
end

-- stylua: ignore
local WEIGHTS = {
  viruses = -200, halves = -40, touching = 25, side_by_side = 10, virus_stacks = -80, cover_stacks = -80,
  spare_stacks = -40, one_away = 50, two_away = 40, high = -100, stuck_cover = -50, tagged = -300,
  won = 3000, lost = -9000,
}

---Plays until the stage is decided. Capsules are placed directly, which is much faster than running a bot.
---@param game pillbox.Game
local function play(game)
  while game.phase ~= "halted" do
    if game.phase == "control" then
      game.capsule = game:look_ahead(WEIGHTS, { beam = {} })[1]
      game:lock()
    end
    game:wait(4)
  end
end

---Wins with one capsule.
---@param game pillbox.Game
---@param bottle string
local function cure(game, bottle)
  game.bottle, game.capsule.colors = bottle, "RY"
  game:press("hard_drop")
  game:wait(120)
end

local SINGLE = ".. .. .. R* .. .. .. ..\n.. .. .. Ro .. .. .. ..\n.. .. .. Ro .. .. .. .."
local CHAIN = ".. .. .. R* .. .. .. ..\n.. .. .. R* .. .. .. ..\n.. .. .. R* .. .. .. ..\n.. .. .. Bo .. Y* Y* Y*"

scenario("the whole night is played through to its ending, each win opening the next stage", function()
  local saved = {}
  for number, rival in ipairs(RIVALS) do
    for other in ipairs(RIVALS) do
      expect(progress.locked(saved, "mild", RIVALS, other), other > number, "stage " .. other)
    end
    local game = begin(number, { saved = saved })
    expect(game.opponents[1].name, rival.name)
    play(game)
    expect(game.bottle.viruses, 0, rival.name)
    -- One press finishes a line, and another brings the next.
    game:wait(120)
    local lines = 0
    while game.status == "playing" do
      game:wait(2)
      game:press("talk", "cw")
      lines = lines + 1
    end
    expect(game.status, "won", rival.name)
    expect(lines > #RIVALS, number == #RIVALS, "only the last stage has the roll call")
    saved = game.saved
    expect(saved.mild[rival.id] >= 2, true, "the win and the time")
  end
  expect(progress.locked(saved, "strong", RIVALS, 2), true, "each difficulty has its own progress")
end)

scenario("nobody plays during the talk, which ends by itself if no person plays", function()
  local game = pillbox.start { mode = "campaign", stage = 2 }
  game:wait(600)
  expect({ game.capsules, game.opponents[1].capsules }, { 0, 0 })
  game:wait(700)
  expect(game.capsules, 1)
  expect(game.opponents[1].bottle.viruses > game.bottle.viruses, true, "the snail's handicap")
end)

scenario("the lines go on by themselves unless a person plays the doctor, whatever the date", function()
  for _, fields in ipairs { { today = "2026-03-01" }, { attended = true, players = { "easy", "human" } } } do
    fields.mode, fields.stage = "campaign", 1
    local game = pillbox.start(fields)
    game:wait(400)
    expect({ game.attended, game.opponents[1].attended }, { false, fields.attended == true })
    expect(game.dialogue ~= RIVALS[1].before[1]:sub(2), true)
  end
end)

scenario("a line waits for a person, who can read on or skip", function()
  local game = pillbox.start { mode = "campaign", stage = 1, attended = true }
  game:wait(3000)
  expect(game.dialogue, RIVALS[1].before[1]:sub(2))
  game:press("talk")
  expect(game.dialogue:sub(1, 7), "Atchoo!")
  game:wait(2)
  game:press("hard_drop")
  expect(game.dialogue, nil)
  game:wait()
  expect(
    { game.capsules, game.face.picture, game.opponents[1].face.picture },
    { 1, "portrait_doctor", "portrait_dormouse" }
  )
end)

scenario("a retry repeats no dialogue, and another stage has its own", function()
  local first = begin(1, { attended = true })
  first.bottle = "R* .. .. .. .. .. .. .."
  while first.phase ~= "halted" do
    first:press("hard_drop")
  end
  skip(first)
  expect({ first.status, first.saved.read }, { "lost", { rival = "dormouse", before = true, gloat = true } })

  local retry = pillbox.start { mode = "campaign", stage = 1, attended = true, saved = first.saved }
  expect(retry.dialogue, nil)
  retry:wait(120)
  expect(retry.capsules, 1)
  cure(retry, SINGLE)
  retry:wait(60)
  expect(retry.dialogue, "Did I win? I dreamt I won.", "the first win has not been read")

  local other = pillbox.start { mode = "campaign", stage = 2, attended = true, saved = first.saved }
  expect(other.dialogue ~= nil, true)
end)

scenario("a chain and a quick win each add a star, and the best is kept", function()
  local quick, chained = begin(1), begin(1)
  cure(quick, SINGLE)
  expect(quick.saved, { mild = { dormouse = 2 } })
  cure(chained, CHAIN)
  expect(chained.saved, { mild = { dormouse = 3 } })
  local again = begin(1, { saved = chained.saved })
  cure(again, SINGLE)
  expect(again.saved, { mild = { dormouse = 3 } })
end)

scenario("a win after the stage's time earns one star", function()
  local options = { difficulty = "bitter" }
  local game = begin(4, { options = options, players = { "human", "human" } })
  game.rules.gravity, game.opponents[1].rules.gravity = 0, 0
  game:wait(60 * curve.bitter.par[4])
  cure(game, SINGLE)
  expect(game.saved, { bitter = { toad = 1 } })
end)

scenario("an overflow loses, and saves nothing", function()
  local game = begin(1)
  while game.phase ~= "halted" do
    game:press("hard_drop")
  end
  skip(game)
  expect({ game.status, game.opponents[1].status, game.saved }, { "lost", "won", {} })
end)

scenario("the rival wins by clearing first", function()
  local game = begin(1)
  local rival = game.opponents[1]
  rival.bottle = "R* Ro Ro Ro .. .. .. .."
  rival:resolve()
  game:wait(60)
  skip(game)
  expect({ game.status, game.saved }, { "lost", {} })
end)

scenario("rivals bring their own rules", function()
  expect(begin(4).figures.Marked ~= nil, true, "flash")
  local peas = begin(5)
  expect({ peas.rules.match, peas.bottle.viruses > 0 }, { "groups", true })
  expect(begin(7).capsule.shape ~= nil, true, "elbows")
  expect(tostring(begin(9).bottle):find("##") ~= nil, true, "quarry")
end)

scenario("the dark hides both bottles from bots", function()
  local game = begin(8, { players = { "human", "human" }, options = { difficulty = "bitter" } })
  game.rules.gravity, game.opponents[1].rules.gravity = 0, 0
  game:wait(25 * 60)
  expect({ game:hidden(), game.opponents[1]:hidden() }, { true, true })
end)

scenario("the Moon's sneeze lands in the doctor's bottle", function()
  local game = begin(10, { players = { "human", "human" } })
  game.rules.gravity, game.opponents[1].rules.gravity = 0, 0
  game:wait(1400)
  expect(game.garbage, "")
  game:wait(110)
  expect(#game.garbage, 2)
end)

scenario("damaged progress counts as none", function()
  local saved = { mild = { dormouse = 99, snail = "three" }, strong = 7 }
  expect({ progress.total(saved, "mild", RIVALS), progress.total(saved, "strong", RIVALS) }, { 3, 0 })
  local game = begin(1, { saved = { mild = 7 } })
  cure(game, SINGLE)
  expect(game.saved, { mild = { dormouse = 2 } })
end)
