-- Shows the race for a medal, and the medal that was won.

local medals = require("parts.medals")

local board = {}

local SHADE = "#130f2b"

---Shows the time so far, and the best medal that can still be won, with its time.
---@param game pillbox.Game
---@param targets integer[]
function board.race(game, targets)
  local rank = medals.rank(targets, game.frame)
  -- The challenge fixes these two, and a small screen has room for only a few figures.
  game:show("Level", nil)
  game:show("Speed", nil)
  game:show("Time", medals.time(game.frame))
  for missed = rank + 1, #medals.ALL do
    game:show(medals.ALL[missed].name, nil)
  end
  if rank > 0 then
    game:show(medals.ALL[rank].name, "by " .. medals.time(targets[rank]))
  end
end

---Draws the medal that was won, over the bottle.
---@param canvas pillbox.Canvas
---@param rank integer
function board.award(canvas, rank)
  local medal, middle = medals.ALL[rank], canvas.width / 2 + 1
  canvas:rect(1, 1, canvas.width, canvas.height, SHADE, 0.7)
  canvas:sprite(medal.sprite, middle - 2, canvas.height - 5.25, { scale = 4 })
  canvas:text(medal.name, middle, canvas.height - 0.75, { size = 2, color = medal.color, align = "center" })
end

return board
