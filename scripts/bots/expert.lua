-- The strongest bot. It picks the network that was trained for the most similar game.

local planner = require("lib.planner")
local strategy = require("lib.strategy")

---The networks know only pairs in the standard bottle, with no tags, walls or stones.
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return boolean
local function suits_networks(game, bottle)
  local rules = game.rules
  local is_standard = rules.width == 8 and rules.height == 16 and rules.colors == 3 and rules.run == 4
  local has_lines = rules.match == "lines" and rules.cascade and not (game.capsule and game.capsule.shape)
  local is_plain = bottle.viruses > 0 and bottle:features().tagged == 0 and not tostring(bottle):find("#", 1, true)
  return is_standard and has_lines and is_plain
end

---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return string?
local function network_for(game, bottle)
  if not suits_networks(game, bottle) then
    return nil
  elseif #game.opponents > 0 then
    return game.rules.hard_drop and require("lib.networks.versus") or require("lib.networks.versus_console")
  end
  return game.rules.hard_drop and require("lib.networks.default") or require("lib.networks.classic")
end

return planner.bot {
  name = "Expert",
  description = "Plans three capsules ahead for the fastest clear, with a machine's hands.",
  network = network_for,
  weights = strategy.USUAL,
}
