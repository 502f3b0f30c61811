---@type pillbox.Bot
return {
  name = "Solver",
  description = "Plays twist: the fewest moves on up to nine tiles, and line by line on more.",
  mode = "twist",

  -- Four twists a second, slow enough for a viewer to follow.
  pace = { tap = 15 },

  choose = function(game)
    if not game.tiles or game.rules.blank_tile then
      error("this bot plays only twist, and modes that extend it", 0)
    end
    if game.rules.cursor > 2 then
      error("the solver turns only blocks of 2 by 2", 0)
    end
    local twists, reason = game.tiles:solve()
    if not twists then
      error(reason, 0)
    end
    -- A grid that starts solved has an empty solution. Turning any block four times wins it.
    return twists[1] or { x = 1, y = 1 }
  end,
}
