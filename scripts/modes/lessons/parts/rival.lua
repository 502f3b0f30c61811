-- The second bottle of the last lesson. Its attack is a real combo, sent by the rules of `versus`.

local headway = require("parts.headway")

local rival = {}

-- The digits are replaced with the capsule's two colours, so the capsule completes both columns just by falling.
local BOTTLE = [[
  .. .. .. 1* 2* .. .. ..
  .. B* .. 1* 2* .. Y* ..
  Y* R* .. 1* 2* .. B* R*
]]
local GRAVITY = 9

---For `setup`: prepares the attack that starts the player's drill.
---@param game pillbox.Game the rival's seat
function rival.set_out(game)
  game.name, game.rules.preview = "Your rival", 0
  local attack = headway.drill(game.opponents[1]).garbage
  if not attack then
    return
  end
  local colors = attack.colors
  game.bottle = BOTTLE:gsub("%d", { ["1"] = colors:sub(1, 1), ["2"] = colors:sub(2, 2) })
  game.rules.gravity, game.rules.ghost, game.next = GRAVITY, false, { colors }
end

return rival
