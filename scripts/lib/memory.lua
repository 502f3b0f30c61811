-- Lets a bot play on from memory while a mode hides the bottle.

---@param bottle pillbox.Bottle
---@param game pillbox.Game
---@return boolean
local function has_room_for_all(bottle, game)
  for _, placement in ipairs(game:placements()) do
    if not pcall(bottle.after, bottle, placement) then
      return false
    end
  end
  return true
end

---Makes a bot's `choose` of a function that is also given the bottle: as it is seen, or else as it should be by now.
---What falls in unseen is not known until the bottle is in view again.
---@param choose fun(game: pillbox.Game, bottle: pillbox.Bottle, options: table?): pillbox.Capsule?
---@return fun(game: pillbox.Game, options: table?): pillbox.Capsule?
return function(choose)
  ---@type pillbox.Bottle?, pillbox.Bottle?, integer?
  local before, after, capsules
  return function(game, options)
    local bottle = game.bottle --[[@as pillbox.Bottle]]
    local recalled = game:hidden() and (capsules == game.capsules and before or after)
    if recalled and has_room_for_all(recalled, game) then
      bottle = recalled
    end
    local placement = choose(game, bottle, options)
    before, after, capsules = bottle:copy(), placement and bottle:after(placement), game.capsules
    return placement
  end
end
