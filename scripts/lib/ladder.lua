-- One bot with a dial of strength, from a first-day player at 1 to the best people at 10. The campaign's rivals are
-- its ten rungs. docs/ladder.md has the measurements.

local characters = require("lib.characters")
local from_memory = require("lib.memory")
local opponent = require("lib.opponent")
local styles = require("lib.styles")

local ladder = {}

---The ids of the rivals, from the weakest.
ladder.RUNGS = { table.unpack(characters.IDS, 2) }

---@class pillbox.Dial
---@field reaction number the mean frames before the first press
---@field tap number frames between presses
---@field doubt number as in `lib.opponent`
---@field slips number the share of capsules that land one press off
---@field overlooks number the share of capsules for which the bot sees no place under another cell
---@field depth number how many capsules it plans for, on average: this one, the next, and the unknown one after that
---@field combo number as in `lib.opponent`

---The row for each whole strength. Row 0 is for the campaign's gentlest stages.
---@type table<integer, pillbox.Dial>
-- stylua: ignore
ladder.DIAL = {
  [0] = { reaction = 160, tap = 40, doubt = 450, slips = 0.070, overlooks = 1.0, depth = 1.0, combo = 0.0 },
  { reaction = 44, tap = 21, doubt = 350, slips = 0.060, overlooks = 1.0, depth = 1.0, combo = 0.0 },
  { reaction = 37, tap = 18.5, doubt = 295, slips = 0.052, overlooks = 0.9, depth = 1.0, combo = 0.1 },
  { reaction = 25, tap = 15, doubt = 192, slips = 0.036, overlooks = 0.7, depth = 1.0, combo = 0.3 },
  { reaction = 19, tap = 12.7, doubt = 140, slips = 0.028, overlooks = 0.5, depth = 1.0, combo = 0.5 },
  { reaction = 18, tap = 12.5, doubt = 140, slips = 0.028, overlooks = 0.5, depth = 1.15, combo = 0.6 },
  { reaction = 15, tap = 12, doubt = 130, slips = 0.028, overlooks = 0.4, depth = 1.7, combo = 0.8 },
  { reaction = 11, tap = 10, doubt = 90, slips = 0.022, overlooks = 0.3, depth = 2.0, combo = 1.0 },
  { reaction = 7, tap = 8, doubt = 38, slips = 0.013, overlooks = 0.2, depth = 2.0, combo = 1.0 },
  { reaction = 5, tap = 7, doubt = 15, slips = 0.008, overlooks = 0.1, depth = 2.35, combo = 1.0 },
  { reaction = 3, tap = 6, doubt = 5, slips = 0.004, overlooks = 0.0, depth = 2.85, combo = 1.0 },
}

-- For each depth.
local BEAMS = { {}, { 8 }, { 8, 4 } }
local GAMBLE_DOUBT = 300
-- A rest ends while the capsule is still this many rows above the highest pile.
local REST_CLEARANCE = 3
local LONGEST_REACTION = 600

---@param strength number
---@return pillbox.Dial
local function dial_at(strength)
  local row = math.min(math.floor(strength), #ladder.DIAL - 1)
  local dial = {}
  for name, low in pairs(ladder.DIAL[row]) do
    dial[name] = low + (ladder.DIAL[row + 1][name] - low) * (strength - row)
  end
  return dial
end

---@param style pillbox.Style
---@param game pillbox.Game
---@return boolean
local function is_resting(style, game)
  return style.rests ~= nil and game.capsules % style.rests == 0
end

---Rounds up or down at random, so that the mean is `number`.
---@param number number
---@return integer
local function round_at_random(number)
  return math.floor(number + math.random())
end

---Half of a reaction is always there. The other half is hesitation, which varies.
---@param dial pillbox.Dial
---@param style pillbox.Style
---@param game pillbox.Game
---@return pillbox.Pace
local function pace(dial, style, game)
  local hesitation = 0
  if is_resting(style, game) then
    local bottle, gravity = game.bottle, game.rules.gravity
    local free_rows = bottle.height - math.max(table.unpack(bottle:heights())) - REST_CLEARANCE
    hesitation = math.min(dial.reaction * style.rests / 2, gravity > 0 and free_rows * gravity or math.huge)
  elseif not style.rests then
    hesitation = dial.reaction * math.random()
  end
  local reaction = math.min(dial.reaction / 2 + math.max(0, hesitation), LONGEST_REACTION)
  return { reaction = round_at_random(reaction), tap = round_at_random(dial.tap) }
end

---@param dial pillbox.Dial
---@param style pillbox.Style
---@param game pillbox.Game
---@return pillbox.Skill
local function skill(dial, style, game)
  return {
    beam = BEAMS[math.max(round_at_random(dial.depth), style.plans and 2 or 1)],
    doubt = dial.doubt + (style.gambles and is_resting(style, game) and GAMBLE_DOUBT or 0),
    combo = dial.combo,
    weights = style.weights,
    likes = style.likes,
    overlooks = math.random() < dial.overlooks,
    slips = not style.is_careful and math.random() < dial.slips,
  }
end

---Gives a bot its `pace` and `choose`, and returns it.
---@param bot pillbox.Bot
---@param setting fun(game: pillbox.Game, options: table): number, string returns the strength and the style's id
---@return pillbox.Bot
function ladder.bot(bot, setting)
  bot.pace = function(game, options)
    local strength, id = setting(game, options)
    return pace(dial_at(strength), styles[id], game)
  end
  bot.choose = from_memory(function(game, bottle, options)
    local strength, id = setting(game, options or {})
    return opponent.choose(skill(dial_at(strength), styles[id], game), game, bottle)
  end)
  return bot
end

---@param number integer from 1
---@return pillbox.Bot
function ladder.rung(number)
  local id = ladder.RUNGS[number]
  local description = ("Rung %d of the ladder's %d. %s."):format(number, #ladder.RUNGS, styles[id].about)
  return ladder.bot({ name = characters.ALL[id].name, description = description }, function()
    return number, id
  end)
end

return ladder
