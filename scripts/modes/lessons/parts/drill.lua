-- Runs a drill: sets it up, gives hints, undoes wrong moves, and goes on to the next drill.
--
-- As each capsule appears, `parts/way.lua` searches for a way to clear the bottle. If there is one, the position is
-- stored in `state.mark`. If there is none, the last move was wrong (a "slip"), and the drill restarts from
-- `state.mark`.

local coach = require("parts.coach")
local garbage = require("lib.garbage")
local headway = require("parts.headway")
local way = require("parts.way")

local drill = {}

local WRONG_MOVE_PAUSE, PASS_PAUSE = 50, 60
-- Long enough for garbage to land in the rival's bottle.
local ATTACK_PAUSE = 150
-- The player gets a hint after holding one capsule for this many frames.
local HINT_DELAY = 8 * 60
local BUTTONS = { "left", "right", "down", "cw", "ccw" }

---For `setup`: sets up the drill's first position, or the position before a wrong move.
---@param game pillbox.Game
function drill.set_out(game)
  local state, task = headway.of(game), headway.drill(game)
  local position = state.mark or task
  game.rules.gravity, game.rules.lock_delay = 0, state.lesson.lock_delay or 0
  game.rules.preview = #task.capsules > 1 and 1 or 0
  game.bottle = position.bottle
  if task.garbage and not state.mark then
    game:message("Watch your rival", 0)
  else
    game.next = position.capsules
  end
end

---@param game pillbox.Game
local function undo_wrong_move(game)
  local state = headway.of(game)
  state.slips, state.mood, state.guided = state.slips + 1, "sorry", true
  game.capsule = nil
  game:message("Not quite. Have another go!", 0)
  game:sound("refuse")
  game:halt()
  game:later(WRONG_MOVE_PAUSE, game.restart)
end

---For `on_capsule`: undoes the last move at once if the drill can no longer be won.
---@param game pillbox.Game
function drill.deal(game)
  local state, capsules = headway.of(game), { game.capsule.colors }
  for index, capsule in ipairs(game.next) do
    capsules[index + 1] = capsule.colors
  end
  local place = way(game, capsules)
  if not place then
    return undo_wrong_move(game)
  elseif state.mark and #capsules < #state.mark.capsules then
    state.mood = "teaching"
  end
  state.mark, state.place, state.since = { bottle = game.bottle:copy(), capsules = capsules }, place, game.frame
  game.rules.gravity = 0
end

---For `on_settle`: queues the capsules after the rival's attack, or undoes the move if the capsules have run out.
---@param game pillbox.Game
function drill.settle(game)
  local state = headway.of(game)
  if not state.mark then
    -- The rival's garbage is about to fall, and the capsules come after it.
    game.next = headway.drill(game).capsules
  elseif not game.next[1] then
    undo_wrong_move(game)
  end
end

---For `on_frame`: starts gravity and shows the hint.
---@param game pillbox.Game
function drill.watch(game)
  local state, capsule = headway.of(game), game.capsule
  if game.phase ~= "control" or not capsule then
    return
  end
  -- The capsule does not fall until a button is pressed, which gives the player time to read.
  for _, button in ipairs(BUTTONS) do
    if game:held(button) then
      game.rules.gravity = state.lesson.gravity or 0
    end
  end
  state.guided = state.guided or game.frame - state.since > HINT_DELAY
  if state.guided then
    game.hint = state.place
    game:message(coach(capsule, state.place, headway.drill(game).shaft), 0)
  else
    game:message("Now you try", 0)
  end
end

---@param game pillbox.Game
local function finish_lesson(game)
  local state = headway.of(game)
  headway.save(game)
  game:result("Wrong moves", state.slips)
  game:message(state.lesson.praise, 0)
  game:win()
end

---@param game pillbox.Game
local function next_drill(game)
  local state = headway.of(game)
  state.number, state.mood, state.guided, state.mark = state.number + 1, "teaching", false, nil
  game:restart()
  for _, rival in ipairs(game.opponents) do
    rival:restart()
  end
end

---For `on_clear`: praises the player, then goes on to the next drill or ends the lesson.
---@param game pillbox.Game
function drill.pass(game)
  local state, attacks = headway.of(game), headway.drill(game).garbage
  state.mood = "glad"
  game:message(attacks and "Take that!" or "Well done!", 0)
  if attacks then
    -- `on_settle` does not run for a cleared bottle, so the garbage is sent from here.
    garbage.send(game, { viruses = 0, cells = 0, chain = 0, falls = 0, runs = state.runs })
  end
  game:halt()
  local has_next = state.lesson.drills[state.number + 1] ~= nil
  game:later(attacks and ATTACK_PAUSE or PASS_PAUSE, has_next and next_drill or finish_lesson)
end

return drill
