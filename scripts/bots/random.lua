---@type pillbox.Bot
return {
  name = "Random",
  description = "Puts each capsule anywhere that it can reach, or clicks any cell.",

  choose = function(game)
    local placements = game:placements()
    if #placements > 0 then
      return placements[math.random(#placements)]
    end
    local field = game.tiles or game.bottle
    return { x = math.random(field.width), y = math.random(field.height) }
  end,
}
