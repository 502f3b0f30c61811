-- The strongest bot. It prices everything in frames: those that a move takes, and those that its bottle still needs.

local from_memory = require("lib.memory")
local strategy = require("lib.strategy")

---@type pillbox.Strategy
local weights = {
  -- What one of each is worth with 2, 10, 30 and 70 viruses left.
  features = {
    viruses = { -229.4, -116.9, -58.5, -43.6 },
    halves = { -27.6, -28.6, -27.3, -27.3 },
    flat_pairs = { -3.2, 5.6, 13.7, 11.2 },
    top_row = { -177.4, -128.8, -147.1, -147.1 },
    high = { -41.5, -40.2, 10.1, 3 },
    wells = { -3.8, -1.1, -2.5, -1.6 },
    drop = { -0.3, -1.3, -3.9, -1.1 },
    touching = { 27.5, 19.6, 17, 21.8 },
    touching_viruses = { 4.2, -4.1, -3.5, -15 },
    neighbours = { 14.9, 8.8, 8.1, 7.6 },
    exposed = { 4.6, 3, 4, 1.2 },
    virus_stacks = { -104.6, -81.8, -75.2, -76.6 },
    virus_stacks_2 = { 37.9, 30.7, 35.1, 34.6 },
    virus_stacks_3 = { 21.1, 27.8, 33, 26.2 },
    cover_stacks = { -94.1, -82.7, -47.6, -112.1 },
    cover_stacks_2 = { 38.4, 44.7, 33.4, 40.4 },
    cover_stacks_3 = { 27.5, 35.2, 28.2, 49.5 },
    spare_stacks = { 19.9, -4.5, -37.2, -62.1 },
    top_stacks = { 7.9, 41.4, 39, 5 },
    split_stacks = { -49.1, -7.6, -7.2, -18.8 },
    shaded_stacks = { -2.6, 9.9, 16.1, 10.3 },
    buried = { -0.3, 19.1, 10.4, 14 },
    buried_deep = { -68.6, -45.6, -11.2, -0.1 },
    buried_high = { -62.7, -94.3, -105.2, -9.1 },
    one_away = { 75.1, 25.5, 7.4, 7.7 },
    two_away = { 70.9, 36.1, 14.1, 6.2 },
    row_only = { 4.9, 13, 4.9, 5.8 },
    stuck = { 29.8, 30.2, 17.1, 13 },
    stuck_exposed = { 9.6, -7.9, -7.2, -6.5 },
    stuck_at_wall = { -14.4, -19.2, -13.5, -2.1 },
    stuck_halves = { 6.2, 7.5, -17, -11.2 },
    stuck_cover = { -52.4, -13.9, -141.8, -202.2 },
    shut_in = { -47.2, -13.1, -8.5, -10.7 },
    under_stuck = { -2.8, 2.1, 8.4, 10.4 },
    scaffold = { -6.5, -0.2, -2.4, -3.2 },
    homes = { -9, -3.4, 1.2, 2.1 },
    homeless = { -19, -32.8, -51.4, -55.3 },
    pair_homes = { 35.1, 19.6, 7.7, 15.6 },
  },
  events = { frames = -1, won = 2000, lost = -5000, tagged = -300, tagged_cover = -100 },
  -- These are added when there is an opponent.
  versus = { combo = 250 },
}

---A network is taught for one kind of game: the console's, alone.
---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@return boolean
local function suits_network(game, bottle)
  local rules = game.rules
  local standard = rules.width == 8 and rules.height == 16 and rules.colors == 3 and rules.run == 4
  local console = rules.match == "lines" and rules.depth_delay and not rules.hard_drop
  return standard and console and #game.opponents == 0 and bottle.viruses > 0 and bottle:features().tagged == 0
end

---@param game pillbox.Game
---@param bottle pillbox.Bottle
---@param options table
---@return pillbox.Weights
---@return pillbox.Search
local function judgement(game, bottle, options)
  if options.network and suits_network(game, bottle) then
    local search = { beam = { 10, 12 }, margin = 100, discount = 0.95, network = require("lib.network") }
    return { frames = -1, lost = -5000 }, search
  end
  -- The best ten placements meet the next capsule, and the best twelve pairs of placements the one after it. Trying
  -- every pair of colours takes too long in a large bottle.
  local rules = game.rules
  local large = rules.width > 8 or rules.height > 16 or rules.colors > 3
  local beam = large and rules.preview < 2 and { 10 } or { 10, 12 }
  return strategy.weights(weights, game, bottle), { beam = beam, margin = 100, discount = 0.85 }
end

---@type pillbox.Capsule?
local chosen

---@type pillbox.Bot
return {
  name = "Expert",
  description = "Plans three capsules ahead for the fastest clear, with a machine's hands.",
  weights = weights,
  options = {
    network = { default = true, description = "Judges by the network where that suits, and not by the weights" },
    depth = { default = 3, min = 1, max = 3, description = "How many capsules it plans for; fewer is weaker" },
    show = { default = false, description = "Marks where this capsule and those of the preview are to go" },
  },

  choose = from_memory(function(game, bottle, options)
    local now, search = judgement(game, bottle, options)
    search.bottle, search.plan = bottle, options.show
    search.beam = { table.unpack(search.beam, 1, math.min(#search.beam, (options.depth or 3) - 1)) }
    chosen = game:look_ahead(now, search)[1]
    return chosen
  end),

  draw = function(_, canvas, options)
    for number, at in ipairs(options.show and chosen and { chosen, table.unpack(chosen.plan) } or {}) do
      local upright = at.dir == "v"
      canvas:rect(at.x, upright and at.y - 1 or at.y, at.dir == "h" and 2 or 1, upright and 2 or 1, "white", 0.3)
      canvas:text(number, at.x + 0.5, at.y + 0.2, { align = "center" })
    end
  end,

  -- Only the weights for lines of viruses are in frames.
  review = function(game, played, options)
    if game.rules.match ~= "lines" or game.bottle.viruses == 0 then
      return nil
    end
    local now, search = judgement(game, game.bottle, options)
    local best = game:look_ahead(now, search)[1]
    search.only = played
    local own = game:look_ahead(now, search)[1]
    if best and own then
      local frames = (own.value - best.value) / now.frames
      local same = own.x == best.x and own.y == best.y and game.bottle:after(own) == game.bottle:after(best)
      return (same or frames <= 0) and { better = own, frames = 0 } or { better = best, frames = frames }
    end
  end,
}
