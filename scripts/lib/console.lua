-- The console's handling and timings, as rules.

local console = {}

-- In a one-player game, each capsule is thrown into the bottle. These are the frames from the start of the throw until
-- the capsule appears. The slow throw advances on odd frames only.
local THROW, SLOW_THROW = 21, 42

---Returns the rules for two players, whose capsules appear without a throw.
---@return pillbox.RuleChanges
function console.versus_rules()
  return {
    spawn_y = 1,
    repeat_delay = 16,
    repeat_rate = 6,

    land_delay = 4,
    match_delay = 2,
    pop_delay = 2,
    clear_delay = 16,
    fall_delay = 16,
    settle_delay = 4,
    garbage_delay = 14,
    spawn_delay = 2,
    control_delay = 1,
    ready_delay = 130,

    handling = false,
    hard_drop = false,
    ghost = false,
    recharge = true,
    fall_first = true,
    double_left = true,
    frozen_repeat = true,
    odd_frame_drop = true,
    both_directions = true,
    fall_after_lock = true,
    depth_delay = true,
    late_vertical = true,
  }
end

---Returns the rules for one player, whose delays include the throw.
---@param speed string?
---@return pillbox.RuleChanges
function console.rules(speed)
  local rules, throw = console.versus_rules(), speed == "low" and SLOW_THROW or THROW
  rules.spawn_delay = rules.spawn_delay + throw
  rules.ready_delay = rules.ready_delay + throw
  rules.odd_frame_spawn = speed == "low"
  return rules
end

return console
