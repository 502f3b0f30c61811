-- `game:portrait` and `game:say`, and the characters of `versus`.

local characters = require("lib.characters")

---Expects a call to fail with a message that contains `words`.
---@param words string
---@param call function
local function expect_error(words, call, ...)
  local passed, message = pcall(call, ...)
  expect(passed, false, words)
  expect(tostring(message):find(words, 1, true) ~= nil, true, tostring(message))
end

scenario("a portrait and a line stay until they are replaced or removed", function()
  local game = pillbox.start { mode = "default" }
  game:portrait("star", 2, "Hello")
  game:say { name = "Star", text = "Good evening", picture = "star" }
  game:wait(300)
  expect({ game.face, game.dialogue }, { { picture = "star", frame = 2, text = "Hello" }, "Good evening" })
  game:portrait(nil)
  game:say(nil)
  expect({ game.face, game.dialogue }, {})
end)

scenario("a bad portrait or line is an error that says what is wrong", function()
  local game = pillbox.start { mode = "default" }
  expect_error("'star'", game.portrait, game, "starr")
  expect_error("the frame", game.portrait, game, "star", 0)
  expect_error("40", game.portrait, game, "star", 1, ("x"):rep(41))
  expect_error("'text'", game.say, game, {})
  expect_error("200", game.say, game, { text = ("x"):rep(201) })
  expect_error("'name'", game.say, game, { text = "", nane = "" })
  expect_error("no 'actors'", game.say, game, { text = "", scene = { speaker = 1 } })
  expect_error("'speaker'", game.say, game, { text = "", scene = { actors = { { picture = "star" } }, speaker = 2 } })
  expect_error("button", game.say, game, { text = "", scene = { next = "talk" } })
  local crowd = {}
  for number = 1, 13 do
    crowd[number] = { picture = "star" }
  end
  expect_error("12", game.say, game, { text = "", scene = { actors = crowd } })
  expect({ game.face, game.dialogue }, {})
end)

---@param options table
---@return string[] each seat's portrait
local function portraits(options)
  local game = pillbox.start { mode = "versus", players = { "human", "easy", "easy", "easy" }, options = options }
  local found = { game.face.picture }
  for _, other in ipairs(game.opponents) do
    found[#found + 1] = other.face.picture
  end
  return found
end

scenario("seats that choose no character get different ones, and none that was chosen", function()
  expect(portraits {}, { "portrait_doctor", "portrait_toad", "portrait_moth", "portrait_skeleton" })
  expect(
    portraits { ["1.character"] = "toad", ["3.character"] = "moon" },
    { "portrait_toad", "portrait_doctor", "portrait_moon", "portrait_moth" }
  )
end)

scenario("portraits show who won the round, and are calm in the next", function()
  local game = pillbox.start { mode = "versus", players = { "human", "human" }, options = { place = "roof" } }
  local other = game.opponents[1]
  game:wait()
  game.bottle = "R* Ro Ro Ro .. .. .. .."
  game:resolve()
  game:wait(90)
  expect({ game.face.frame, other.face.frame }, { characters.FRAMES.win, characters.FRAMES.lose })
  expect(game.face.text, "Next, please!")
  game:wait(200)
  expect({ game.face.text, other.face.text }, {})
end)

scenario("a mode that borrows the setup of versus, and so has none of its art, plays without portraits", function()
  local versus = require("modes.versus")
  local borrower = { rules = { players = 2, max_players = 2 }, setup = versus.setup, draw = versus.draw }
  local game = pillbox.start { mode = borrower, players = { "human", "human" } }
  game:wait(10)
  expect({ game.bottle.viruses > 0, game.face }, { true })
end)

scenario("a child of versus may give the options character and place another meaning", function()
  local child = { extends = "versus", options = { character = 3, place = "home" } }
  local game = pillbox.start { mode = child, players = { "human", "human" } }
  expect({ game.options.character, game.options.place, game.face.picture }, { 3, "home", "portrait_doctor" })
end)
