-- State that outlives one game: `game.saved`, the date, reseeding and stages.

---@param action function
---@param words string
local function refused(action, words)
  local ok, why = pcall(action)
  expect({ ok, tostring(why):find(words, 1, true) and words or tostring(why) }, { false, words })
end

local staged = {
  extends = "default",
  rules = { max_players = 2 },
  options = { hard = { default = false, for_stages = true } },
  stages = function(saved, options)
    return {
      { name = "One", options = { level = options.hard and 9 or 1, levels = 1 }, stars = saved[1] },
      { name = "Two", options = { level = 2, ["2.level"] = 4 }, players = { "human", "easy" }, locked = not saved[1] },
    }
  end,
  on_clear = function(game)
    game.saved[game.stage or 1] = 3
    game:super()
  end,
}

scenario("away from the window, nothing is saved and the date is fixed", function()
  local game = pillbox.start { mode = "default" }
  expect({ game.saved, game.today, game.stage or "none" }, { {}, "2000-01-01", "none" })
end)

scenario("a game starts from a copy of what is saved, which all seats share", function()
  local saved = { 3, best = { time = 1.5, whole = 2.0 }, ["[1]"] = "text", ["1"] = true }
  local game = pillbox.start { mode = "versus", saved = saved, today = "2026-12-25" }
  expect({ game.saved, game.today, math.type(game.saved.best.whole) }, { saved, "2026-12-25", "float" })
  game.saved.best.time = 1
  expect({ game.opponents[1].saved.best.time, saved.best.time }, { 1, 1.5 })
  expect(pillbox.start({ mode = "default", today = "2400-02-29" }).today, "2400-02-29")
  for _, today in ipairs { "2026-02-30", "2100-02-29", "1969-12-31", "26" } do
    refused(function()
      pillbox.start { mode = "default", today = today }
    end, "today must be a date")
  end
end)

scenario("a value that cannot be saved is an error that names its key", function()
  local circle = {}
  circle.again = circle
  for words, value in pairs {
    ["game.saved.runs[2] cannot be saved: it is a function"] = print,
    ["game.saved.runs[2] cannot be saved: it is NaN"] = 0 / 0,
    ["game.saved.runs[2][1.5] cannot be saved: a key must be"] = { [1.5] = 1 },
    ["game.saved.runs[2] cannot be saved: its text is not UTF-8"] = "\xff",
    ["none may hold itself"] = circle,
    ["game.saved.runs[2] cannot be saved: the saved table would be over the limit of 256 KiB"] = ("x"):rep(1 << 18),
  } do
    local function on_frame(game)
      game.saved.runs[2] = value
    end
    local game = pillbox.start { mode = { on_frame = on_frame }, saved = { runs = { 1 } } }
    refused(function()
      game:wait(1)
    end, words)
  end
  refused(function()
    pillbox.start({ mode = "default" }).saved.hook = print
  end, "game.saved.hook cannot be saved")
end)

scenario("a table that a script has kept is looked through when the game ends", function()
  local kept
  local game = pillbox.start {
    mode = {
      setup = function(game)
        game.saved.runs = {}
        kept = game.saved.runs
      end,
      on_frame = function(game)
        kept[1] = print
        game:win()
      end,
    },
  }
  refused(function()
    game:wait(1)
  end, "game.saved.runs[1] cannot be saved")
end)

scenario("reseeding deals the game of that seed, after a restart too", function()
  local function setup(game)
    if game.frame == 0 then
      game:reseed(77)
    end
    game:super()
  end
  local game = pillbox.start { mode = { extends = "default", setup = setup }, seed = 5 }
  local like = pillbox.start { mode = "default", seed = 77 }
  for _ = 1, 2 do
    expect({ game.bottle, game.next }, { like.bottle, like.next })
    for _, each in ipairs { game, like } do
      each:wait(1)
      each:restart()
    end
  end
end)

scenario("a stage brings its options and bots, and those that are given win", function()
  expect(pillbox.start({ mode = staged, stage = 1 }).options.level, 1)
  expect(pillbox.start({ mode = staged, stage = 1, options = { hard = true } }).options.level, 9)
  local game = pillbox.start { mode = staged, stage = 2 }
  expect({ game.stage, game.options.level, game.opponents[1].options.level }, { 2, 2, 4 })
  game:wait(600)
  expect(game.opponents[1].capsules > game.capsules, true)
  game = pillbox.start { mode = staged, stage = 2, options = { level = 7 } }
  expect({ game.options.level, game.opponents[1].options.level }, { 7, 7 })
  refused(function()
    pillbox.start { mode = staged, stage = 3 }
  end, "there is no stage 3")
  refused(function()
    pillbox.start { mode = "default", stage = 1 }
  end, "has no stages")
end)

scenario("clearing a stage saves its stars", function()
  local game = pillbox.start { mode = staged, stage = 1, bottle = ".. R* R* .. .. .. .. ..", capsules = { "RR" } }
  game:drop()
  expect({ game.status, game.saved }, { "won", { 3 } })
end)

scenario("a wrong stage is refused with its number", function()
  for words, stage in pairs {
    ["stage 1: unknown stage field 'strs'; did you mean 'stars'?"] = { name = "A", strs = 1 },
    ["stage 1: 'stars' must be a whole number from 0 to 3"] = { name = "A", stars = 4 },
    ["stage 1: unknown option 'lvl'"] = { name = "A", options = { lvl = 1 } },
    ["stage 1: unknown bot 'esy'"] = { name = "A", players = { "esy" } },
    ["stage 1: unknown sprite 'sta'"] = { name = "A", picture = "sta" },
  } do
    local function stages()
      return { stage }
    end
    refused(function()
      pillbox.start { mode = { extends = "default", stages = stages }, stage = 1 }
    end, words)
  end
end)

scenario("a mode that is copied field by field has none of the newer fields", function()
  for field in pairs(require("modes.default")) do
    expect(field == "help" or field == "stages", false)
  end
  expect(type(require("modes.default").help), "table")
end)
