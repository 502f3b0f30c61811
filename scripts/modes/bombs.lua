-- Some capsules carry a bomb, which is a tagged half. When a bomb is matched, it removes the cells around it.

local levels = require("lib.levels")
local option = require("lib.option")
local private = require("lib.private")

local BOMB = 1
local BLAST_FRAMES, FLAME_FRAMES = 24, 18
-- A flame's colours, from its edge to its centre.
local FIRE = { "#f2475b", "#ffb02e", "#fffbe0" }

-- `blasts` are the bombs that went off on frame `blasted_at`.
---@type fun(game: pillbox.Game): { dealt: integer, blasts: { x: integer, y: integer }[], blasted_at: integer }
local state_of = private(function()
  return { dealt = 0, blasts = {}, blasted_at = -BLAST_FRAMES }
end)

---@param dealt pillbox.Colors|pillbox.NewCapsule
---@return pillbox.NewCapsule
local function with_bomb(dealt)
  local tags = math.random(2) == 1 and { BOMB, 0 } or { 0, BOMB }
  if type(dealt) ~= "table" then
    return { colors = dealt, tags = tags }
  end
  -- Copy the table, because the parent mode may return the same table again.
  local capsule = { tags = tags }
  for field, value in pairs(dealt) do
    capsule[field] = capsule[field] or value
  end
  return capsule
end

---Adds the cells around each bomb to the wave. A bomb in those cells is appended to `bombs`, so it explodes too.
---@param game pillbox.Game
---@param bombs { x: integer, y: integer }[]
---@return integer viruses how many viruses the blasts removed
local function explode(game, bombs)
  local bottle, radius, viruses = game.bottle, option(game, "radius", 1), 0
  for _, bomb in ipairs(bombs) do
    for y = bomb.y - radius, bomb.y + radius do
      for x = bomb.x - radius, bomb.x + radius do
        if game:pop(x, y) then
          viruses = viruses + (tostring(bottle:get(x, y)):sub(2) == "*" and 1 or 0)
          if bottle:tag(x, y) == BOMB then
            bombs[#bombs + 1] = { x = x, y = y }
          end
        end
      end
    end
  end
  return viruses
end

---Draws one cell's flame, which shrinks as `progress` goes from 0 to 1. The centre goes out first.
---@param canvas pillbox.Canvas
---@param x integer
---@param y integer
---@param progress number
local function draw_flame(canvas, x, y, progress)
  for layer, color in ipairs(FIRE) do
    local size = math.min(1.25 - layer / 4, 1.75 - layer / 4 - 1.5 * progress)
    if progress >= 0 and size > 0 then
      -- Two crossed bars make a round blob.
      local wide, narrow = (1 - size) / 2, (1 - size * 0.6) / 2
      canvas:rect(x + wide, y + narrow, size, size * 0.6, color)
      canvas:rect(x + narrow, y + wide, size * 0.6, size, color)
    end
  end
end

---Draws flames that spread outwards from each bomb, as far as the blast radius or the walls.
---@param game pillbox.Game
---@param canvas pillbox.Canvas
local function draw_blasts(game, canvas)
  local state = state_of(game)
  local age = game.frame - state.blasted_at
  if age >= BLAST_FRAMES or game.status ~= "playing" then
    return
  end
  local radius, distances = option(game, "radius", 1), {}
  for _, bomb in ipairs(state.blasts) do
    for y = math.max(1, bomb.y - radius), math.min(canvas.height, bomb.y + radius) do
      for x = math.max(1, bomb.x - radius), math.min(canvas.width, bomb.x + radius) do
        local cell, distance = (y - 1) * canvas.width + x - 1, math.abs(x - bomb.x) + math.abs(y - bomb.y)
        distances[cell] = math.min(distances[cell] or distance, distance)
      end
    end
  end
  for cell, distance in pairs(distances) do
    local lit_at = (BLAST_FRAMES - FLAME_FRAMES) * distance / (2 * radius)
    draw_flame(canvas, cell % canvas.width + 1, cell // canvas.width + 1, (age - lit_at) / FLAME_FRAMES)
  end
end

---@type pillbox.Mode
return {
  name = "Bombs",
  description = "Match a bomb to blast everything around it, and set off other bombs.",
  extends = "default",
  mixin = true,
  decides = { "tags" },

  help = {
    {
      picture = "bomb",
      text = "Some halves carry a bomb. Match it to blast the cells around it, and any bomb among them.",
    },
  },

  options = {
    level = { default = 8 },
    every = {
      default = 4,
      min = 1,
      max = 20,
      description = "One capsule in this many carries a bomb",
      label = "Capsules to a bomb",
    },
    radius = {
      default = 1,
      min = 1,
      max = 3,
      description = "How many cells a blast reaches",
      label = "Blast",
      labels = { "Small", "Large", "Huge" },
    },
  },

  rules = { preview = 2 },

  spawn = function(game)
    local state, dealt = state_of(game), game:super()
    state.dealt = state.dealt + 1
    if state.dealt % option(game, "every", 4) ~= 0 or not dealt then
      return dealt
    end
    return with_bomb(dealt)
  end,

  on_capsule = function(game)
    game:super()
    game:badge(BOMB, "bomb")
  end,

  on_match = function(game, match)
    game:super(match)
    local bombs = {}
    for _, cell in ipairs(match.cells) do
      if cell.tag == BOMB then
        bombs[#bombs + 1] = cell
      end
    end
    if #bombs == 0 then
      return
    end
    levels.score_more(game, explode(game, bombs))
    state_of(game).blasts, state_of(game).blasted_at = bombs, game.frame
    game:sound("blast")
    if #bombs > 1 then
      game:message(#bombs .. " bombs at once!")
    end
  end,

  draw = function(game, canvas)
    draw_blasts(game, canvas)
    game:super(canvas)
  end,
}
