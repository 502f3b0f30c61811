-- Where the pupil is in a lesson.

local course = require("parts.course")
local private = require("lib.private")

local progress = {}

---@class pillbox.LessonState
---@field lesson pillbox.CourseLesson
---@field number integer the drill's
---@field slips integer in the whole lesson
---@field mood "teaching"|"sorry"|"glad"
---@field guided boolean the place is shown, and the buttons that lead to it
---@field since integer the frame on which the capsule came
---@field place pillbox.Capsule? where the capsule belongs
---@field mark { bottle: pillbox.Bottle, capsules: string[] }? the last position from which the drill can be passed
---@field runs integer those that the last capsule has made
---@field waited integer frames for which garbage has been on its way

---@type fun(game: pillbox.Game): pillbox.LessonState
progress.of = private(function(game)
  local lesson = course[game.stage or 1]
  return { lesson = lesson, number = 1, slips = 0, mood = "teaching", guided = true, since = 0, runs = 0, waited = 0 }
end)

---@param game pillbox.Game
---@return pillbox.Drill
function progress.drill(game)
  local state = progress.of(game)
  return state.lesson.drills[state.number]
end

---@param game pillbox.Game
---@return integer
function progress.stars(game)
  local slips = progress.of(game).slips
  return slips == 0 and 3 or slips <= 2 and 2 or 1
end

---@param saved table
---@param lesson pillbox.CourseLesson
---@return integer stars 0 too if the file was spoilt by hand
function progress.best(saved, lesson)
  local stars = saved[lesson.name:lower()]
  return math.type(stars) == "integer" and math.max(0, math.min(3, stars)) or 0
end

---@param game pillbox.Game
function progress.save(game)
  local lesson = progress.of(game).lesson
  game.saved[lesson.name:lower()] = math.max(progress.best(game.saved, lesson), progress.stars(game))
end

return progress
