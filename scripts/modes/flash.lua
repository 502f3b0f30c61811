-- Only the marked viruses count. They are deep in the bottle, so the player digs down to them and ignores the rest.

local option = require("lib.option")
local private = require("lib.private")
local viruses = require("lib.viruses")

local MARK = 1
local MARK_BONUS = 1000

-- A cache of the marked viruses, so that `draw` does not search the bottle on every frame.
---@type fun(game: pillbox.Game): { cells: pillbox.Cell[] }
local marks = private(function()
  return { cells = {} }
end)

---Finds the marked viruses. If there are none, marks some of the deepest viruses at random.
---@param game pillbox.Game
local function find_marks(game)
  local all, marked = viruses.list(game.bottle), {}
  for _, virus in ipairs(all) do
    if virus.tag == MARK then
      marked[#marked + 1] = virus
    end
  end
  if #marked == 0 then
    local count = math.min(option(game, "marked", 3), #all)
    -- `all` is in reading order, so its second half is the deepest.
    local first = #all - math.max(count, #all // 2) + 1
    local deepest = table.move(all, first, #all, 1, {})
    for index = 1, count do
      local virus = table.remove(deepest, math.random(#deepest))
      game.bottle:set(virus.x, virus.y, virus.cell, MARK)
      marked[index] = virus
    end
  end
  marks(game).cells = marked
  game:show("Marked", #marked)
end

---@type pillbox.Mode
return {
  name = "Flash",
  description = "Dig down to the flashing viruses: only they count.",
  extends = "default",
  mixin = true,
  decides = { "tags" },

  help = {
    {
      picture = "target",
      text = "Only the flashing viruses count. Each earns 1,000 points, and the last one clears the level.",
    },
  },

  options = {
    level = { default = 5 },
    levels = { default = 3 },
    marked = {
      default = 3,
      min = 1,
      max = 12,
      description = "How many viruses are marked in each level",
      label = "Flashing viruses",
    },
  },

  setup = function(game)
    game:super()
    find_marks(game)
    game:message("Clear the flashing viruses", 240)
  end,

  on_capsule = function(game)
    game:super()
    find_marks(game)
  end,

  on_match = function(game, match)
    game:super(match)
    local hit, left = 0, 0
    for _, cell in ipairs(match.cells) do
      hit = hit + (cell.virus and cell.tag == MARK and 1 or 0)
    end
    if hit == 0 then
      return
    end
    local all = viruses.list(game.bottle)
    for _, virus in ipairs(all) do
      left = left + (virus.tag == MARK and 1 or 0)
    end
    left = left - hit
    game.score = game.score + hit * MARK_BONUS
    game:show("Marked", left)
    game:message(left > 0 and left .. " to go" or nil)
    game:sound("bonus")
    -- Clearing the last marked virus removes all the other viruses, which ends the level.
    if left == 0 then
      for _, virus in ipairs(all) do
        game:pop(virus.x, virus.y)
      end
    end
  end,

  -- Each marked virus gets an outline, and a glow that pulses once a second.
  draw = function(game, canvas)
    local glow, edge = math.abs(game.frame % 60 - 30) / 60, 1 / 8
    for _, cell in ipairs(marks(game).cells) do
      local x, y = cell.x, cell.y
      if game.bottle:tag(x, y) == MARK then
        canvas:rect(x, y, 1, 1, "white", glow)
        canvas:rect(x - edge, y - edge, 1 + 2 * edge, edge)
        canvas:rect(x - edge, y + 1, 1 + 2 * edge, edge)
        canvas:rect(x - edge, y, edge, 1)
        canvas:rect(x + 1, y, edge, 1)
      end
    end
    game:super(canvas)
  end,
}
