-- Remedies: a run of fourteen patients on one stock of capsules, with a choice of remedies between patients.
--
-- Start reading at `parts/run.lua`, which holds a run's state. `parts/remedies.lua` and `parts/patients.lua` list the
-- effects, `parts/shop.lua` offers the remedies, and `parts/shifts.lua` holds the difficulty.

local assets = require("parts.assets")
local hud = require("parts.hud")
local level = require("parts.level")
local moods = require("lib.moods")
local run = require("parts.run")
local shifts = require("parts.shifts")
local shop = require("parts.shop")
local waves = require("parts.waves")

---@type pillbox.Mode
return {
  name = "Remedies",
  description = "Fourteen patients, one stock of capsules, and a new remedy after every cure.",
  mixin = false,
  free_play = false,
  stages = shifts.stages,
  assets = assets,
  actions = { remedies = "I" },
  rules = { ready_delay = 90 },

  help = {
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Line up four of a colour to clear viruses. Cure fourteen patients to win. Each brings a twist.",
    },
    {
      picture = "icon",
      text = "Every capsule comes out of your stock, and you lose if it runs out. Each patient tops it up.",
    },
    { picture = "star", text = "Points buy capsules as you play. The price goes up with every patient." },
    {
      picture = "honey",
      text = "After each cure, choose a remedy. You keep it for the run, and it works with all the others.",
    },
  },

  setup = level.begin,
  spawn = level.deal,
  on_lock = level.spend,
  on_settle = level.settle,
  on_top_out = level.overflow,
  on_action = hud.list_remedies,

  on_capsule = function(game)
    run.apply(game, "capsule")
    hud.update(game)
  end,

  on_match = function(game, match)
    run.earn(game, waves.score(game, match))
    moods.match(game, match)
    hud.update(game)
  end,

  on_clear = function(game)
    local state = run.of(game)
    state.fades_at = nil
    game:reveal()
    game:say(nil)
    if state.level == shifts.LEVELS then
      shifts.record_win(game)
      return game:win()
    end
    game:sound("level")
    state.level = state.level + 1
    shop.offer(game)
  end,

  draw = function(game, canvas)
    local twist = run.twist(game)
    if twist.draw then
      twist.draw(game, run.of(game), canvas)
    end
    moods.update(game, hud.VERDICTS[game.status])
  end,
}
