-- The mode of a film: it plays nothing, and shows the frames that `film.rs` has written to `reel.lua`.

local reel = require("reel")

---@param game pillbox.Game
---@param field string
---@param value any
local function assign(game, field, value)
  game[field] = value
end

---@param game pillbox.Game
---@param state table
local function show(game, state)
  game.bottle = ""
  for x, y, cell, tag in state.cells:gmatch("(%d+) (%d+) (..) (%d+);") do
    game.bottle:set(tonumber(x), tonumber(y), cell, tonumber(tag))
  end
  if state.tiles then
    local width, height, list, facings = table.unpack(state.tiles, 1, 4)
    local tiles = pillbox.tiles(width, height, list)
    if facings then
      tiles:orient(facings)
    end
    game.tiles = tiles
  end
  game.capsule, game.next, game.score = nil, state.next, state.score
  -- A capsule that overflows the bottle does not fit, and is left out.
  pcall(assign, game, "capsule", state.capsule)
  if state.cursor then
    game.cursor = state.cursor
  end
  for label in pairs(game.figures) do
    game:show(label, nil)
  end
  for _, figure in ipairs(state.figures) do
    game:show(figure[1], figure[2])
  end
  game:message(state.message, 0)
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
