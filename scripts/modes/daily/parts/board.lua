-- Draws the medals panel beside the bottle.

local medals = require("parts.medals")

local board = {}

local WIDTH, HEIGHT, ROW = 9.5, 8.75, 1.125
local FAINT, TRACK, MISSED_ALPHA = "#a79fd1", "#130f2b", 0.3

---Draws a shrinking bar that shows the time left for the best medal that can still be won.
---@param canvas pillbox.Canvas
---@param x number
---@param y number
---@param width number
---@param targets integer[]
---@param frame integer
local function draw_time_bar(canvas, x, y, width, targets, frame)
  local rank = medals.rank(targets, frame)
  canvas:rect(x, y, width, 0.25, TRACK)
  if rank > 0 then
    local span = targets[rank] - (targets[rank + 1] or 0)
    canvas:rect(x, y, width * (targets[rank] - frame) / span, 0.25, medals.ALL[rank].color)
  end
end

---For one player: draws every medal and its time, in place of the list of keys.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
---@param targets integer[]
local function draw_full_panel(game, canvas, targets)
  -- Line up with the standard panels, which keep this distance from a narrow bottle.
  local x = math.max(canvas.width + 2, canvas.width / 2 + 6)
  local y, best_rank = canvas.height + 1 - HEIGHT, medals.rank(targets, game.frame)
  canvas:panel(x, y, WIDTH, HEIGHT, "Medals")
  canvas:text(medals.time(game.frame), x + WIDTH / 2, y + 1.5, { size = 2, align = "center" })
  draw_time_bar(canvas, x + 0.5, y + 3, WIDTH - 1, targets, game.frame)
  for rank, medal in ipairs(medals.ALL) do
    local row, alpha = y + 3.75 + (#medals.ALL - rank) * ROW, rank > best_rank and MISSED_ALPHA or 1
    local color = rank == best_rank and medal.color or FAINT
    canvas:sprite(medal.sprite, x + 0.5, row, alpha)
    canvas:text(medal.name, x + 1.875, row + 0.3125, { color = color, alpha = alpha })
    local time = medals.time(targets[rank])
    canvas:text(time, x + WIDTH - 0.5, row + 0.3125, { color = color, alpha = alpha, align = "right" })
  end
end

---For two players, where there is room only above the bottle: draws the best medal that can still be won.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
---@param targets integer[]
local function draw_small_panel(game, canvas, targets)
  -- The panel stays in the screen's corner, clear of the title.
  local x, y, rank = -2.375, -2.375, medals.rank(targets, game.frame)
  local width, medal = canvas.width + 0.75, medals.ALL[math.max(1, rank)]
  canvas:panel(x, y, width, 1.75)
  canvas:sprite(medal.sprite, x + 0.375, y + 0.375, rank > 0 and 1 or MISSED_ALPHA)
  canvas:text(medals.time(game.frame), x + 1.625, y + 0.375)
  if rank > 0 then
    local label = medal.name .. " " .. medals.time(targets[rank])
    canvas:text(label, x + width - 0.375, y + 0.375, { color = medal.color, align = "right" })
  end
  draw_time_bar(canvas, x + 1.625, y + 1.125, width - 2, targets, game.frame)
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
---@param targets integer[]
function board.race(game, canvas, targets)
  local draw = #game.opponents == 0 and draw_full_panel or draw_small_panel
  draw(game, canvas, targets)
end

---Draws the medal that was won, over the bottle.
---@param canvas pillbox.Canvas
---@param rank integer
function board.award(canvas, rank)
  local medal, middle = medals.ALL[rank], canvas.width / 2 + 1
  canvas:rect(1, 1, canvas.width, canvas.height, TRACK, 0.7)
  canvas:sprite(medal.sprite, middle - 2, canvas.height - 5.25, { scale = 4 })
  canvas:text(medal.name, middle, canvas.height - 0.75, { size = 2, color = medal.color, align = "center" })
end

return board
