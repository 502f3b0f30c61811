-- Finds the daily challenges, and prints the pack's `parts/pool.lua`. docs/daily.md has the command.
-- It is not in the pack, because `pillbox check` runs a pack's scenarios and this one takes minutes.

-- With slashes, a file under `modes` is a plain module and not a mode.
local contest = require("modes/daily/parts/contest")
local kinds = require("modes/daily/parts/kinds")

local ROUNDS = 18 -- of all the kinds, which makes 54 weeks
local SEEDS_A_DAY = 1000
local MINUTE = 3600
-- Without its network, so that training a new one moves no medal.
local EXPERT = "expert:network=false"
-- Slowest first: it is the cheapest to run, and the likeliest to fail.
local BOTS = { "easy", "normal", "hard", EXPERT }
local LONGEST, SHORTEST = 5 * MINUTE, 5 * MINUTE // 4 -- for the first bot
local STEP = 0.9 -- each bot needs at most this share of the last one's time, so that the medals lie apart
local FLUKE = 0.4 -- under this share an opponent was lucky, and its medal would be out of reach

---@param kind pillbox.DailyKind
---@param seed integer
---@param bot string
---@param limit integer frames
---@return integer? frames nil unless it won in time
local function time_of(kind, seed, bot, limit)
  local mode = {
    extends = kind.extends,
    setup = function(game)
      contest.deal(game, seed)
      game:super()
    end,
    on_settle = function(game, outcome)
      game:super(outcome)
      contest.judge(game, kind)
    end,
  }
  local game = pillbox.start { mode = mode, options = kind.options, players = kind.players }
  game:play(bot, limit)
  return game.status == "won" and game.frame or nil
end

---@param kind pillbox.DailyKind
---@param seed integer
---@return integer[]? times each bot's, or nil if this is no fair challenge
local function measure(kind, seed)
  local times, limit = {}, LONGEST
  for index, bot in ipairs(BOTS) do
    local frames = time_of(kind, seed, bot, limit)
    local least = index == 1 and SHORTEST or bot == EXPERT and 0 or FLUKE * times[index - 1]
    if not frames or frames < least then
      return nil
    end
    times[index], limit = frames, math.floor(frames * STEP)
  end
  return times
end

scenario("the heading", function()
  print("-- Written by `tests/daily/make_pool.lua`. A row is a day: its kind, its seed, and each bot's frames to win.")
  print(("-- The bots are %s.\n\n---@type integer[][]\nreturn {"):format(table.concat(BOTS, ", ")))
end)

-- A scenario for each day, since each has its own allowance of instructions.
for day = 1, ROUNDS * #kinds do
  local number = (day - 1) % #kinds + 1
  scenario(("day %d: %s"):format(day, kinds[number].name), function()
    for seed = day * SEEDS_A_DAY, (day + 1) * SEEDS_A_DAY - 1 do
      local times = measure(kinds[number], seed)
      if times then
        return print(("  { %d, %d, %s },"):format(number, seed, table.concat(times, ", ")))
      end
    end
    error("no seed makes a fair challenge: change the kind's options")
  end)
end

scenario("the end", function()
  print("}")
end)
