-- The player's progress in the current lesson, and the saved stars.

local course = require("parts.course")
local private = require("lib.private")

local headway = {}

---@class pillbox.LessonState
---@field lesson pillbox.CourseLesson
---@field number integer the current drill's number
---@field slips integer the wrong moves in the whole lesson
---@field mood "teaching"|"sorry"|"glad"
---@field guided boolean show where the capsule belongs, and which button to press
---@field since integer the frame on which the capsule appeared
---@field place pillbox.Capsule? where the capsule belongs
---@field mark { bottle: pillbox.Bottle, capsules: string[] }? the last position from which the drill can be passed
---@field runs integer how many runs the last capsule made
---@field waited integer how many frames the queued garbage has waited

---@type fun(game: pillbox.Game): pillbox.LessonState
headway.of = private(function(game)
  local lesson = course[game.stage or 1]
  return { lesson = lesson, number = 1, slips = 0, mood = "teaching", guided = true, since = 0, runs = 0, waited = 0 }
end)

---@param game pillbox.Game
---@return pillbox.Drill
function headway.drill(game)
  local state = headway.of(game)
  return state.lesson.drills[state.number]
end

---@param game pillbox.Game
---@return integer
function headway.stars(game)
  local slips = headway.of(game).slips
  return slips == 0 and 3 or slips <= 2 and 2 or 1
end

---@param saved table
---@param lesson pillbox.CourseLesson
---@return integer stars 0 if the saved value is missing or invalid
function headway.best(saved, lesson)
  local stars = saved[lesson.name:lower()]
  return math.type(stars) == "integer" and math.max(0, math.min(3, stars)) or 0
end

---@param game pillbox.Game
function headway.save(game)
  local lesson = headway.of(game).lesson
  game.saved[lesson.name:lower()] = math.max(headway.best(game.saved, lesson), headway.stars(game))
end

return headway
