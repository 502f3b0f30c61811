-- The bombs mode: a tagged half blasts its neighbours when matched.

-- The first capsule's right half is a bomb, and lands in column 5.
local function start(bottle, options, mode)
  local capsules = { { colors = "RR", tags = { 0, 1 } } }
  return pillbox.start { mode = mode or "bombs", bottle = bottle, options = options, capsules = capsules }
end

scenario("every fourth capsule has one bomb", function()
  local game, bombs = pillbox.start { mode = "bombs" }, {}
  for nth = 1, 8 do
    local tags = game.capsule.tags or { 0, 0 }
    bombs[nth] = tags[1] + tags[2]
    game.bottle = ""
    game:drop()
  end
  expect(bombs, { 0, 0, 0, 1, 0, 0, 0, 1 })
end)

scenario("a matched bomb takes the cells around it, splits pairs, and scores the viruses", function()
  local game = start([[
    .. .. .. .. .. B* Y* ..
    .. R* R* .. .. B< Y> B*
  ]])
  game:drop()
  expect(game.bottle, ".. .. .. .. .. .. Y* ..\n.. .. .. .. .. .. Yo B*")
  expect({ game.score, game:events("sound")[1].name }, { 200 + 400 + 800, "blast" })
end)

scenario("a bomb that is not matched waits", function()
  local game = start(".. .. Y* .. .. B* .. ..")
  game:drop()
  expect(game.bottle, ".. .. Y* R< R> B* .. ..")
  expect(game.bottle:tag(5, 16), 1)
end)

scenario("a blast sets off other bombs", function()
  local game = start("B* R* R* .. .. .. Y* B*")
  game.bottle:set(6, 16, "Bo", 1)
  game:drop()
  expect(game.bottle, "B* .. .. .. .. .. .. B*")
  expect(game.banner, "2 bombs at once!")
end)

scenario("a wider blast reaches further", function()
  local game = start("B* R* R* .. .. .. Y* B*", { radius = 2 })
  game:drop()
  expect(game.bottle, "B* .. .. .. .. .. .. B*")
end)

scenario("a blast that takes the last virus wins, under a child's setup too", function()
  local game = start(".. Ro Ro .. .. B* .. ..", { levels = 1 }, { extends = "bombs", setup = function() end })
  game:drop()
  expect({ game.status, game.score, game.state }, { "won", 200, {} })
end)
