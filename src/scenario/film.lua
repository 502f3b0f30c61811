-- The mode of a film: it plays nothing, and shows the frames that `film.rs` has written to `reel.lua`.

local reel = require("reel")

---@param game pillbox.Game
---@param field string
---@param value any
local function assign(game, field, value)
  game[field] = value
end

---@param game pillbox.Game
---@param seat table
local function show(game, seat)
  game.bottle = ""
  for x, y, cell, tag in seat.cells:gmatch("(%d+) (%d+) (..) (%d+);") do
    game.bottle:set(tonumber(x), tonumber(y), cell, tonumber(tag))
  end
  if seat.tiles then
    local width, height, list, facings = table.unpack(seat.tiles, 1, 4)
    local tiles = pillbox.tiles(width, height, list)
    if facings then
      tiles:orient(facings)
    end
    game.tiles = tiles
  end
  game.capsule, game.next, game.score = nil, seat.next, seat.score
  -- A capsule that overflows the bottle does not fit, and is left out.
  pcall(assign, game, "capsule", seat.capsule)
  if seat.cursor then
    game.cursor = seat.cursor
  end
  for label in pairs(game.figures) do
    game:show(label, nil)
  end
  for _, figure in ipairs(seat.figures) do
    game:show(figure[1], figure[2])
  end
  game:message(seat.message, 0)
end

---@type pillbox.Mode
return {
  name = reel.name,
  options = { seat = 1 },

  rules = function(options)
    return reel.rules[options.seat]
  end,

  setup = function(game)
    game:halt()
  end,

  -- This hook, unlike `on_frame`, runs on frame 0 too.
  draw = function(game)
    local seats = reel.changes[game.frame]
    if seats then
      show(game, seats[game.seat])
    end
    if game.frame == reel.frames then
      game:message(reel.caption, 0)
    end
  end,
}
