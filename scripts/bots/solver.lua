---@type pillbox.Bot
return {
  name = "Solver",
  description = "Plays twist: the fewest moves on up to nine tiles, and line by line on more.",
  mode = "twist",

  -- Four twists a second, so that each can be followed.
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
    -- A grid that was dealt in order is won by a full turn of any block.
    return twists[1] or { x = 1, y = 1 }
  end,
}
