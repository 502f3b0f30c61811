-- Draws the panels around the bottle: the tutor and her words, the current step, the next capsule and the list of
-- lessons.

local course = require("parts.course")
local headway = require("parts.headway")

local classroom = {}

local GOLD, CREAM, FAINT = "#ffd23f", "#fff3d6", "#a79fd1"
local FACES = { teaching = "cat", sorry = "cat_sorry", glad = "cat_glad" }
local LETTERS_PER_LINE, LINE_HEIGHT = 42, 0.75
local CARD_WIDTH, DIM = 7.5, 0.25

---@param text string
---@return string[]
local function wrap(text)
  local lines = {}
  for word in text:gmatch("%S+") do
    local last = lines[#lines]
    if last and #last + 1 + #word <= LETTERS_PER_LINE then
      lines[#lines] = last .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return lines
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
local function draw_tutor(game, canvas)
  local state, drill = headway.of(game), headway.drill(game)
  local words = state.mood == "sorry" and drill.slip or drill.words
  -- With two players, the bottle is left of the middle of its half of the screen, so the panel starts further right.
  local x, y = #game.opponents == 0 and -4.5 or -2.125, -4.625
  canvas:panel(x, y, 19, 3.875)
  canvas:sprite(FACES[state.mood], x + 0.375, y + 0.5, { scale = 3 })
  canvas:text(drill.rule, x + 3.875, y + 0.4375, { size = 2, color = GOLD })
  for row, line in ipairs(wrap(words)) do
    canvas:text(line, x + 3.875, y + 1.25 + row * LINE_HEIGHT, { color = CREAM })
  end
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
---@param middle number
---@param y number
local function draw_stars(game, canvas, middle, y)
  for star = 1, 3 do
    canvas:sprite("star", middle - 3 + 1.25 * star, y, star <= headway.stars(game) and 1 or DIM)
  end
end

---The results card covers the space around the bottle, so the tutor is drawn inside the bottle.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
local function draw_result(game, canvas)
  local middle = canvas.width / 2 + 1
  canvas:rect(1, 1, canvas.width, canvas.height, "#130f2b")
  draw_stars(game, canvas, middle, canvas.height - 5.25)
  canvas:sprite("cat_glad", middle - 2.25, canvas.height - 3.5, { scale = 4.5 })
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
local function draw_progress(game, canvas)
  local state, x = headway.of(game), canvas.width + 1.875
  local width = #game.opponents == 0 and CARD_WIDTH or 7
  local middle, next_capsule = x + width / 2, game.next[1]
  canvas:panel(x, 1, width, 3.25, ("Step %d of %d"):format(state.number, #state.lesson.drills))
  draw_stars(game, canvas, middle, 2.625)
  if next_capsule then
    canvas:panel(x, 4.625, width, 3.25, "Next")
    canvas:sprite(next_capsule.colors:sub(1, 1) .. "<", middle - 1, 6.25)
    canvas:sprite(next_capsule.colors:sub(2, 2) .. ">", middle, 6.25)
  end
end

---@param game pillbox.Game
---@param canvas pillbox.Canvas
local function draw_lesson_list(game, canvas)
  local x = 0.125 - CARD_WIDTH
  canvas:panel(x, 1, CARD_WIDTH, #course + 1.75, "Lessons")
  for number, lesson in ipairs(course) do
    local y, current = number + 1.5625, lesson == headway.of(game).lesson
    local style = { color = current and GOLD or FAINT }
    canvas:text(current and "▶" or "", x + 0.5, y, style)
    canvas:text(lesson.name, x + 1.25, y, style)
    canvas:text(
      ("★"):rep(headway.best(game.saved, lesson)),
      x + CARD_WIDTH - 0.5,
      y,
      { color = GOLD, align = "right" }
    )
  end
end

---@param canvas pillbox.Canvas
local function draw_rival_name(canvas)
  canvas:panel(1, -2.5, canvas.width, 1.75)
  canvas:text("Your rival", canvas.width / 2 + 1, -1.875, { color = CREAM, align = "center" })
end

---For `draw`.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
function classroom.draw(game, canvas)
  if game.seat ~= 1 then
    draw_rival_name(canvas)
  elseif game.status ~= "playing" then
    draw_result(game, canvas)
  else
    draw_tutor(game, canvas)
    draw_progress(game, canvas)
    if #game.opponents == 0 then
      draw_lesson_list(game, canvas)
    end
  end
end

return classroom
