-- The weights that all rivals share. The pack has its own, so that retuning the expert cannot change the difficulty.

-- stylua: ignore
local LINES = {
  halves = -28, touching = 19, virus_stacks = -85, virus_stacks_2 = 33, virus_stacks_3 = 28, top_stacks = 30,
  cover_stacks = -80, cover_stacks_2 = 40, cover_stacks_3 = 30, spare_stacks = -45, split_stacks = -15,
  buried_deep = -40, buried_high = -90, shut_in = -15, stuck_cover = -45, homeless = -30, pair_homes = 18,
  one_away = 25, two_away = 35, drop = -4, combo = 150,
}
local GROUPS = { halves = -90, touching = 70, side_by_side = 70, knots = 30, steps = -12, stones = -20, combo = 400 }
local ALWAYS = { frames = -0.7, viruses = -120, won = 3000, lost = -9000, high = -90, top_row = -350 }
-- With few viruses left, clearing them matters more than a tidy bottle.
local FEW_VIRUSES, ENDGAME = 4, { viruses = -110, one_away = 50, two_away = 35, spare_stacks = 25 }

---@param game pillbox.Game
---@param style pillbox.Weights
---@return pillbox.Weights
return function(game, style)
  local lines, sum = game.rules.match == "lines", {}
  local parts = { ALWAYS, lines and LINES or GROUPS, style }
  if lines and game.bottle.viruses <= FEW_VIRUSES then
    parts[4] = ENDGAME
  end
  for _, part in ipairs(parts) do
    for name, weight in pairs(part) do
      sum[name] = (sum[name] or 0) + weight
    end
  end
  return sum
end
