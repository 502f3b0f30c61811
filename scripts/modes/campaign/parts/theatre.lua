-- Draws a dialogue scene over the whole screen. Each seat draws the whole scene, and is clipped to its own half.

local bout = require("parts.bout")
local cast = require("parts.cast")
local pen_for = require("parts.pen")
local portrait = require("parts.portrait")
local scene = require("parts.scene")
local words = require("parts.words")

local theatre = {}

local BOX_TOP = 262
-- The rivals' x positions in the final picture. The first `FRONT_ROW` stand on the text box, and the rest on two
-- shelves.
local FINALE_X, FRONT_ROW, SHELF_TOP = { 22, 100, 166, 384, 454, 522, 36, 128, 416, 508 }, 6, 152
local HEADING = { color = "#fff3d6", size = 2, align = "center" }
local NAME = { color = "yellow", size = 2, align = "center" }
local SPEECH = { color = "#fff3d6", size = 2 }
local HINT = { color = "#9a94c8", align = "right" }
local EARNED, MISSED = { color = "#fff3d6" }, { color = "#737a9f" }

---@param pen campaign.Pen
---@param dialogue campaign.Scene
---@param who campaign.Character
---@param frame integer
---@param x integer
local function draw_character(pen, dialogue, who, frame, x)
  local line = scene.line(dialogue)
  local speaking = who == line.speaker
  local mood = speaking and line.mood or line.listener or dialogue.moods[who] or "idle"
  if speaking and mood == "idle" and dialogue.age < line.length and dialogue.age % 12 < 6 then
    mood = "talk"
  end
  portrait.draw(pen, who.id, mood, frame, x, BOX_TOP - 2 * portrait.SIZE + (speaking and 2 or 10), 2)
end

---@param pen campaign.Pen
local function draw_finale(pen)
  for number, rival in ipairs(cast.rivals) do
    local floor = number > FRONT_ROW and SHELF_TOP or BOX_TOP
    portrait.draw(pen, rival.id, "win", 0, FINALE_X[number], floor - portrait.SIZE + 2, 1)
  end
  pen:box(32, SHELF_TOP, 196, 8)
  pen:box(412, SHELF_TOP, 196, 8)
  portrait.draw(pen, "doctor", "win", 0, 224, BOX_TOP - 2 * portrait.SIZE + 2, 2)
end

---@param pen campaign.Pen
---@param state campaign.Bout
local function draw_stars(pen, state)
  local goals = { "Win", "Make a chain", "Beat " .. words.clock(state.dose.par[state.stage]) }
  pen:box(250, 84, 140, 124)
  for number, earned in ipairs(bout.goals(state)) do
    local y = 56 + 37 * number
    pen:sprite("star", 260, y, 32, nil, earned and 1 or 0.15)
    pen:text(goals[number], 302, y + 13, earned and EARNED or MISSED)
  end
end

---@param pen campaign.Pen
---@param dialogue campaign.Scene
local function draw_speech(pen, dialogue)
  local line, letters = scene.line(dialogue), dialogue.age
  pen:box(24, BOX_TOP, 592, 76)
  if not line.everyone then
    local x = line.speaker == cast.doctor and 56 or 424
    pen:box(x, BOX_TOP - 10, 160, 24)
    pen:text(line.speaker.name, x + 80, BOX_TOP - 5, NAME)
  end
  for number, row in ipairs(line.rows) do
    pen:text(row:sub(1, math.max(0, letters)), 42, BOX_TOP - 2 + 21 * number, SPEECH)
    letters = letters - #row - 1
  end
  pen:text("{talk}: next    {hard_drop}: skip", 606, BOX_TOP + 62, HINT)
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
---@param dialogue campaign.Scene
function theatre.draw(game, canvas, dialogue)
  local pen, line = pen_for(game, canvas), scene.line(dialogue)
  pen:sprite(line.place, 0, 0, 640)
  pen:box(176, 6, 288, 28)
  pen:text(line.heading, 320, 13, HEADING)
  if line.everyone then
    draw_finale(pen)
  elseif game.seat == 1 then
    draw_character(pen, dialogue, cast.doctor, game.frame, 40)
  elseif line.guest then
    draw_character(pen, dialogue, line.guest, game.frame, 408)
  end
  if line.stars then
    draw_stars(pen, bout.of(game))
  end
  draw_speech(pen, dialogue)
end

return theatre
