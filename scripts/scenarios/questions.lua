-- `game:ask`, `game:pressed`, the canvas's buttons, and bots in modes that wait for a click.

local CARDS = {
  title = "Pick",
  choices = {
    { name = "Locked", enabled = false },
    { name = "Star", text = "It shines.", picture = "star", price = 3 },
    "Plain",
  },
}

local function note_answer(game, number)
  game.state.answer = number
end

---Starts a game that asks `CARDS` as its first capsule comes under control.
---@param mode? table more fields of the mode
---@param players? integer|string[]
local function start(mode, players)
  mode = mode or {}
  mode.on_capsule = mode.on_capsule
    or function(game)
      if game.capsules == 1 then
        game:ask(CARDS, note_answer)
      end
    end
  return pillbox.start { mode = mode, players = players }
end

scenario("a question stops play until it is answered, by number or by name", function()
  for choice, number in pairs { [2] = 2, Plain = 3 } do
    local game = start()
    game:wait(200)
    expect({ game.phase, game.frame, game.capsule.y }, { "asking", 200, 0 })
    expect({ game.question.title, game.question.choices[2].price }, { "Pick", 3 })
    game:answer(choice)
    expect({ game.phase, game.state.answer, game.question }, { "control", number })
    expect({ #game:events("ask"), game:events("answer")[1].choice }, { 1, number })
    game:wait(60)
    expect(game.capsule.y > 0, true)
  end
end)

scenario("the selection starts on the first enabled card, wraps, and is chosen by a turn or a hard drop", function()
  for _, case in ipairs {
    { 2, "cw" },
    { 3, "right", "ccw" },
    { 3, "left", "up", "hard_drop" },
    { 2, "down", "down", "down", "cw" },
  } do
    local game = start()
    game:wait(20)
    game:press(table.unpack(case, 2))
    expect(game.state.answer, case[1])
    expect({ #game:events("turn"), #game:events("lock") }, { 0, 0 }, "the press does not reach the capsule")
  end
end)

scenario("buttons do nothing for 20 frames, and a button held since then does not answer", function()
  local game = start()
  game:press("right", "cw")
  game:wait(15)
  game:hold("cw", 60)
  expect(game.phase, "asking")
  game:wait(1)
  game:press("cw")
  expect(game.state.answer, 2)
end)

scenario("a disabled or missing card cannot be chosen in any way", function()
  local game = start()
  game:wait(20)
  game:press("left", "cw")
  game:hold_all({ { answer = 1 } }, 1)
  game:hold_all({ { answer = 12 } }, 1)
  for choice, why in pairs { "not enabled", [0] = "from 1 to 3", [4] = "from 1 to 3", Starr = "'Star'" } do
    expect_error(function()
      game:answer(choice)
    end, why)
  end
  expect(game.phase, "asking")
  game:hold_all({ { answer = 3 } }, 5)
  expect({ game.state.answer, #game:events("answer"), #game:events("click") }, { 3, 1, 0 })
  expect_error(function()
    game:answer(2)
  end, "no question is open")
end)

scenario("a bad question is an error that says what is wrong", function()
  local game = pillbox.start { mode = "default" }
  for _, case in ipairs {
    { "'choices'", {} },
    { "enabled", { choices = {} } },
    { "enabled", { choices = { { name = "A", enabled = false } } } },
    { "12", { choices = { ("x"):rep(13):byte(1, -1) } } },
    { "'title'", { titel = "A", choices = { "A" } } },
    { "60", { title = ("x"):rep(61), choices = { "A" } } },
    { "32", { choices = { ("x"):rep(33) } } },
    { "200", { choices = { { name = "A", text = ("x"):rep(201) } } } },
    { "choice 2", { choices = { "A", { text = "B" } } } },
    { "'enabled'", { choices = { { name = "A", enabeld = false } } } },
    { "'star'", { choices = { { name = "A", picture = "starr" } } } },
  } do
    expect_error(function()
      game:ask(case[2], note_answer)
    end, case[1])
  end
  expect_error(function()
    game:ask(CARDS)
  end, "function")
  expect(game.question, nil)
  game:ask(CARDS, note_answer)
  expect_error(function()
    game:ask(CARDS, note_answer)
  end, "already open")
end)

scenario("a choice may have fields of the mode's own", function()
  local game = pillbox.start { mode = "default" }
  for _, field in ipairs { "price", "cost", "id", "key", "kind", "tag", "tier", "item", "value", "effect" } do
    game:ask({ choices = { { name = "A", [field] = 1 } } }, note_answer)
    game:answer(1)
  end
end)

scenario("timers, on_frame, actions and clicks wait, and draw runs", function()
  local calls = {}
  local function counter(name)
    return function()
      calls[name] = (calls[name] or 0) + 1
    end
  end
  local game = start {
    actions = { zap = "C" },
    on_frame = counter("frame"),
    on_action = counter("action"),
    on_click = counter("click"),
    draw = counter("draw"),
  }
  game:later(10, counter("timer"))
  calls = {}
  game:wait(47)
  game:press("zap")
  game:click(2, 2)
  expect(calls, { draw = 50 })
  game:answer(2)
  game:wait(8)
  expect({ calls.frame, calls.timer, calls.action, calls.click }, { 9 })
  game:wait(1)
  expect(calls.timer, 1)
end)

scenario("a question in a resolution holds back its other hooks", function()
  local game = pillbox.start {
    mode = {
      on_lock = function(game)
        game:ask(CARDS, note_answer)
      end,
    },
    capsules = { "RR" },
    bottle = "B* R* R* .. .. .. .. ..",
  }
  game:drop()
  game:wait(100)
  expect({ game.phase, #game:events("match") }, { "asking", 0 })
  game:answer(2)
  game:wait()
  expect(game.bottle, "B* .. .. .. .. .. .. ..")
end)

scenario("the function that takes an answer may ask again", function()
  local game = pillbox.start { mode = "default" }
  game:ask({ choices = { "Again" } }, function(asked)
    asked:ask(CARDS, note_answer)
  end)
  game:wait(20)
  game:press("cw", "cw")
  expect({ game.question.title, game.state.answer }, { "Pick" }, "the second question has quiet frames of its own")
  game:answer(3)
  expect(game.state.answer, 3)
end)

scenario("a restart in the same hook leaves the question open, and an ending closes it", function()
  local game = start()
  game.bottle = "R* .. .. .. .. .. .. .."
  game:restart()
  expect({ game.phase, game.bottle.viruses }, { "asking", 0 })
  game:answer(2)
  game:wait()
  expect({ game.phase, game.state.answer }, { "control", 2 })
  game:ask(CARDS, error)
  game:win()
  expect({ game.phase, game.question }, { "over" })
end)

scenario("the win after on_clear waits for the answer, which may prevent it", function()
  for choice, status in pairs { Stop = "won", More = "playing" } do
    local game = pillbox.start {
      mode = {
        on_clear = function(game)
          game:ask({ choices = { "Stop", "More" } }, function(_, number)
            if number == 2 then
              game:restart()
            end
          end)
        end,
      },
      capsules = { "RR" },
      bottle = ".. R* R* .. .. .. .. ..",
    }
    game:drop()
    game:answer(choice)
    game:wait()
    expect(game.status, status)
  end
end)

scenario("each seat has its own question, and the others play on", function()
  local game = start { rules = { players = 2 } }
  local other = game.opponents[1]
  other:answer(3)
  other:drop()
  expect({ game.phase, game.capsules, other.capsules }, { "asking", 1, 2 })
  game:hold_all({ { answer = 2 }, { answer = 2 } }, 1)
  expect({ game.state.answer, other.state.answer }, { 2, 3 })
end)

scenario("the selection is part of the hash", function()
  local moved, still = start(), start()
  moved:wait(20)
  moved:press("right")
  still:wait(22)
  expect(moved:hash() ~= still:hash(), true)
end)

scenario("a bot with no answer takes the first enabled card, and plays on", function()
  for _, bot in ipairs { "easy", "hard" } do
    local game = start()
    game:play(bot, 600)
    expect({ game.state.answer, game.capsules > 1 }, { 2, true }, bot)
  end
end)

explore("a shop never sells what cannot be paid for", {
  start = {
    mode = {
      on_settle = function(game)
        game.score = game.score + 1
        game:ask({ choices = { "Leave", { name = "Buy", enabled = game.score >= 2 } } }, function(_, number)
          game.score = game.score - 2 * (number - 1)
        end)
      end,
    },
  },
  games = 6,
  frames = 1200,
  check = function(game)
    expect(game.score >= 0, true)
    expect(game.question ~= nil, game.phase == "asking")
  end,
})

scenario("pressed is true only on the frame on which a button or action goes down", function()
  local presses = {}
  local game = pillbox.start {
    mode = {
      actions = { zap = "C" },
      on_frame = function(game)
        for _, button in ipairs { "left", "zap" } do
          if game:pressed(button) then
            table.insert(presses, button .. " " .. game.frame)
          end
        end
      end,
    },
  }
  game:hold("left", 5)
  game:hold({ "left", "zap" }, 5)
  game:halt()
  game:wait(1)
  game:hold("left", 5)
  expect(presses, { "left 1", "zap 6", "left 12" })
  expect_error(function()
    game:pressed("zapp")
  end, "'zap'")
end)

---Starts a game whose mode only draws.
local function drawing(draw, rules)
  return pillbox.start { mode = { actions = { zap = "C" }, rules = rules, draw = draw } }
end

local function note_screen(game, canvas)
  game.state.screen = canvas.screen
end

scenario("canvas.screen is the seat's share of the standard picture, in the largest cells that fit", function()
  expect(drawing(note_screen).state.screen, { x = -15, y = -2.625, width = 40, height = 22.5 })
  for height, cell in pairs { [18] = 14, [20] = 12, [24] = 10, [32] = 8 } do
    expect_near(drawing(note_screen, { height = height }).state.screen.width, 640 / cell, 0.001)
  end
  local game = drawing(note_screen, { players = 2 })
  expect({ game.state.screen.width, game.opponents[1].state.screen.width }, { 20, 20 })
end)

scenario("canvas:button takes an action or a button", function()
  local game = drawing(function(_, canvas)
    canvas:button("zap", -4, 2, 3, 1.5)
    canvas:button("cw", 1, 1, 1, 1)
  end)
  expect(game:drawn()[1], { call = "button", action = "zap", x = -4, y = 2, width = 3, height = 1.5 })
  expect(game:drawn()[2].action, "cw")
  expect_error(function()
    drawing(function(_, canvas)
      canvas:button("zapp", 1, 1, 1, 1)
    end)
  end, "'zap'")
end)

scenario("text with a width wraps, and the call returns its height", function()
  local game = drawing(function(game, canvas)
    game.state.heights = {
      canvas:text("one two three", 1, 1, { width = 8 }),
      canvas:text("one two three", 1, 1, { width = 2 }),
      canvas:text("one\ntwo", 1, 1, { width = 8, size = 2 }),
      canvas:text("", 1, 1, { width = 8 }),
      canvas:text("one two three", 1, 1),
    }
  end)
  expect(game.state.heights, { 0.75, 2.25, 3, 0 })
  expect({ game:drawn()[2].width, game:drawn()[5].width }, { 2 })
  expect_error(function()
    drawing(function(_, canvas)
      canvas:text("a", 1, 1, { width = 0 })
    end)
  end, "more than 0")
end)

for _, phase in ipairs { "idle", "halted" } do
  scenario("a bot that only places capsules plays on when a game is " .. phase .. " until a click", function()
    local game = pillbox.start {
      mode = {
        rules = { preview = 0 },
        spawn = function(game)
          return (game.capsules == 0 or game.state.clicked_in) and "RY" or nil
        end,
        on_settle = function(game)
          if phase == "halted" and not game.state.clicked_in then
            game:halt()
          end
        end,
        on_click = function(game, x)
          if x == 2 then
            game.state.clicked_in = game.phase
            game:resolve()
          end
        end,
      },
    }
    game:play("hard", 1600)
    expect({ game.state.clicked_in, game.capsules > 1 }, { phase, true })
  end)
end

scenario("a timer that is due with the one that asks waits for the answer", function()
  local game = pillbox.start { mode = {}, seed = 1 }
  local phase
  game:later(5, function()
    game:ask({ choices = { { name = "North", next = "hall" } } }, function() end)
  end)
  game:later(5, function()
    phase = game.phase
  end)
  game:wait(10)
  expect(phase, nil)
  game:answer(1)
  expect(phase, "control")
end)
