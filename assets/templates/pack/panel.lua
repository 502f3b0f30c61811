-- The pack's own panels. Lengths are in cells. The bottle's top left is (1, 1), so a negative x is left of it.

local pools = require("pools")

local LEFT, WIDTH = -9.5, 9.5
local CREATURES = { { "Y*", "fish" }, { "R*", "crab" }, { "B*", "whale" } }

local panel = {}

---Counts the bottle's cells by kind. A lost game's bottle is emptied, so the last counts are returned then.
---@param game pillbox.Game
---@return table<string, integer>
local function count_cells(game)
  if game.status ~= "lost" or not game.state.census then
    game.state.census = {}
    for _, cell in ipairs(game.bottle:cells()) do
      game.state.census[cell.cell] = (game.state.census[cell.cell] or 0) + 1
    end
  end
  return game.state.census
end

---@param canvas pillbox.Canvas
---@param y number
---@param label string
---@param value string|integer
local function draw_figure(canvas, y, label, value)
  canvas:text(label, LEFT + 0.5, y, { color = "#b9c0dc" })
  canvas:text(value, LEFT + WIDTH - 0.5, y, { align = "right" })
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
function panel.draw(game, canvas)
  local waiting = count_cells(game)

  canvas:panel(LEFT, -0.125, WIDTH, 5.25, "Waiting")
  for place, creature in ipairs(CREATURES) do
    local x, count = LEFT + 3 * place - 2.25, waiting[creature[1]]
    canvas:sprite(creature[2], x, 1.5, { scale = 2, alpha = count and 1 or 0.25 })
    canvas:text(count or "Free", x + 1, 3.8, { align = "center" })
  end

  canvas:panel(LEFT, 5.5, WIDTH, 6.75, "This pool")
  for star = 1, 3 do
    canvas:sprite("star", LEFT + 2.5 * star - 1.25, 7, { scale = 2, alpha = star <= pools.stars(game) and 1 or 0.2 })
  end
  draw_figure(canvas, 9.4, "Drops", game.capsules .. " / " .. pools.par(game))
  draw_figure(canvas, 10.25, "Score", game.score)
  draw_figure(canvas, 11.1, "Ever rescued", game.saved.rescued or 0)
end

return panel
