-- Reads, assigns and calls every member of some objects with values of every kind. Errors are expected; panics are not.

local names = require("names")
local storm = { reached = {} }

local cycle = {}
cycle[1], cycle.x, cycle.tags = cycle, cycle, cycle
local function boom()
  error("boom")
end

-- stylua: ignore
local values = {
  0, 1, 1, 2, 2, 3, 4, 8, 9, 16, 17, 32, 33, 255, 256, -1, 1 << 31, 1 << 32, math.maxinteger, math.mininteger,
  0.5, -0.0, 1e9, 1e308, -1e308, 0 / 0, math.huge, -math.huge, true, false,
  "", "h", "v", "RY", "WW", "R", "R*", "Y<", "B>", "G^", "Wv", "..", "cw", "down", "star", "win",
  "##", "#o", "R#", "groups", "cycle",
  { shape = "R^ ..\nRv Bo" }, { shape = "Ro Yo #o Bo", x = 1, y = 1, turns = "cycle" },
  "#ff000080", "\0", "\255é",
  "R* R* R* R* .. .. .. ..", ("x"):rep(5000), "default", "match",
  {}, cycle, { 1, 2 }, { 4, 3, 2, 1 }, { { 0, 0 } }, { "RY", "BB" }, { x = 1, y = 1 },
  { width = 4, height = 4, run = 2 },
  { width = 16, height = 32, colors = 6 }, { mode = "default" }, setmetatable({}, { __index = boom, __len = boom }),
  boom, function() return { { 32, -32 } } end, function() end, coroutine.create(boom),
}
local FIXED = #values

local function pick()
  local roll = math.random(20)
  if roll == 1 then
    return nil
  elseif roll <= 6 then
    return math.random(0, 5)
  elseif roll == 7 then
    return { x = math.random(0, 9), y = math.random(0, 17), dir = math.random(2) == 1 and "h" or "v", colors = "RB" }
  elseif roll == 9 then
    return ({ function() end, "#ff000080", "R*" })[math.random(3)]
  elseif roll == 8 then
    return {
      x = pick(),
      y = pick(),
      dir = "v",
      colors = pick(),
      tags = { pick() },
      [names[math.random(#names)]] = pick(),
    }
  end
  return values[math.random(#values)]
end

-- Values that the API returns are passed in again, long after their game has ended.
local function keep(ok, value)
  if ok and (type(value) == "userdata" or type(value) == "table") then
    values[FIXED + math.random(math.min(#values - FIXED + 1, 40))] = value
  end
  return ok
end

local function read(object, name)
  return object[name]
end

local function assign(object, name, value)
  object[name] = value
end

local members = {}

local function members_of(kind, object)
  if not members[kind] then
    members[kind] = {}
    for _, name in ipairs(names) do
      local ok, value = pcall(read, object, name)
      if ok and (value ~= nil or type(object) == "userdata") then
        table.insert(members[kind], name)
      end
    end
  end
  return members[kind]
end

local function poke(kind, object)
  local known = members_of(kind, object)
  local name = known[math.random(#known + 1)] or 1
  local ok, member = pcall(read, object, name)
  keep(ok, member)
  local arguments = { pick(), pick(), pick(), pick(), pick(), pick() }
  if ok and type(member) == "function" then
    -- Most values are refused at once, so one argument at a time is changed until the call gets further.
    for _ = 1, 30 do
      local first = (kind == "pillbox" or math.random(20) == 1) and pick() or object
      ok = keep(pcall(member, first, table.unpack(arguments, 1, math.random(0, 6))))
      if ok then
        break
      end
      -- Most calls take only the first few.
      arguments[math.random(math.random(6))] = pick()
    end
    storm.reached[kind .. "." .. name] = ok or storm.reached[kind .. "." .. name]
  else
    pcall(assign, object, name, arguments[1])
  end
  pcall(tostring, object)
  pcall(function()
    return object == arguments[2], #object, pairs(object)
  end)
end

function storm.rage(game, pokes, extra)
  for _ = 1, pokes do
    local objects = {
      game = game,
      pillbox = pillbox,
      bottle = game.bottle,
      copy = game.bottle:copy(),
      rules = game.rules,
      capsule = game.capsule,
      next = game.next,
      tiles = game.tiles or pillbox.tiles(3, 2),
      extra = extra,
    }
    for kind, object in pairs(objects) do
      poke(kind, object)
    end
    local stale = values[#values]
    local name = names[math.random(#names)]
    pcall(assign, stale, name, pick())
    pcall(function()
      return stale[name](stale, pick(), pick())
    end)
  end
end

return storm
