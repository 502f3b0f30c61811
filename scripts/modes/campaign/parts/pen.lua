-- A pen draws on a canvas in screen pixels instead of cells, so that one picture can span both seats' canvases.

local private = require("lib.private")

-- The game's layout for two bottles, in pixels: a cell's size, the y of the bottles' floor, the x of the screen's
-- middle, and the distance from the middle to each bottle.
local CELL, FLOOR, MIDDLE, FROM_MIDDLE = 16, 314, 320, 130

---@class campaign.Pen
---@field canvas pillbox.Canvas
---@field left integer the screen x at which the canvas has x = 0
---@field top integer the screen y at which the canvas has y = 0
local Pen = {}
Pen.__index = Pen

---@param x number
---@param y number
---@param width number
---@param height number
---@param color pillbox.Paint
function Pen:rect(x, y, width, height, color)
  self.canvas:rect((x - self.left) / CELL, (y - self.top) / CELL, width / CELL, height / CELL, color)
end

---Draws a rectangle with its corners cut off.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color pillbox.Paint
function Pen:plate(x, y, width, height, color)
  self:rect(x + 2, y, width - 4, 2, color)
  self:rect(x, y + 2, width, height - 4, color)
  self:rect(x + 2, y + height - 2, width - 4, 2, color)
end

---Draws a panel that can span the middle of the screen. A standard panel would get a border there.
---@param x number
---@param y number
---@param width number
---@param height number
function Pen:box(x, y, width, height)
  self:plate(x, y, width, height, "#b9a6e8")
  self:rect(x + 2, y + 2, width - 4, height - 4, "#231a45")
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param title? string
function Pen:panel(x, y, width, height, title)
  self.canvas:panel((x - self.left) / CELL, (y - self.top) / CELL, width / CELL, height / CELL, title)
end

---@param name string
---@param x number
---@param y number
---@param width number
---@param frame? integer
---@param alpha? number
function Pen:sprite(name, x, y, width, frame, alpha)
  local style = { width = width / CELL, frame = frame, alpha = alpha }
  self.canvas:sprite(name, (x - self.left) / CELL, (y - self.top) / CELL, style)
end

---@param text string|integer
---@param x number
---@param y number
---@param style pillbox.TextStyle
function Pen:text(text, x, y, style)
  self.canvas:text(text, (x - self.left) / CELL, (y - self.top) / CELL, style)
end

---@type fun(game: pillbox.Game): campaign.Pen
local pen_of = private(function(game)
  local left = game.seat == 1 and MIDDLE - FROM_MIDDLE - game.rules.width * CELL or MIDDLE + FROM_MIDDLE
  return setmetatable({ left = left - CELL, top = FLOOR - (game.rules.height + 1) * CELL }, Pen)
end)

---@param game pillbox.Game
---@param canvas pillbox.Canvas
---@return campaign.Pen
return function(game, canvas)
  local pen = pen_of(game)
  pen.canvas = canvas
  return pen
end
