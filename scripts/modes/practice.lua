-- The practice room. The window adds undo and the coach's verdicts to it, and plays the drills in it.

local console = require("lib.console")
local speed = require("lib.speed")
local viruses = require("lib.viruses")

local COLORS = "YRB"
local WIDTH = 8
local MAX_QUEUE = 64
-- After an overflow, this many of the top rows lose their halves.
local EMPTIED_ROWS = 4

---A menu's text is on one line, so this starts a new row after every eight cells. Capsules may follow a "+".
---@param text string
---@return string
local function picture_of(text)
  local cells = text:gsub("%+.*", ""):gsub("\u{FEFF}", ""):gsub("\u{A0}", ""):gsub("[ \t]", "")
  return (cells:gsub(("%S%S"):rep(WIDTH), "%0\n"))
end

---@param text string
---@return string
local function letters_of(text)
  return (text:upper():gsub("[%s,]", ""))
end

---@param text string
---@return string?
local function refuse_queue(text)
  local letters = letters_of(text)
  if letters:find("[^" .. COLORS .. "]") or #letters % 2 == 1 or #letters > 2 * MAX_QUEUE then
    return ("give up to %d capsules, each as two of the letters Y, R and B"):format(MAX_QUEUE)
  end
end

---@param text string
---@return string?
local function refuse_bottle(text)
  local is_read, bottle = pcall(pillbox.bottle, picture_of(text))
  if not is_read then
    return tostring(bottle):match("picture row[^\n]*") or "it is not a picture of a bottle"
  elseif text:find("%S") and bottle.viruses == 0 then
    return "it has no virus"
  elseif bottle:get(WIDTH // 2, 1) ~= ".." or bottle:get(WIDTH // 2 + 1, 1) ~= ".." then
    return "its neck is blocked"
  end
  return refuse_queue(text:match("%+(.*)") or "")
end

---@return string
local function any_color()
  local number = math.random(#COLORS)
  return COLORS:sub(number, number)
end

---@type pillbox.Mode
return {
  name = "Practice room",
  description = "No losing and no clock. Undo any move, and hear the coach after each capsule.",
  category = "solo",
  mixin = false,
  records = false,
  panels = { score = false },
  actions = { garbage = "G", new_bottle = "B" },

  help = {
    "The coach judges each capsule. After a mistake, undo it to see the better place outlined.",
    "Garbage falls after your next capsule. An overflow only empties the top rows.",
  },

  options = {
    level = { default = 5, min = 0, max = 20, order = 1, description = "Each level has four more viruses" },
    speed = {
      choices = { "off", "low", "med", "hi" },
      labels = { off = "Waits", low = "Low", med = "Medium", hi = "High" },
      order = 2,
      description = "How fast capsules fall",
    },
    bottle = {
      default = "",
      validate = refuse_bottle,
      order = 3,
      description = "A bottle that you have copied from the coach, in place of the level's",
    },
    queue = {
      default = "",
      validate = refuse_queue,
      order = 4,
      label = "Capsules",
      description = "The first capsules, such as RB YY RY. Random ones follow",
    },
    rules = {
      choices = { "modern", "console" },
      labels = { modern = "Standard", console = "Old console" },
      order = 5,
      label = "Game feel",
      description = "How capsules move and how fast lines clear: as in Play, or as on the old console",
    },
  },

  rules = function(options)
    local rules = options.rules == "console" and console.rules(options.speed) or {}
    rules.gravity = options.speed == "off" and 0 or speed.gravity(options.speed, 1)
    -- Capsules appear below the neck, where they can already turn.
    rules.spawn_y, rules.ready_delay = 1, 0
    return rules
  end,

  kick = require("kicks.classic"),

  setup = function(game)
    if game.options.bottle:find("%S") then
      game.bottle = picture_of(game.options.bottle)
    else
      viruses.fill(game, game.options.level)
    end
    for colors in letters_of(game.options.bottle:match("%+(.*)") or game.options.queue):gmatch("..") do
      table.insert(game.next, colors)
    end
  end,

  on_action = function(game, name)
    if name == "new_bottle" then
      game:restart()
    elseif #game.garbage < 4 then
      game.garbage = game.garbage .. any_color() .. any_color()
    end
  end,

  on_clear = function(game)
    game:halt()
    game:later(90, game.restart)
  end,

  on_top_out = function(game)
    game:message("Overflow! The top rows are emptied.", 180)
    for _, cell in ipairs(game.bottle:cells()) do
      if cell.y <= EMPTIED_ROWS and game.bottle:get(cell.x, cell.y):sub(2) ~= "*" then
        game.bottle:set(cell.x, cell.y, "..")
      end
    end
  end,
}
