-- Several parents, `game:super`, and mixes of the shipped modes.

local bombs = require("modes.bombs")
local viruses = require("lib.viruses")

-- An "RR" capsule completes the red run.
local TWO_REDS = ".. R* R* .. .. .. .. B*"

---@param why string
---@param call function
local function refused(why, call, ...)
  local ok, message = pcall(call, ...)
  expect(not ok and message:find(why, 1, true) and why or message, why)
end

---@param mode string|pillbox.Mode
---@param with string[]?
local function score_of(mode, with)
  local game = pillbox.start { mode = mode, with = with, bottle = TWO_REDS, capsules = { "RR" } }
  game:drop()
  return game.score
end

scenario("viruses score once in every mix", function()
  expect(score_of("default"), 600)
  expect(score_of("versus", { "bombs" }), 600)
  expect(score_of("bombs", { "versus" }), 600)
  expect(score_of("marathon", { "bombs" }), 600)
  expect(score_of { extends = { "sprint", "default", "bombs", "bombs" } }, 600)
end)

scenario("in versus with bombs, a blast goes off and a combo sends garbage", function()
  for _, parents in ipairs { { "versus", "bombs" }, { "bombs", "versus" } } do
    local game = pillbox.start {
      mode = { extends = parents },
      bottle = "Y* .. Y* .. .. .. .. ..\nR* R* R* .. .. B* B* B*",
      capsules = { { colors = "RB", tags = { 1, 0 } } },
    }
    game:drop()
    expect(game.bottle, "Y* .. .. .. .. .. .. ..\n.. .. .. .. .. .. .. ..")
    expect(#game.opponents[1].garbage, 2)
  end
end)

scenario("each parent brings its own rules and options, and the later wins", function()
  local game = pillbox.start { mode = { extends = { "versus", "bombs", "wide" } } }
  expect({ #game.opponents, game.rules.width, game.rules.ready_delay }, { 1, 12, 90 })
  expect(game.options.level, 8)
  expect(#viruses.list(game.bottle), 54)
  expect(pillbox.start { mode = { extends = { "bombs", "versus", "wide" } } }.options.level, 5)
end)

scenario("an option that one parent removed is not brought back by another's default", function()
  expect(rawget(pillbox.start { mode = "versus", with = "blackout" }.options, "levels"), nil)
end)

scenario("wide makes room for the setup of the mode that it is mixed into", function()
  local marked = 0
  local game = pillbox.start { mode = "flash", with = "wide" }
  for _, virus in ipairs(viruses.list(game.bottle)) do
    marked = marked + virus.tag
  end
  expect({ #viruses.list(game.bottle), marked }, { 36, 3 })
  expect(#viruses.list(pillbox.start { mode = "marathon", with = "wide" }.bottle), 3 * 6)
end)

scenario("bombs go into the capsules that classic deals", function()
  local plain = pillbox.start { mode = "classic", options = { level = 0 } }
  local mixed = pillbox.start { mode = "classic", with = "bombs", options = { level = 0, every = 1 } }
  expect(mixed.bottle, plain.bottle)
  expect({ mixed.capsule.colors, mixed.capsule.tags[1] + mixed.capsule.tags[2] }, { plain.capsule.colors, 1 })
end)

scenario("bombs go into a copy of a capsule that is dealt as a table", function()
  local upright = { colors = "RB", dir = "v", y = 2 }
  local function spawn()
    return upright
  end
  local game = pillbox.start { mode = { extends = "default", spawn = spawn }, with = "bombs", options = { every = 1 } }
  expect({ game.capsule.dir, game.capsule.tags[1] + game.capsule.tags[2] }, { "v", 1 })
  expect(upright, { colors = "RB", dir = "v", y = 2 })
end)

scenario("modes that cannot mix say why", function()
  for why, request in pairs {
    ["'versus' and 'sprint' cannot mix: both decide the ending"] = { mode = "versus", with = "sprint" },
    ["'flash' and 'bombs' cannot mix: both decide the tags"] = { mode = { extends = { "flash", "wide", "bombs" } } },
    ["'default' and 'twist' cannot mix: each is a whole game"] = { mode = "classic", with = "twist" },
    ["'puzzle' and 'default' cannot mix"] = { mode = "puzzle", with = "bombs" },
    ["'bombs' is made for modes that extend 'default'"] = { mode = { on_match = print }, with = "bombs" },
    ["'swap' and 'flare' both use the key F"] = { mode = { actions = { swap = "F" } }, with = "blackout" },
    ["'bombs' is already part of this game"] = { mode = "default", with = { "bombs", "bombs" } },
    ["cannot mix: the default of option 'level'"] = {
      mode = { extends = "default", options = { level = { max = 3 } } },
      with = "bombs",
    },
  } do
    refused(why, pillbox.start, request)
  end
end)

scenario("a mix-in with no game of its own is played in the one that it names", function()
  local function on_match(game, match)
    game:super(match)
    game.score = game.score + 1
  end
  expect(score_of { mixin = "default", on_match = on_match }, 601)
  expect(score_of({ mixin = "default", on_match = on_match }, { "bombs" }), 601)
  expect(score_of { mixin = true, on_match = on_match }, 1)
end)

scenario("below the first mode, super gives the engine's answer", function()
  local function spawn(game)
    return game:super()
  end
  expect(pillbox.start { mode = { spawn = spawn } }.next, pillbox.start { mode = {} }.next)
end)

scenario("a hook that is called by name runs as in its own mode, from anywhere", function()
  local function from_a_timer(game, match)
    game:later(0, function()
      bombs.on_match(game, match)
    end)
  end
  local function then_super(game, match)
    bombs.on_capsule(game)
    game:super(match)
  end
  expect(score_of { on_match = bombs.on_match }, 600)
  expect(score_of { extends = "bombs", on_match = bombs.on_match }, 600)
  expect(score_of { on_match = from_a_timer }, 600)
  expect(score_of { extends = "default", on_match = then_super }, 600)
  local game = pillbox.start { mode = {} }
  bombs.on_match(game, { chain = 1, viruses = 1, cells = {}, runs = {} })
  expect(game.score, 200)
end)

scenario("super works in a coroutine, and again after an error that was caught", function()
  local function on_match(game, match)
    expect(pcall(game.super, game), false)
    coroutine.wrap(game.super)(game, match)
  end
  expect(score_of { extends = "bombs", on_match = on_match }, 600)
end)

scenario("super outside a hook is an error", function()
  local why = "game:super works only in a hook"
  local game = pillbox.start { mode = "default" }
  refused(why, game.super, game)
  local function in_a_timer(seat)
    seat:later(0, seat.super)
  end
  local function on_an_opponent(seat)
    seat.opponents[1]:super()
  end
  refused(why, pillbox.start, { mode = { setup = in_a_timer } })
  refused(why, pillbox.start, { mode = { extends = "versus", setup = on_an_opponent } })
end)
