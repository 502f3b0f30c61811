-- Lets a bot play from memory while a mode hides the bottle.

---Returns false if a legal placement does not fit in `bottle`, which shows that the remembered bottle is wrong.
---@param bottle pillbox.Bottle
---@param game pillbox.Game
---@return boolean
local function fits_all_placements(bottle, game)
  for _, placement in ipairs(game:placements()) do
    if not pcall(bottle.after, bottle, placement) then
      return false
    end
  end
  return true
end

---Wraps `choose` for use as a bot's `choose`. The wrapped function also receives a bottle: the real one while it is
---visible, and otherwise the one predicted from the bot's own moves.
---The bot does not learn of garbage that falls while the bottle is hidden until the bottle is visible again.
---@param choose fun(game: pillbox.Game, bottle: pillbox.Bottle, options: table?): pillbox.Capsule?
---@return fun(game: pillbox.Game, options: table?): pillbox.Capsule?
return function(choose)
  -- The bottle before and after the last placement, and `game.capsules` when that placement was chosen.
  ---@type pillbox.Bottle?, pillbox.Bottle?, integer?
  local before, after, capsules
  return function(game, options)
    local bottle = game.bottle --[[@as pillbox.Bottle]]
    local remembered = game:hidden() and (capsules == game.capsules and before or after)
    if remembered and fits_all_placements(remembered, game) then
      bottle = remembered
    end
    local placement = choose(game, bottle, options)
    before, after, capsules =
      bottle:copy(), placement and placement.x and bottle:after(placement) or bottle:copy(), game.capsules
    return placement
  end
end
