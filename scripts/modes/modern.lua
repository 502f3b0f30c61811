-- A mix-in for any game of capsules or pieces: a hold slot, a lock delay and three previews.

local private = require("lib.private")

---@class pillbox.HoldSlot
---@field held pillbox.Capsule?
---@field dealt pillbox.Capsule? the capsule in play, as it was when it appeared
---@field used boolean hold has been used since the last lock
---@field returning boolean? the next capsule to appear comes out of the slot

---@type fun(game: pillbox.Game): pillbox.HoldSlot
local slot_of = private(function()
  return { used = false }
end)

---@param game pillbox.Game
local function hold(game)
  local slot = slot_of(game)
  if slot.used or not slot.dealt or game.phase ~= "control" then
    game:sound("refuse")
    return
  end
  if slot.held then
    table.insert(game.next, 1, slot.held)
  end
  slot.returning = slot.held ~= nil
  slot.held = slot.dealt
  slot.used = true
  game.capsule = nil
  game:show("Hold", slot.held)
  game:sound("turn")
end

---@type pillbox.Mode
return {
  name = "Modern",
  description = "Hold a capsule for later, slide it before it locks, and see three ahead.",
  mixin = "default",
  decides = { "handling" },

  help = {
    {
      picture = "arrow_left",
      text = "Hold puts the capsule aside, or swaps it for the held one, once a turn. One that lands can still slide.",
    },
  },

  rules = { lock_delay = 30, lock_resets = 15, preview = 3 },
  actions = { hold = "C" },

  setup = function(game)
    local slot = slot_of(game)
    slot.held, slot.dealt, slot.used, slot.returning = nil, nil, false, nil
    game:super()
    game:show("Hold", "-")
  end,

  -- Skip the parent's hook for a capsule that returns from the slot, so that the capsule is not counted twice.
  on_capsule = function(game)
    local slot = slot_of(game)
    if not slot.returning then
      game:super()
    end
    slot.dealt, slot.returning = game.capsule, nil
  end,

  on_lock = function(game, capsule)
    slot_of(game).used = false
    game:super(capsule)
  end,

  on_action = function(game, name)
    if name == "hold" then
      hold(game)
    else
      game:super(name)
    end
  end,
}
