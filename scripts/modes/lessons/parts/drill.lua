-- Runs a drill: sets it out, shows the way, puts a wrong move back, and goes on to the next.

local coach = require("parts.coach")
local garbage = require("lib.garbage")
local headway = require("parts.headway")
local way = require("parts.way")

local drill = {}

local SLIP_PAUSE, PASS_PAUSE = 50, 60
-- Long enough for garbage to land in the rival's bottle.
local ATTACK_PAUSE = 150
-- Whoever has not moved by then is shown the way.
local PATIENCE = 8 * 60
local BUTTONS = { "left", "right", "down", "cw", "ccw" }

---For `setup`: the drill from its start, or from before a wrong move.
---@param game pillbox.Game
function drill.set_out(game)
  local state, task = headway.of(game), headway.drill(game)
  local position = state.mark or task
  game.rules.gravity, game.rules.lock_delay = 0, state.lesson.lock_delay or 0
  game.bottle = position.bottle
  if task.garbage and not state.mark then
    game:message("Watch your rival", 0)
  else
    game.next = position.capsules
  end
end

---@param game pillbox.Game
local function slip(game)
  local state = headway.of(game)
  state.slips, state.mood, state.guided = state.slips + 1, "sorry", true
  game.capsule = nil
  game:message("Not quite. Have another go!", 0)
  game:sound("refuse")
  game:halt()
  game:later(SLIP_PAUSE, game.restart)
end

---For `on_capsule`: a position that cannot be won is put back at once, so nobody plays on in vain.
---@param game pillbox.Game
function drill.deal(game)
  local state, capsules = headway.of(game), { game.capsule.colors }
  for index, capsule in ipairs(game.next) do
    capsules[index + 1] = capsule.colors
  end
  local place = way(game, capsules)
  if not place then
    return slip(game)
  elseif state.mark and #capsules < #state.mark.capsules then
    state.mood = "teaching"
  end
  state.mark, state.place, state.since = { bottle = game.bottle:copy(), capsules = capsules }, place, game.frame
  game.rules.gravity = 0
end

---For `on_settle`.
---@param game pillbox.Game
function drill.settle(game)
  local state = headway.of(game)
  if not state.mark then
    -- The rival's garbage is on its way in, and the capsules follow it.
    game.next = headway.drill(game).capsules
  elseif not game.next[1] then
    slip(game)
  end
end

---For `on_frame`.
---@param game pillbox.Game
function drill.watch(game)
  local state, capsule = headway.of(game), game.capsule
  if game.phase ~= "control" or not capsule then
    return
  end
  -- Nothing sinks until it is touched, which leaves time to read.
  for _, button in ipairs(BUTTONS) do
    if game:held(button) then
      game.rules.gravity = state.lesson.gravity or 0
    end
  end
  state.guided = state.guided or game.frame - state.since > PATIENCE
  if state.guided then
    game.hint = state.place
    game:message(coach(capsule, state.place, headway.drill(game).shaft), 0)
  else
    game:message("Now you try", 0)
  end
end

---@param game pillbox.Game
local function graduate(game)
  local state = headway.of(game)
  headway.save(game)
  game:result("Moves put back", state.slips)
  game:message(state.lesson.praise, 0)
  game:win()
end

---@param game pillbox.Game
local function advance(game)
  local state = headway.of(game)
  state.number, state.mood, state.guided, state.mark = state.number + 1, "teaching", false, nil
  game:restart()
  for _, rival in ipairs(game.opponents) do
    rival:restart()
  end
end

---For `on_clear`.
---@param game pillbox.Game
function drill.pass(game)
  local state, attacks = headway.of(game), headway.drill(game).garbage
  state.mood = "glad"
  game:message(attacks and "Take that!" or "Well done!", 0)
  if attacks then
    -- A cleared bottle does not settle, so the attack goes from here.
    garbage.send(game, { viruses = 0, cells = 0, chain = 0, falls = 0, runs = state.runs })
  end
  game:halt()
  game:later(attacks and ATTACK_PAUSE or PASS_PAUSE, state.lesson.drills[state.number + 1] and advance or graduate)
end

return drill
