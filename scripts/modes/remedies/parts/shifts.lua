-- The difficulty: the three shifts, which are the stages, and how a run gets harder from level to level.

local shifts = {}

shifts.LEVELS = 14

---@class remedies.Shift
---@field name string
---@field description string
---@field picture string
---@field stock integer capsules at the start, before the first delivery
---@field delivery integer capsules that the first patient brings; each later one brings one fewer
---@field viruses integer in the first level

---@type remedies.Shift[]
local ALL = {
  {
    name = "Evening shift",
    description = "Fourteen patients are waiting. Cure them all to unlock three more remedies.",
    picture = "card_evening",
    stock = 70,
    delivery = 24,
    viruses = 20,
  },
  {
    name = "Night shift",
    description = "The deliveries are smaller. A win unlocks the last three remedies.",
    picture = "card_night",
    stock = 70,
    delivery = 22,
    viruses = 20,
  },
  {
    name = "Graveyard shift",
    description = "Still smaller deliveries, and four more viruses in every bottle.",
    picture = "card_graveyard",
    stock = 70,
    delivery = 20,
    viruses = 24,
  },
}

-- The stock that a win must leave for a second and a third star.
local TWO_STARS, THREE_STARS = 25, 60

---@param game pillbox.Game
---@return remedies.Shift
function shifts.of(game)
  return ALL[game.stage or 1]
end

---Returns how many points buy a capsule.
---@param level integer
---@return integer
function shifts.price(level)
  return 150 + 50 * level
end

---@param game pillbox.Game
---@param level integer
---@return remedies.Plan
function shifts.plan(game, level)
  local shift = shifts.of(game)
  return { viruses = shift.viruses + 3 * (level - 1), delivery = shift.delivery - (level - 1) }
end

---Returns how many shifts have been won. Playing a later shift counts as having won those before it.
---@param game pillbox.Game
---@return integer
function shifts.won(game)
  return math.max(#(game.saved.stars or {}), (game.stage or 1) - 1)
end

---Saves the stars, which unlock the next shift and its remedies.
---@param game pillbox.Game
function shifts.record_win(game)
  local stage, stock, stars = game.stage or 1, game.state.stock, game.saved.stars or {}
  if stage < #ALL and not stars[stage] then
    game:result("Unlocked", "3 remedies")
  end
  stars[stage] = math.max(stars[stage] or 0, stock >= THREE_STARS and 3 or stock >= TWO_STARS and 2 or 1)
  game.saved.stars = stars
  game:result("Cured", ("%d of %d"):format(shifts.LEVELS, shifts.LEVELS))
  game:result("Capsules left", stock)
end

---@param saved table
---@return pillbox.Stage[]
function shifts.stages(saved)
  local stages, stars = {}, saved.stars or {}
  for number, shift in ipairs(ALL) do
    stages[number] = {
      name = shift.name,
      description = ("%s Keep %d capsules for two stars, or %d for three."):format(
        shift.description,
        TWO_STARS,
        THREE_STARS
      ),
      picture = shift.picture,
      stars = stars[number] or 0,
      locked = number > 1 and not stars[number - 1],
    }
  end
  return stages
end

return shifts
