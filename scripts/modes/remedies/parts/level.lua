-- One level: its bottle, its capsules, and the two ways to lose it.

local cells = require("parts.cells")
local hud = require("parts.hud")
local run = require("parts.run")
local shifts = require("parts.shifts")
local viruses = require("lib.viruses")

local level = {}

local COLORS = { "Y", "R", "B" }
local VIRUS_ROWS = 10
local GRAVITY = 30
local SALTS_CAPSULES = 35

---@param game pillbox.Game
function level.begin(game)
  local state, rules = run.of(game), game.rules
  state.dealt, state.used, state.settled, state.streak, state.began = 0, 0, 0, 0, game.frame
  rules.gravity, rules.preview, rules.match = GRAVITY - state.level, 1, "lines"
  local plan = shifts.plan(game, state.level)
  run.apply(game, "plan", plan)
  state.stock = state.stock + plan.delivery
  viruses.scatter(game, plan.viruses, VIRUS_ROWS)
  run.apply(game, "filled")
  cells.set_badges(game)
  hud.greet(game)
end

---@param game pillbox.Game
---@return pillbox.NewCapsule
function level.deal(game)
  local state = run.of(game)
  state.dealt = state.dealt + 1
  ---@type remedies.Deal
  local deal = { colors = { COLORS[math.random(#COLORS)], COLORS[math.random(#COLORS)] }, tags = { 0, 0 } }
  run.apply(game, "deal", deal)
  if deal.shape then
    return { shape = deal.shape, tags = deal.tags }
  end
  return { colors = table.concat(deal.colors), tags = deal.tags }
end

---@param game pillbox.Game
function level.spend(game)
  local state = run.of(game)
  state.stock, state.used = state.stock - 1, state.used + 1
  hud.spent(game)
end

---Loses the run, unless Smelling Salts can save it.
---@param game pillbox.Game
---@param reason string
local function fail(game, reason)
  local state = run.of(game)
  if not state.held.salts or state.revived then
    game:say(nil)
    game:message(reason, 0)
    game:result("Cured", ("%d of %d"):format(state.level - 1, shifts.LEVELS))
    return game:lose()
  end
  state.revived, state.stock = true, state.stock + SALTS_CAPSULES
  game.capsule = nil
  for _, cell in ipairs(game.bottle:cells()) do
    if not cell.virus or cell.y <= 2 then
      game:pop(cell.x, cell.y)
    end
  end
  game:message("Smelling Salts! Up you get.")
  game:sound("bonus")
  hud.update(game)
end

---@param game pillbox.Game
function level.overflow(game)
  fail(game, "The bottle overflowed")
end

---@param game pillbox.Game
---@param outcome pillbox.Outcome
function level.settle(game, outcome)
  local state = run.of(game)
  -- An effect may start another resolution, which settles again.
  if state.settled < state.used then
    state.settled = state.used
    state.streak = outcome.runs > 0 and state.streak + 1 or 0
    run.apply(game, "settle")
  end
  if state.stock <= 0 then
    fail(game, "Out of capsules")
  end
end

return level
