-- The rules of the default mode.

-- A virus out of the way, so that the level does not end.
local CORNER = "B* .. .. .. .. .. .. .."

local function start(capsules, bottle, options)
  return pillbox.start { mode = "default", capsules = capsules, bottle = bottle or CORNER, options = options }
end

local function capsule(x, y, dir, colors)
  return { x = x, y = y, dir = dir, colors = colors }
end

local function types(game)
  local names = {}
  for _, event in ipairs(game:events()) do
    if event.type == "lock" or event.type == "match" or event.type == "settle" or event.type == "capsule" then
      names[#names + 1] = event.type
    end
  end
  return table.concat(names, " ")
end

scenario("each level has its viruses, below its height and never alike two apart", function()
  local highest = { [15] = 6, [16] = 6, [17] = 5, [18] = 5 }
  for level = 0, 24 do
    for seed = 1, 8 do
      local bottle = pillbox.start({ mode = "default", seed = seed, options = { level = level } }).bottle
      expect({ bottle.width, bottle.height, bottle.viruses }, { 8, 16, math.min(84, 4 * (level + 1)) })
      local colors = {}
      for _, at in ipairs(bottle:cells()) do
        colors[at.color] = true
        expect(at.y >= (highest[level] or level < 15 and 7 or 4), true)
        expect(bottle:get(at.x + 2, at.y) ~= at.cell and bottle:get(at.x, at.y + 2) ~= at.cell, true)
      end
      expect(colors, { Y = true, R = true, B = true })
    end
  end
end)

scenario("a capsule appears flat in the neck, and the next is shown", function()
  local game = start { "RY", "BB" }
  expect(game.capsule, capsule(4, 0, "h", "RY"))
  expect(game.next, { capsule(4, 0, "h", "BB") })
  game:drop()
  expect(game.capsule, capsule(4, 0, "h", "BB"))
end)

scenario("all nine pairs are dealt", function()
  local game, seen, count = start(), {}, 0
  for _ = 1, 60 do
    count = count + (seen[game.capsule.colors] and 0 or 1)
    seen[game.capsule.colors] = true
    game.bottle = CORNER
    game:drop()
  end
  expect(count, 9)
end)

scenario("in the neck a capsule can only go down", function()
  local game = start { "RY" }
  game:press("left", "cw", "right", "right", "ccw")
  expect(game.capsule, capsule(4, 0, "h", "RY"))
  game:press("down")
  expect(game.capsule, capsule(4, 1, "h", "RY"))
end)

scenario("a press acts on the next frame, and repeats after 10 frames and then every 3", function()
  local game = start { "RY" }
  game:press("down")
  game.capsule.x = 1
  local columns = {}
  for frame = 1, 17 do
    game:hold("right", 1)
    columns[frame] = game.capsule.x
  end
  expect(table.concat(columns), "22222222223334445")
end)

scenario("the newer of two held directions wins, and walls stop a capsule", function()
  local game = start { "RY" }
  game:press("down")
  game:hold("right", 2)
  game:hold({ "left", "right" }, 1)
  expect(game.capsule.x, 4)
  game:hold("left", 30)
  expect(game.capsule.x, 1)
  game:hold("right", 40)
  expect(game.capsule.x, 7)
end)

scenario("holding down drops a row every two frames", function()
  local game = start { "RY" }
  game:hold("down", 9)
  expect(game.capsule.y, 5)
end)

scenario("gravity pulls by the speed", function()
  for speed, frames in pairs { low = 40, med = 20, hi = 14 } do
    local game = start(nil, nil, { speed = speed })
    game:wait(3 * frames - 1)
    expect(game.capsule.y, 2)
    game:wait(1)
    expect(game.capsule.y, 3)
  end
end)

scenario("gravity grows every ten capsules", function()
  local game, changes = start(), {}
  for nth = 2, 30 do
    local before = game.rules.gravity
    game.bottle = CORNER
    game:drop()
    changes[nth] = game.rules.gravity ~= before and game.rules.gravity or nil
  end
  expect(changes, { [9] = 19, [19] = 18, [29] = 17 })
end)

scenario("a hard drop locks at once", function()
  local game = start { "RY" }
  game:hold("hard_drop", 1)
  expect(game.bottle, "B* .. .. R< Y> .. .. ..")
  expect(game.capsule, nil)
end)

scenario("standing up needs the cell above the left end", function()
  local game = start({ "RY" }, ".. .. .. B* .. .. .. ..\n.. .. .. .. .. .. .. ..")
  game.capsule = capsule(4, 16, "h", "RY")
  game:press("cw", "ccw")
  expect(game.capsule, capsule(4, 16, "h", "RY"))
  game:press("left", "ccw")
  expect(game.capsule, capsule(3, 16, "v", "RY"))
end)

scenario("a half that locks above the top row is cut off", function()
  local game = start { "RY" }
  game.bottle:set(3, 2, "B*")
  game:press("down", "ccw", "left")
  expect(game.capsule, capsule(3, 1, "v", "RY"))
  game:drop()
  expect({ game.bottle:get(3, 1), #game.bottle:cells(), game.status }, { "Ro", 3, "playing" })
end)

scenario("turns exchange the digits of the pair, and four restore it", function()
  local turns = { cw = "vBR hBR vRB hRB", ccw = "vRB hBR vBR hRB" }
  for spin, expected in pairs(turns) do
    local game, seen = start { 1 * 3 + 2 }, {}
    game:press("down", "down")
    for turn = 1, 4 do
      game:press(spin)
      seen[turn] = game.capsule.dir .. game.capsule.colors
    end
    expect(table.concat(seen, " "), expected)
    expect(game.capsule, capsule(4, 2, "h", "RB"))
  end
end)

scenario("runs across and down go at once, and a cut pair leaves a lone half", function()
  local game = start(
    { "RY" },
    [[
    R* R* R* .. .. .. .. ..
    .. .. .. R* .. .. .. ..
    .. .. .. R* .. .. .. ..
    B* .. .. R* .. .. .. ..]]
  )
  game:drop()
  expect(game.bottle, "B* .. .. .. Yo .. .. ..")
  local match = game:events("match")[1]
  expect({ #match.runs, #match.cells, match.viruses, match.chain }, { 2, 7, 6, 1 })
  expect(types(game), "capsule lock match settle capsule")
end)

scenario("debris falls a row at a time, and may match again", function()
  local game = start(
    { "RY" },
    [[
    R* R* R* .. .. .. .. ..
    .. .. .. B* .. .. .. ..
    .. .. .. .. .. .. .. ..
    .. .. .. .. .. Y* Y* Y*]]
  )
  game:drop()
  expect(game.bottle, ".. .. .. B* .. .. .. ..\n" .. (".. "):rep(8) .. "\n" .. (".. "):rep(8))
  expect(#game:events("fall"), 3)
  expect(types(game), "capsule lock match match settle capsule")
  expect(game:events("settle")[1].chain, 2)
  expect(game.score, 200 * (1 + 2 + 4 + 8 + 16 + 32))
end)

scenario("viruses score by the speed, afresh for each capsule", function()
  for speed, base in pairs { low = 100, med = 200, hi = 300 } do
    local game = start({ "RR", "RR" }, nil, { speed = speed })
    for _ = 1, 2 do
      game.bottle = "B* R* R* .. .. .. .. .."
      game:drop()
    end
    expect(game.score, 2 * 3 * base)
  end
end)

scenario("a drop that fails in the neck ends the game and empties the bottle", function()
  local game = start { "RY" }
  game.bottle:set(5, 1, "B*")
  game:wait(10)
  expect(game.status, "playing")
  game:press("down")
  expect({ game.status, game.capsule }, { "lost" })
  expect(game.bottle, "")
  local frame = game.frame
  game:wait(100)
  expect(game.frame, frame)
end)

scenario("the last virus begins the next level, with the score kept", function()
  local game = start({ "RR" }, ".. R* R* .. .. .. .. ..", { level = 3 })
  game:drop()
  expect({ game.status, game.bottle.viruses, game.score, game.figures.Level }, { "playing", 20, 600, "4" })
  expect(game.capsule.y, 0)
end)

scenario("clearing the chosen number of levels wins", function()
  local game = start({ "RR" }, ".. R* R* .. .. .. .. ..", { levels = 2 })
  game:drop()
  game.bottle, game.capsule = ".. R* R* .. .. .. .. ..", "RR"
  game:drop()
  expect(game.status, "won")
end)
