-- The console's levels, handling and frame counts.

-- A virus out of the way, so that the level does not end.
local CORNER = "B* .. .. .. .. .. .. .."

local function start(capsules, bottle, options)
  return pillbox.start { mode = "classic", capsules = capsules, bottle = bottle or CORNER, options = options }
end

local function seeded(nes_seed, level)
  return pillbox.start { mode = "classic", options = { nes_seed = nes_seed, level = level } }
end

local function frames(game, type, since)
  local list = {}
  for _, event in ipairs(game:events(type)) do
    if event.frame > (since or 0) then
      list[#list + 1] = event.frame - (since or 0)
    end
  end
  return list
end

local function last(game, type)
  return table.remove(game:events(type)).frame
end

-- Buttons act from the frame after `on_capsule`.
local function lock_to_control(game)
  return last(game, "capsule") + 1 - last(game, "lock")
end

local function place(game, x, y, dir, colors)
  game.capsule = { x = x, y = y, dir = dir, colors = colors }
end

local function clear_level(game)
  game.bottle, game.capsule = ".. R* R* .. .. .. .. ..", "RR"
  game:drop()
end

local function dealt(game, count)
  local list = {}
  for index = 1, count do
    list[index], game.bottle = game.capsule.colors, CORNER
    game:drop()
  end
  return list
end

scenario("seed 8988 gives the console's first level, and its capsules repeat after 128", function()
  local game, viruses = seeded("8988", 0), {}
  for index, at in ipairs(game.bottle:cells()) do
    viruses[index] = at.cell .. at.x .. "," .. at.y
  end
  expect(viruses, { "B*7,7", "R*4,9", "B*1,11", "Y*3,11" })
  local list = dealt(game, 136)
  expect(table.concat(list, " ", 1, 8), "RB BB RY YY YR YY BR YB")
  expect(table.concat(list, " ", 129, 136), "RB BB RY YY YR YY BR YB")
end)

scenario("the next level starts from the state that the last one left", function()
  local game, fresh = seeded("8988", 0), seeded("772b", 1)
  clear_level(game)
  expect(game.bottle, fresh.bottle)
  expect(dealt(game, 10), dealt(fresh, 10))
end)

scenario("levels past 20 are made as level 20 is, and the lowest bit of a seed never matters", function()
  expect(seeded("1234", 20).bottle.viruses, 84)
  expect(seeded("1235", 24).bottle, seeded("1234", 20).bottle)
end)

scenario("without a console seed, the game's seed draws one", function()
  local function bottle(seed)
    return pillbox.start({ mode = "classic", seed = seed }).bottle
  end
  expect({ bottle(1) == bottle(1), bottle(1) == bottle(2) }, { true, false })
end)

scenario("a console seed is four hex digits that do not stick, and is never shown", function()
  for text, why in pairs { ["898"] = "four hex", ["89888"] = "four hex", ["0x12"] = "four hex", ["0001"] = "sticks" } do
    expect_error(function()
      seeded(text, 0)
    end, why)
  end
  expect(seeded("8988", 0).figures, { Level = "0", Speed = "MED" })
end)

scenario("a capsule appears in the top row, and the game is lost if either cell is taken", function()
  expect(start({ "RY" }).capsule, { x = 4, y = 1, dir = "h", colors = "RY" })
  for x, status in pairs { [3] = "playing", [4] = "lost", [5] = "lost", [6] = "playing" } do
    local game = start { "RY" }
    game:press("down")
    game.bottle:set(x, 1, "B*")
    game:drop()
    expect(game.status, status)
  end
end)

scenario("a half that locks above the top row is discarded", function()
  local game = start { "RY" }
  game.bottle:set(2, 2, "B*")
  game:press("left", "left", "ccw")
  game:drop()
  expect({ game.bottle:get(2, 1), #game.bottle:cells() }, { "Ro", 3 })
end)

scenario("gravity starts at 40, 20 or 14 frames a row, and quickens with capsules 9 and 19", function()
  for speed, gravity in pairs { low = { 40, 38, 36 }, med = { 20, 19, 18 }, hi = { 14, 13, 12 } } do
    local game = start(nil, nil, { speed = speed })
    for _, stage in ipairs { { 0, 1 }, { 7, 1 }, { 1, 2 }, { 9, 2 }, { 1, 3 } } do
      dealt(game, stage[1])
      game:wait(gravity[stage[2]] - 1)
      expect(game.capsule.y, 1)
      game:wait(1)
      expect(game.capsule.y, 2)
    end
  end
end)

scenario("soft drop acts on odd frames while Down is the only direction, and there is no hard drop", function()
  local game = start()
  game:hold("down", 5)
  expect(game.capsule.y, 4)
  game:hold("down", 1)
  game:hold({ "down", "left" }, 6)
  game:press("hard_drop")
  expect(game.capsule.y, 4)
end)

scenario("a held direction repeats after 16 frames and then every 6", function()
  local game = start()
  place(game, 1, 1, "h", "RY")
  game:hold("right", 30)
  expect(frames(game, "shift"), { 1, 17, 23, 29 })
end)

scenario("a shift that a cell blocked is tried on every frame, and a fall comes first", function()
  local game = start()
  game.bottle:set(6, 1, "B*")
  game:hold("right", 27)
  expect(frames(game, "shift"), { 20, 26 })
end)

scenario("a wall gives no charge", function()
  local game = start()
  place(game, 7, 1, "h", "RY")
  game:hold("right", 3)
  place(game, 5, 1, "h", "RY")
  game:hold("right", 14)
  expect(frames(game, "shift"), { 17 })
end)

scenario("the repeat timer stands still between capsules", function()
  local game = start()
  game:hold("left", 6)
  place(game, 4, 16, "v", "RY")
  game:hold("down", 1)
  game:hold("right", 60)
  expect(frames(game, "shift", last(game, "capsule")), { 11 })
end)

scenario("a flat capsule that locks with a direction held charges the next", function()
  local game = start()
  place(game, 4, 16, "h", "RY")
  game:wait(19)
  game:hold("right", 50)
  expect(frames(game, "shift", last(game, "capsule")), { 1 })
end)

scenario("turning flat with Left pressed moves two columns in a frame", function()
  local game = start()
  place(game, 5, 5, "v", "RY")
  game:hold({ "left", "cw" }, 1)
  expect(game.capsule, { x = 3, y = 5, dir = "h", colors = "RY" })
end)

scenario("with both directions held, Right is tried and then Left", function()
  for from, to in pairs { [4] = 4, [7] = 6 } do
    local game = start()
    place(game, from, 5, "h", "RY")
    game:hold({ "left", "right" }, 1)
    expect(game.capsule.x, to)
  end
end)

scenario("from a lock to control is the row, at least 4, and 31 frames", function()
  for _, speed in ipairs { "med", "hi" } do
    for y = 2, 16 do
      local game = start({ "RY" }, nil, { speed = speed })
      if y < 16 then
        game.bottle:set(4, y + 1, "B*")
      end
      game:drop()
      expect(lock_to_control(game), math.max(4, y) + 31)
    end
  end
end)

scenario("at low speed the throw ends on an odd frame, which makes it 52 or 53", function()
  for lock, throw in pairs { [39] = 52, [40] = 53 } do
    local game = start({ "RY" }, nil, { speed = "low" })
    place(game, 4, 16, "h", "RY")
    game:wait(lock - 1)
    game:hold("down", 1)
    game:wait()
    expect({ last(game, "lock"), lock_to_control(game) }, { lock, 16 + throw })
  end
end)

scenario("each wave adds 20 frames, and each fall 16", function()
  local game = start(
    { "RY" },
    [[
    .. .. .. R* .. .. .. ..
    .. .. .. R* .. .. .. ..
    B* .. .. R* .. Y* Y* Y*]]
  )
  game:drop()
  local pass = last(game, "lock") + 13
  -- A vertical run is matched a frame later than a horizontal one.
  expect(frames(game, "match", pass), { 3, 68 + 2 })
  expect(frames(game, "pop", pass), { 4, 68 + 4 })
  expect(frames(game, "fall", pass), { 20, 36, 52 })
  expect(lock_to_control(game), 13 + 31 + (20 + 3 * 16) + 20)
  expect(game.score, 200 * (1 + 2 + 4 + 8 + 16 + 32))
end)

scenario("a virus is worth at most 32 times the first", function()
  for speed, base in pairs { low = 100, med = 200, hi = 300 } do
    local game = start({ "RY" }, (".. .. .. R* Y* .. .. ..\n"):rep(3) .. "B* .. .. R* Y* .. .. ..", { speed = speed })
    game:drop()
    expect(game.score, base * (31 + 3 * 32))
  end
end)

scenario("a level is won on the frame that its last virus is matched", function()
  local game = start(nil, nil, { levels = 1 })
  clear_level(game)
  expect({ game.status, game.frame }, { "won", last(game, "lock") + 16 + 2 })
end)

scenario("a new level's first throw starts after 130 frames", function()
  for speed, throw in pairs { med = 21, low = 42 } do
    local game = start(nil, nil, { speed = speed })
    clear_level(game)
    expect(last(game, "capsule") - 1 - last(game, "setup"), 130 + throw)
  end
end)

scenario("a mode that replaces setup still gets the seed's capsules", function()
  local mode = { extends = "classic", setup = function() end }
  local game = pillbox.start { mode = mode, options = { nes_seed = "8988" } }
  expect(dealt(game, 4), { "RB", "BB", "RY", "YY" })
  expect(game.state, {})
end)

scenario("a mode with another size or other colours gets the default mode's viruses", function()
  for _, rules in ipairs { { width = 6 }, { height = 24 }, { colors = 2 }, { colors = 6 }, { run = 2 } } do
    local game = pillbox.start { mode = { extends = "classic", rules = rules, options = { levels = false } } }
    expect(game.bottle.viruses, 4)
    game:drop()
    expect(game.capsules, 2)
  end
end)
