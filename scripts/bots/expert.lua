-- The strongest bot. It prices everything in frames: those that a move takes, and those that its bottle will still take.

local strategy = require("lib.strategy")

---@type pillbox.Strategy
local weights = {
  -- What one of each is worth with 2, 10, 30 and 70 viruses left.
  features = {
    viruses = { -210.5, -106, -57.8, -40.8 },
    halves = { -26.2, -27.6, -28.9, -23.7 },
    flat_pairs = { -2.2, 3, 12.1, 9.2 },
    top_row = { -184.4, -122.6, -140.7, -156.6 },
    high = { -61, -43.4, 7.4, 2.3 },
    wells = { -3, -0.5, -1.6, -2 },
    drop = { -0.3, -2.2, -3.8, -1.6 },
    touching = { 27.5, 20.3, 19.3, 20.4 },
    touching_viruses = { -3.2, -5.6, -5.4, -11 },
    neighbours = { 13, 9.2, 8.2, 5.9 },
    exposed = { 4, 2.4, 4.1, 2.5 },
    virus_stacks = { -104, -91.8, -78.6, -73.1 },
    virus_stacks_2 = { 38.2, 33.3, 35.9, 29.1 },
    virus_stacks_3 = { 23, 27.5, 32.6, 22.3 },
    cover_stacks = { -100, -87, -58.9, -97.8 },
    cover_stacks_2 = { 39.5, 38.9, 41.5, 38.6 },
    cover_stacks_3 = { 28.9, 44.9, 36.1, 40.3 },
    spare_stacks = { 15.4, -2.5, -41.6, -47.1 },
    top_stacks = { 15.3, 37.9, 39.4, 7.9 },
    split_stacks = { -53.5, -0.6, -9.4, -17.5 },
    shaded_stacks = { 2.2, 8.8, 19.5, 12.2 },
    buried = { -1.1, 16.1, 10.4, 12.4 },
    buried_deep = { -71.4, -49.3, -10, -1.2 },
    buried_high = { -59.5, -95.4, -93.2, -6 },
    one_away = { 67.5, 24, 7, 7.4 },
    two_away = { 65.7, 34.5, 13.1, 7.4 },
    row_only = { 9.4, 11.9, 4.7, 5.3 },
    stuck = { 26, 24.2, 17.2, 14.6 },
    stuck_exposed = { 8.4, -5, -8, -7.6 },
    stuck_at_wall = { -16.6, -14.8, -12.4, -2.5 },
    stuck_halves = { 9.8, 3.7, -7.8, -10.1 },
    stuck_cover = { -54.1, -24, -139.2, -209.9 },
    shut_in = { -47.8, -4.6, -9.8, -11.4 },
    under_stuck = { -4.3, 2.3, 8.3, 10.6 },
    scaffold = { -4.4, -0.2, -2.5, -3.7 },
    homes = { -3.9, -3.6, 4.4, 1.2 },
    homeless = { -23.6, -32, -51.5, -47.4 },
    pair_homes = { 38.8, 20.3, 9.8, 13.6 },
  },
  events = { frames = -1, won = 2000, lost = -5000, tagged_cover = -60 },
  -- These are added when there is an opponent.
  versus = { combo = 100 },
}

-- The best eight placements meet the next capsule, and the best eight pairs of placements the one after it.
local SEARCH = { beam = { 8, 8 }, margin = 80, discount = 0.85 }

---@type pillbox.Bot
return {
  name = "Expert",
  description = "Plans three capsules ahead for the fastest clear, with a machine's hands.",
  weights = weights,

  choose = function(game)
    return game:look_ahead(strategy.weights(weights, game), SEARCH)[1] or strategy.any_cell(game)
  end,
}
