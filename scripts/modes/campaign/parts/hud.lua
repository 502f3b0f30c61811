-- Draws a seat's column between the bottles: a goal, the portrait, the virus count and the speech bubble.

local bout = require("parts.bout")
local moods = require("parts.moods")
local pen_for = require("parts.pen")
local places = require("parts.places")
local portrait = require("parts.portrait")
local words = require("parts.words")

local hud = {}

local COLUMNS, WIDTH = { 204, 324 }, 112
local COUNT_TOP, FACE_TOP, CRY_TOP, LAST_FACE_TOP = 232, 110, 272, 176
local COUNT = { color = "#fff3d6", size = 2, align = "right" }
local LABEL = { color = "#b9c0dc" }
local CRY = { color = "#fff3d6", align = "center" }
local CLOCK, LATE = { color = "#fff3d6", size = 2 }, { color = "#737a9f", size = 2 }
local BUBBLES = { glee = "#b8661a", win = "#b8661a", ouch = "#a8234e", worry = "#a8234e" }

---Draws one star's goal: the time to beat on the doctor's side, and the chain on the rival's side.
---@param pen campaign.Pen
---@param state campaign.Bout
---@param seat integer
local function draw_goal(pen, state, seat)
  local x, goals = COLUMNS[seat], bout.goals(state)
  pen:panel(x, 8, WIDTH, 26)
  pen:sprite("star", x + 7, 13, 16, nil, goals[4 - seat] and 1 or 0.2)
  if seat == 1 then
    pen:text(words.clock(state.frames // 60), x + 28, 14, goals[3] and CLOCK or LATE)
    pen:text("/" .. words.clock(state.dose.par[state.stage]), x + 76, 20, LABEL)
  else
    pen:text(goals[2] and "Chain made!" or "Make a chain", x + 30, 17, LABEL)
  end
end

---@param pen campaign.Pen
---@param game pillbox.Game
---@param x integer
local function draw_virus_count(pen, game, x)
  local figures = game.figures
  local marked = figures.Marked --[[@as string?]]
  local flares = game.seat == 1 and figures.Flares
  pen:panel(x, COUNT_TOP, WIDTH, 30)
  pen:sprite(marked and "target" or "R*", x + 7, COUNT_TOP + 7, 16)
  pen:text(marked and "Flashing" or "Viruses", x + 28, COUNT_TOP + (flares and 6 or 11), LABEL)
  if flares then
    pen:text("Flares " .. flares, x + 28, COUNT_TOP + 17, LABEL)
  end
  pen:text(tostring(marked or game.bottle.viruses), x + WIDTH - 7, COUNT_TOP + 8, COUNT)
end

---@param pen campaign.Pen
---@param x integer
---@param cry string[]
---@param color string
local function draw_bubble(pen, x, cry, color)
  local middle = x + WIDTH // 2
  pen:plate(x, CRY_TOP, WIDTH, 11 * #cry + 12, color)
  for step = 1, 3 do
    pen:rect(middle - 2 * step, CRY_TOP - 8 + 2 * step, 4 * step, 2, color)
  end
  for number, row in ipairs(cry) do
    pen:text(row, middle, CRY_TOP - 4 + 11 * number, CRY)
  end
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
function hud.draw(game, canvas)
  local pen, state, seat = pen_for(game, canvas), bout.of(game), game.seat
  local x = COLUMNS[seat]
  local who, mood, cry = moods.now(game)
  local over, top = state.act == "over", FACE_TOP
  -- The results card covers the middle of the screen, so the portraits move in front of the bottles.
  if over then
    x, top = pen.left + 16 + (16 * canvas.width - WIDTH) // 2, LAST_FACE_TOP
  end
  pen:panel(x, top, WIDTH, 118, who.name)
  pen:rect(x + 4, top + 18, WIDTH - 8, portrait.SIZE, places[state.rival.place].wall)
  portrait.draw(pen, who.id, mood, game.frame, x + 8, top + 18, 1)
  if over then
    return
  end
  draw_goal(pen, state, seat)
  draw_virus_count(pen, game, x)
  if cry then
    draw_bubble(pen, x, cry, BUBBLES[mood] or "#4a4788")
  end
end

return hud
