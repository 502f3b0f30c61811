-- A run's state, its stock of capsules, and the calls to the effects that are in force.

local patients = require("parts.patients")
local remedies = require("parts.remedies")
local shifts = require("parts.shifts")

local run = {}

---@class remedies.Run
---@field level integer from 1
---@field queue string[] each level's patient
---@field held table<string, true> the remedies taken, by id
---@field stock integer capsules left, including the one in play
---@field change integer points that have not yet bought a capsule
---@field warded integer the last level whose twist Garlic cancels
---@field revived boolean whether Smelling Salts have been used
---@field blues integer blue lines counted by Bilberries
---@field streak integer how many capsules in a row have matched, before the one in play
---@field dealt integer capsules dealt in this level
---@field used integer capsules locked in this level
---@field settled integer the value of `used` when `settle` effects last ran
---@field began integer the frame on which this level began
---@field fades_at integer? the frame on which a dark bottle begins to fade

---What a level starts with.
---@class remedies.Plan
---@field viruses integer
---@field delivery integer capsules added to the stock

---@class remedies.Deal
---@field colors string[]
---@field tags integer[]
---@field shape string? makes it a piece

---A remedy or a twist. The functions are listed in the order in which a level calls them.
---@class remedies.Effect
---@field plan? fun(game: pillbox.Game, state: remedies.Run, plan: remedies.Plan) the bottle is empty
---@field filled? fun(game: pillbox.Game, state: remedies.Run) the viruses are in place
---@field deal? fun(game: pillbox.Game, state: remedies.Run, deal: remedies.Deal)
---@field capsule? fun(game: pillbox.Game, state: remedies.Run)
---@field burst? fun(game: pillbox.Game, state: remedies.Run, wave: remedies.Wave) adds or spares cells
---@field score? fun(game: pillbox.Game, state: remedies.Run, wave: remedies.Wave)
---@field settle? fun(game: pillbox.Game, state: remedies.Run) once for each capsule
---@field draw? fun(game: pillbox.Game, state: remedies.Run, canvas: pillbox.Canvas) twists only

local NO_TWIST = {}

---Returns the run, and starts it on the first call.
---@param game pillbox.Game
---@return remedies.Run
function run.of(game)
  local state = game.state
  if not state.level then
    state.level, state.queue, state.held = 1, patients.queue(shifts.LEVELS), {}
    state.stock, state.change = shifts.of(game).stock, 0
    state.warded, state.revived, state.blues = 0, false, 0
  end
  return state
end

---@param game pillbox.Game
---@return remedies.Patient
function run.patient(game)
  local state = run.of(game)
  return patients.ALL[state.queue[state.level]]
end

---@param game pillbox.Game
---@return remedies.Effect
function run.twist(game)
  local state = run.of(game)
  return state.level <= state.warded and NO_TWIST or run.patient(game)
end

---Calls one function of each remedy held, in the order of their list, and then that of the twist.
---@param game pillbox.Game
---@param name string a field of `remedies.Effect`
---@param subject? table
function run.apply(game, name, subject)
  local state, twist = run.of(game), run.twist(game)
  for _, remedy in ipairs(remedies) do
    if remedy[name] and state.held[remedy.id] then
      remedy[name](game, state, subject)
    end
  end
  if twist[name] then
    twist[name](game, state, subject)
  end
end

---Adds to the score, and buys as many capsules as the points allow.
---@param game pillbox.Game
---@param points integer
function run.earn(game, points)
  local state = run.of(game)
  local funds, price = state.change + points, shifts.price(state.level)
  game.score = game.score + points
  state.stock, state.change = state.stock + funds // price, funds % price
  if funds >= 2 * price then
    game:message(("+%d capsules"):format(funds // price), 60)
    game:sound("bonus")
  end
end

return run
