-- Shows the tutor and her words, the current step, and the stars that the player still holds.

local headway = require("parts.headway")

local classroom = {}

local FACES = { teaching = "cat", sorry = "cat_sorry", glad = "cat_glad" }

---The results show the lesson's stars, so the bottle holds only the tutor.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
local function draw_result(game, canvas)
  game:show("Stars", nil)
  game:say(nil)
  canvas:rect(1, 1, canvas.width, canvas.height, "#130f2b")
  canvas:sprite("cat_glad", canvas.width / 2 - 1.25, canvas.height - 3.5, { scale = 4.5 })
end

---Shows what the tutor says about the current drill.
---@param game pillbox.Game the player's seat
function classroom.show(game)
  local state, drill = headway.of(game), headway.drill(game)
  local words = state.mood == "sorry" and drill.slip or drill.words
  game:say { name = drill.rule, text = words, picture = FACES[state.mood] }
  game:show("Step", ("%d of %d"):format(state.number, #state.lesson.drills))
  game:show("Stars", ("★"):rep(headway.stars(game)))
end

---For `draw`, on the player's seat.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
function classroom.draw(game, canvas)
  if game.status == "playing" then
    classroom.show(game)
  else
    draw_result(game, canvas)
  end
end

return classroom
