-- The bottles of the puzzle mode. The first six teach one idea each. The rest need from two to five capsules.
-- `scenarios/puzzle.lua` holds a solution to each.

---@type pillbox.Puzzle[]
return {
  {
    hint = "Drop: bring the capsule down. Four of a colour in a line vanish.",
    capsules = { "RR" },
    bottle = [[
      .. R* R* .. .. .. .. ..
    ]],
  },
  {
    hint = "Turn: lines count upwards too. Stand the capsule on its end.",
    capsules = { "BB" },
    bottle = [[
      .. .. .. .. .. B* .. ..
      .. .. .. .. .. B* .. ..
    ]],
  },
  {
    hint = "Split: when one half of a capsule goes, the other falls.",
    capsules = { "RY" },
    bottle = [[
      .. R* .. .. .. .. .. ..
      .. R* .. .. .. .. .. ..
      .. R* .. Y* Y* Y* .. ..
    ]],
  },
  {
    hint = "Chain: take away what holds the blue halves up.",
    capsules = { "RR" },
    bottle = [[
      .. .. Bo Bo .. .. .. ..
      B* B* R* R* .. .. .. ..
    ]],
  },
  {
    hint = "Tuck: ease down to the floor, then slide under the roof.",
    capsules = { "YB" },
    bottle = [[
      .. .. B< B> .. .. .. ..
      Y* Y* Y* .. .. .. .. ..
    ]],
  },
  {
    hint = "Kick: a capsule that turns against a wall is pushed to the left.",
    capsules = { "RY" },
    bottle = [[
      .. .. .. .. .. B< B> ..
      .. .. .. R* R* R* .. ..
    ]],
  },
  {
    hint = "Two birds: one capsule can finish two lines.",
    capsules = { "BB", "RB" },
    bottle = [[
      .. .. .. .. .. B* .. ..
      .. .. R* R* .. R* .. ..
    ]],
  },
  {
    hint = "Patience: the first capsule need not clear anything.",
    capsules = { "YB", "RB" },
    bottle = [[
      .. R* .. .. .. .. .. ..
      .. R* .. .. .. .. .. ..
      .. R* .. B* B* .. .. ..
    ]],
  },
  {
    hint = "Blue moon: leave a half where it can fall into place.",
    capsules = { "BB", "YB" },
    bottle = [[
      .. .. B* .. B* B* .. ..
      .. B* .. B* B* .. .. ..
    ]],
  },
  {
    hint = "Pigeonholes: a gap can be filled from the side.",
    capsules = { "RB", "YY" },
    bottle = [[
      Y* .. .. .. .. .. .. ..
      .. .. Ro .. .. .. .. ..
      .. .. R* .. .. .. .. ..
      Y* .. .. .. .. .. .. ..
      .. .. R* .. .. .. .. ..
      .. .. B* .. Bo Bo .. ..
    ]],
  },
  {
    hint = "Second helping: the same gap can be filled twice.",
    capsules = { "YY", "YB" },
    bottle = [[
      .. B* .. .. .. .. .. ..
      .. B* .. .. .. .. .. ..
      .. B* .. .. .. .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. .. .. .. .. .. ..
      Y* Y* .. Y* .. Y* Y* ..
    ]],
  },
  {
    hint = "Letter box: post each half where it belongs.",
    capsules = { "YB", "RR", "BY" },
    bottle = [[
      .. .. .. .. .. .. .. B*
      .. .. .. .. .. .. .. ..
      .. .. .. .. .. .. .. B*
      .. .. .. .. .. .. .. B*
      .. .. .. .. .. .. .. ..
      .. .. .. R* .. .. Y* ..
      .. .. .. R* .. .. Y* ..
    ]],
  },
  {
    hint = "Scaffold: build it all, then pull it down.",
    capsules = { "RY", "RY", "BR" },
    bottle = [[
      .. .. .. R* .. .. .. ..
      .. .. .. .. Y* .. .. ..
      .. .. .. .. Y* .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. B* .. .. .. .. ..
      .. .. B* .. .. .. .. ..
      .. .. B* .. .. .. .. ..
    ]],
  },
  {
    hint = "Dominoes: three colours, one after another.",
    capsules = { "YY", "RR", "RB" },
    bottle = [[
      .. .. .. R* .. .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. .. .. .. .. .. ..
      B* B* B* .. .. .. .. ..
      .. .. Y* Y* .. .. .. ..
    ]],
  },
  {
    hint = "Landslide: start at the top.",
    capsules = { "RB", "YY", "RY" },
    bottle = [[
      .. .. .. .. .. .. .. Bo
      .. .. .. .. .. .. .. B*
      .. .. .. .. Y* .. .. B*
      .. .. .. .. Ro .. .. ..
      .. .. .. .. R* R* .. ..
      .. .. .. R* .. R* R* ..
    ]],
  },
  {
    hint = "Cellar: the bottom row is filled from above.",
    capsules = { "RB", "RY", "BB" },
    bottle = [[
      .. .. R* .. .. .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. R* Yo .. .. .. ..
      .. .. Y* Y* Y* .. .. ..
      .. .. .. .. .. .. B* ..
      Y* Yo Y* .. Y* .. Bo ..
    ]],
  },
  {
    hint = "Avalanche: nothing moves until everything does.",
    capsules = { "RY", "RR", "RB" },
    bottle = [[
      Bo B* .. B* .. Yo .. ..
      R* R* .. .. R* R* .. ..
      .. .. Y* Y* .. .. .. ..
      .. .. .. .. .. R* R* ..
    ]],
  },
  {
    hint = "Odd jobs: every half has one.",
    capsules = { "BB", "RY", "BR", "BY" },
    bottle = [[
      .. .. .. .. .. .. R* ..
      .. .. .. .. .. .. Ro ..
      .. .. Y* Y* .. .. Y* ..
      B* B* .. .. .. B* .. ..
    ]],
  },
  {
    hint = "Back door: not every way in is from above.",
    capsules = { "BB", "YR", "RB", "YY" },
    bottle = [[
      .. .. .. .. .. .. Y* ..
      .. Y* .. .. .. .. .. ..
      .. .. .. .. .. R* Y* ..
      .. .. .. .. .. R* Y* ..
      .. Y* .. .. .. .. B* ..
    ]],
  },
  {
    hint = "Clockwork: mind the order in which things fall.",
    capsules = { "RB", "BY", "YR", "YB" },
    bottle = [[
      .. .. .. .. B* .. .. ..
      .. .. .. .. .. .. .. ..
      .. .. B* .. .. R* .. ..
      .. .. B* .. B* R* .. ..
      .. Y* Bo Y* Yo .. .. ..
      .. .. Y* .. Y* .. .. ..
    ]],
  },
  {
    hint = "Tall order: the left column has a long way to go.",
    capsules = { "YY", "RY", "RB", "YB" },
    bottle = [[
      Y* .. .. .. .. .. .. ..
      .. .. Ro .. .. .. .. ..
      R* .. R* R* .. .. .. ..
      .. .. .. .. .. .. .. ..
      .. B* .. .. .. .. .. ..
      .. B* Y* .. Y* Y* .. ..
      R* Ro .. .. .. .. .. ..
    ]],
  },
  {
    hint = "Three towers: what is left of one feeds the next.",
    capsules = { "RY", "BB", "YB", "BR" },
    bottle = [[
      B* .. .. .. .. .. .. ..
      B* .. .. .. .. .. .. ..
      B* .. .. Y* .. .. .. ..
      .. .. .. Y* .. .. .. ..
      .. R* .. Y* .. .. .. ..
      .. R* .. .. .. .. .. ..
      .. Y* .. Y* Y* .. .. B*
    ]],
  },
  {
    hint = "Gold rush: find a place for every yellow half.",
    capsules = { "BY", "RY", "YY", "BY", "RY" },
    bottle = [[
      .. .. .. Yo .. .. .. ..
      .. R* .. R* .. R* .. ..
      .. .. .. .. .. .. .. Y*
      .. .. Y* .. Y* Y* B* ..
      .. .. .. .. .. .. B* ..
      .. .. .. Y* Bo .. B* Bo
    ]],
  },
  {
    hint = "Last dose: everything that you have learnt.",
    capsules = { "YB", "YR", "RR", "RY", "YB" },
    bottle = [[
      .. .. .. .. .. .. Ro ..
      .. Y* .. .. .. .. Ro ..
      .. Y* .. .. .. .. Y* ..
      .. .. .. .. .. .. .. ..
      .. .. .. .. Ro .. Y* ..
      B* .. .. R* R* .. Y* R*
      B* Y* Y* .. Y* .. .. ..
    ]],
  },
}
