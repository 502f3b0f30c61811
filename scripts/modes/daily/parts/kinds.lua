-- The kinds of challenge: three weeks of them. Each week starts with an easy Monday and ends with long weekend games.
-- After changing anything except a name, goal or picture, regenerate the pool with `tests/daily/make_pool.lua`.

---@class pillbox.DailyKind
---@field name string
---@field goal string
---@field picture string a key of `parts.pictures`
---@field extends string[]
---@field options table<string, pillbox.OptionValue>
---@field points integer? the score that wins, in a mode that has no end of its own
---@field players string[]?

-- The `hard` bot's moves are not random, so every player faces the same rival.
local DUEL = { "human", "hard" }

---@type pillbox.DailyKind[]
return {
  {
    name = "House call",
    goal = "Clear a plain bottle of 36 viruses.",
    picture = "bottle",
    extends = { "default" },
    options = { level = 8, levels = 1 },
  },
  {
    name = "Bomb squad",
    goal = "Clear the bottle. Every fourth capsule carries a bomb.",
    picture = "blast",
    extends = { "bombs" },
    options = { level = 13, levels = 1 },
  },
  {
    name = "Bunches",
    goal = "Score 2,500. Four of a colour that touch go, in any shape.",
    picture = "clusters",
    extends = { "clusters" },
    options = {},
    points = 2500,
  },
  {
    name = "Deep dig",
    goal = "Dig down to the three flashing viruses.",
    picture = "shaft",
    extends = { "flash" },
    options = { level = 12, levels = 1 },
  },
  {
    name = "Rising tide",
    goal = "Outlast 12 rising rows. Faster capsules bring them sooner.",
    picture = "tide",
    extends = { "marathon" },
    options = { level = 3, rows = 12 },
  },
  {
    name = "Head start",
    goal = "Win a round against Hard, who has four times your viruses.",
    picture = "duel",
    extends = { "versus" },
    options = { level = 4, ["2.level"] = 19, rounds = 1 },
    players = DUEL,
  },
  {
    name = "Rock bottom",
    goal = "Clear a bottle cut from rock. Iced viruses take two matches.",
    picture = "quarry",
    extends = { "quarry" },
    options = { level = 4, levels = 1 },
  },

  {
    name = "Old school",
    goal = "Clear the bottle by the console's rules, with no hard drop.",
    picture = "bottle",
    extends = { "classic" },
    options = { level = 6, levels = 1 },
  },
  {
    name = "Elbow room",
    goal = "Clear the bottle with L-shaped pieces.",
    picture = "elbows",
    extends = { "elbows" },
    options = { level = 7, levels = 1 },
  },
  {
    name = "Jeweller",
    goal = "Score 4,000. Three in a line go, on a slant too.",
    picture = "prisms",
    extends = { "prisms" },
    options = {},
    points = 4000,
  },
  {
    name = "Big bang",
    goal = "Clear twelve columns of four colours, with large bombs.",
    picture = "blast",
    extends = { "bombs", "wide" },
    options = { level = 9, levels = 1, radius = 2 },
  },
  {
    name = "Lights out",
    goal = "Clear a bottle that fades from view. You have nine flares.",
    picture = "dark",
    extends = { "blackout" },
    options = { level = 5, levels = 1, flares = 9, look = 10 },
  },
  {
    name = "Depth charge",
    goal = "Outlast 16 rising rows, with a bomb in every third capsule.",
    picture = "tide",
    extends = { "marathon", "bombs" },
    options = { level = 5, rows = 16, every = 3 },
  },
  {
    name = "Ward round",
    goal = "Clear three small bottles, one after another.",
    picture = "ward",
    extends = { "default" },
    options = { level = 2, levels = 3 },
  },

  {
    name = "Pocket one",
    goal = "Clear the bottle, with a slot to hold a capsule for later.",
    picture = "bottle",
    extends = { "default", "modern" },
    options = { level = 9, levels = 1 },
  },
  {
    name = "Wide search",
    goal = "Find the four flashing viruses in twelve columns.",
    picture = "shaft",
    extends = { "flash", "wide" },
    options = { level = 5, levels = 1, marked = 4, speed = "low" },
  },
  {
    name = "Landslide",
    goal = "Score 6,000 in lines of three. With four colours, chains come easily.",
    picture = "prisms",
    extends = { "prisms" },
    options = { colors = 4 },
    points = 6000,
  },
  {
    name = "Cold snap",
    goal = "Every virus is iced, and takes two matches. Clear them all.",
    picture = "quarry",
    extends = { "quarry", "modern" },
    options = { level = 1, levels = 1, ice = 100, speed = "low" },
  },
  {
    name = "Wrecking crew",
    goal = "Clear a crowded bottle with L-shaped pieces and bombs.",
    picture = "elbows",
    extends = { "elbows", "bombs" },
    options = { level = 13, levels = 1, every = 2 },
  },
  {
    name = "Powder duel",
    goal = "Win a round with bombs against Hard, whose bottle is far fuller.",
    picture = "duel",
    extends = { "versus", "bombs" },
    options = { level = 4, ["2.level"] = 20, rounds = 1 },
    players = DUEL,
  },
  {
    name = "Four colours",
    goal = "Clear twelve columns, with green as a fourth colour.",
    picture = "wide",
    extends = { "wide" },
    options = { level = 4, levels = 1, speed = "low" },
  },
}
