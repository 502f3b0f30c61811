-- The bottle fades from view, and the player must remember it. A match or a flare lights it for a moment.

local levels = require("lib.levels")
local option = require("lib.option")
local private = require("lib.private")

local SECOND = 60
local FADE = 2 * SECOND
local MATCH_LIGHT = SECOND
local FLARE_LIGHT = 3 * SECOND

-- `fades_at` is the frame on which the fading begins. It is nil until a level's first capsule.
---@type fun(game: pillbox.Game): { fades_at: integer?, flares: integer, dark: boolean? }
local state_of = private(function()
  return { flares = 0 }
end)

---Keeps the bottle lit for at least `frames` more frames.
---@param game pillbox.Game
---@param frames integer
local function light(game, frames)
  state_of(game).fades_at = math.max(state_of(game).fades_at or 0, game.frame + frames)
end

---Returns how dark the bottle is, from 0 (fully lit) to 1.
---@param game pillbox.Game
---@return number
local function darkness(game)
  local fades_at = state_of(game).fades_at
  return fades_at and math.max(0, math.min(1, (game.frame - fades_at) / FADE)) or 0
end

---@type pillbox.Mode
return {
  name = "Blackout",
  description = "The bottle fades from view: remember it, and match to light it up.",
  extends = "default",
  mixin = true,

  help = {
    {
      picture = "spark",
      text = "The bottle soon fades from view. A match lights it for a moment, and a flare for longer.",
    },
  },

  options = {
    levels = { default = 3 },
    speed = { default = "low" },
    look = {
      default = 6,
      min = 0,
      max = 60,
      description = "Seconds of light at the start of each level",
      label = "Seconds of light",
    },
    flares = {
      default = 3,
      min = 0,
      max = 9,
      description = "How many times a level you can light the bottle",
      labels = { [0] = "None" },
    },
  },

  actions = { flare = "F" },

  on_capsule = function(game)
    game:super()
    if levels.progress(game).capsules == 1 then
      local look = option(game, "look", 0) * SECOND
      light(game, look)
      state_of(game).flares = option(game, "flares", 0)
      game:show("Flares", state_of(game).flares)
      game:message("Remember the bottle", look + FADE)
    end
  end,

  on_match = function(game, match)
    game:super(match)
    light(game, MATCH_LIGHT)
  end,

  -- A flare is refused while the bottle is fully lit, so that the player does not waste it.
  on_action = function(game, name)
    local state = state_of(game)
    if name ~= "flare" then
      return game:super(name)
    elseif state.flares == 0 or darkness(game) == 0 then
      return game:sound("refuse")
    end
    state.flares = state.flares - 1
    light(game, FLARE_LIGHT)
    game:show("Flares", state.flares)
    game:sound("bonus")
  end,

  on_clear = function(game)
    state_of(game).fades_at = nil
    game:super()
  end,

  -- The canvas is drawn under the falling capsule, so the capsule stays visible. The bottle is lit again when the game
  -- ends.
  draw = function(game, canvas)
    local alpha = darkness(game)
    local dark = alpha == 1 and game.status == "playing"
    if alpha > 0 and game.status == "playing" then
      canvas:rect(1, 1, canvas.width, canvas.height, "#130f2b", alpha)
    end
    if dark then
      game:hide()
    elseif state_of(game).dark then
      game:reveal()
    end
    state_of(game).dark = dark
    game:super(canvas)
  end,
}
