-- The mode of a film: it plays nothing, and shows each frame that `film.rs` has put on the reel.

local reel = require("reel")

---@param game pillbox.Game
---@param field string
---@param value any
local function assign(game, field, value)
  game[field] = value
end

---@param game pillbox.Game
---@param shot table
local function show(game, shot)
  game.bottle = ""
  for x, y, cell, tag in shot.cells:gmatch("(%d+) (%d+) (..) (%d+);") do
    game.bottle:set(tonumber(x), tonumber(y), cell, tonumber(tag))
  end
  if shot.tiles then
    local width, height, list, facings = table.unpack(shot.tiles, 1, 4)
    local tiles = pillbox.tiles(width, height, list)
    if facings then
      tiles:orient(facings)
    end
    game.tiles = tiles
  end
  game.capsule, game.next, game.score = nil, shot.next, shot.score
  -- A capsule that overflows the bottle does not fit, and is left out.
  pcall(assign, game, "capsule", shot.capsule)
  if shot.cursor then
    game.cursor = shot.cursor
  end
  for label in pairs(game.figures) do
    game:show(label, nil)
  end
  for _, figure in ipairs(shot.figures) do
    game:show(figure[1], figure[2])
  end
  game:message(shot.message, 0)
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
    local shot = reel.shots[game.frame]
    if shot then
      show(game, shot[game.seat])
    end
    if game.frame == reel.frames then
      game:message(reel.caption, 0)
    end
  end,
}
