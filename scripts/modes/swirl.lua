-- No capsule falls: twist 2x2 blocks of the bottle to clear its viruses in a few moves. The bottles are in
-- `lib/swirls.lua`.

local option = require("lib.option")
local private = require("lib.private")
local swirls = require("lib.swirls")

local POINTS, PAR_BONUS = 1000, 500
local TURN_FRAMES, PAUSE = 10, 90

---A twist that was played, and the bottle before it.
---@class pillbox.SwirlMove: pillbox.Position
---@field bottle pillbox.Bottle

---@class pillbox.SwirlState
---@field number integer
---@field moves pillbox.SwirlMove[]
---@field waiting pillbox.Position[] clicks that came while the bottle was moving
---@field moving boolean
---@field cleared boolean the pause before the next level is under way
---@field rewind pillbox.Bottle? what to put back once the game has restarted
---@field hint pillbox.Position? to show at the end of this frame
---@field hinted boolean? in this level

---@type fun(game: pillbox.Game): pillbox.SwirlState
local progress = private(function(game)
  local number = math.min(game.stage or option(game, "first", 1), #swirls)
  return { number = number, moves = {}, waiting = {}, moving = false, cleared = false }
end)

---@param game pillbox.Game
---@return integer
local function twists_left(game)
  local state = progress(game)
  return #swirls[state.number].solution + option(game, "spare", 2) - #state.moves
end

---@param game pillbox.Game
local function show(game)
  local number = progress(game).number
  game:show("Level", number .. "/" .. #swirls)
  game:show("Twists left", twists_left(game))
  game:show("Par", #swirls[number].solution)
end

---Whether a virus is left with too few cells of its colour ever to make a line.
---@param game pillbox.Game
---@return boolean
local function stranded(game)
  local cells, counts = game.bottle:cells(), {}
  for _, cell in ipairs(cells) do
    counts[cell.color] = (counts[cell.color] or 0) + 1
  end
  for _, cell in ipairs(cells) do
    if cell.virus and counts[cell.color] < game.rules.run then
      return true
    end
  end
  return false
end

---Plays the clicks that wait, until one changes the bottle. The others cost nothing.
---@param game pillbox.Game
local function play_waiting(game)
  local state = progress(game)
  while state.waiting[1] and not state.moving and not state.rewind do
    local at, before = table.remove(state.waiting, 1), game.bottle:copy()
    if twists_left(game) < 1 then
      game:sound("refuse")
    elseif game.bottle:twist(at.x, at.y) and game.bottle ~= before then
      table.insert(state.moves, { x = at.x, y = at.y, bottle = before })
      state.moving, game.hint = true, nil
      show(game)
      game:halt()
      game:later(TURN_FRAMES, game.resolve)
    end
  end
end

---@param state pillbox.SwirlState
---@param kept integer
local function keep_moves(state, kept)
  state.moves, state.waiting, state.moving, state.cleared = table.move(state.moves, 1, kept, 1, {}), {}, false, false
end

---Takes back all but the first `kept` twists. Restarting stops a cascade that is under way.
---@param game pillbox.Game
---@param kept integer
local function rewind(game, kept)
  local state = progress(game)
  state.rewind = state.moves[kept + 1].bottle
  keep_moves(state, kept)
  game:restart()
end

---Shows the next twist of the level's solution, after taking back any that stray from it.
---@param game pillbox.Game
---@return boolean given
local function hint(game)
  local state = progress(game)
  local level, kept = swirls[state.number], 0
  if (state.moves[1] or game).bottle ~= pillbox.bottle(level.bottle) then
    return false
  end
  for index, twist in ipairs(level.solution) do
    local move = state.moves[index]
    if not move or move.x ~= twist[1] or move.y ~= twist[2] then
      break
    end
    kept = index
  end
  local twist = level.solution[kept + 1]
  if not twist or (kept < #state.moves and not option(game, "undo", true)) then
    return false
  elseif kept < #state.moves then
    rewind(game, kept)
  end
  game.assisted, state.hinted = true, true
  -- A restart removes the hint, so it goes up afterwards.
  state.hint = { x = twist[1], y = twist[2] }
  return true
end

---Keeps the level's stars, unless it has had more.
---@param game pillbox.Game
local function award_stars(game)
  local state, stars = progress(game), game.saved.stars or {}
  local over_par = math.max(0, #state.moves - #swirls[state.number].solution)
  stars[state.number] = math.max(stars[state.number] or 1, state.hinted and 1 or 3 - over_par)
  game.saved.stars = stars
end

---@type pillbox.Mode
return {
  name = "Swirl",
  description = "Twist blocks of four in the bottle, to clear its viruses in a few moves.",
  category = "puzzle",
  mixin = false,
  decides = { "handling" },

  help = {
    {
      picture = "twist",
      text = "No capsule falls. Click a block of four cells, or choose it with the cursor, to turn it to the left.",
    },
    {
      picture = ".. .. .. ..\n.. .. .. ..\n.. .. .. R*\nR* R* R* ..",
      text = "Four of a colour in a line vanish. Halves fall, and viruses stay where a twist leaves them.",
    },
    {
      picture = "star",
      text = "Clear the viruses in par for three stars, or in one twist more for two. With a hint, you get one.",
    },
  },

  options = {
    first = {
      default = 1,
      min = 1,
      max = #swirls,
      description = "The level to start from",
      order = 1,
      label = "Starting level",
    },
    count = {
      default = 0,
      min = 0,
      max = #swirls,
      description = "How many to clear to win; 0 is all the rest",
      order = 2,
      label = "Levels to win",
      labels = { [0] = "All the rest" },
    },
    spare = { default = 2, min = 0, max = 20, description = "Twists allowed over par", label = "Spare twists" },
    undo = { default = true, description = "Allow undo and retry; without them, a failed bottle ends the game" },
  },

  rules = { preview = 0, cursor = 2, spawn_delay = 0 },

  actions = { undo = "U", retry = "R", hint = "H" },

  -- They set no options, since a child may have removed any.
  stages = function(saved)
    local stages, stars = {}, saved.stars or {}
    for number, level in ipairs(swirls) do
      stages[number] = {
        name = "Level " .. number,
        description = ("Par %d. %s"):format(#level.solution, level.advice and level.advice .. "." or ""),
        picture = level.bottle,
        stars = stars[number] or 0,
        locked = number > 1 and not stars[number - 1] and not stars[number],
      }
    end
    return stages
  end,

  setup = function(game)
    local state = progress(game)
    if not state.rewind then
      keep_moves(state, 0)
      game.bottle = swirls[state.number].bottle
      game.cursor = { x = 4, y = game.rules.height - 2 }
    end
    game:message(swirls[state.number].advice, 0)
    show(game)
  end,

  spawn = function() end,

  on_click = function(game, x, y)
    local state = progress(game)
    if not state.cleared then
      table.insert(state.waiting, { x = x, y = y })
      play_waiting(game)
    end
  end,

  on_frame = function(game)
    local state = progress(game)
    if state.rewind then
      game.bottle, state.rewind = state.rewind, nil
    end
    if state.hint then
      game.hint, state.hint = state.hint, nil
    end
    play_waiting(game)
  end,

  on_settle = function(game)
    progress(game).moving = false
    local why = twists_left(game) < 1 and "Out of twists" or stranded(game) and "A virus is stranded"
    if why and option(game, "undo", true) then
      game:message(why .. ": undo or retry", 0)
      game:sound("refuse")
    elseif why then
      game:message(why, 0)
      game:lose()
    end
  end,

  on_action = function(game, name)
    local state = progress(game)
    if state.cleared or state.rewind then
      return
    elseif name == "hint" then
      game:sound(hint(game) and "menu" or "refuse")
    elseif name == "undo" or name == "retry" then
      local allowed = state.moves[1] and option(game, "undo", true)
      game:sound(allowed and "menu" or "refuse")
      if allowed then
        rewind(game, name == "undo" and #state.moves - 1 or 0)
      end
    end
  end,

  on_clear = function(game)
    local state = progress(game)
    local on_par = #state.moves <= #swirls[state.number].solution
    game.score = game.score + POINTS + (on_par and PAR_BONUS or 0)
    game:message(on_par and "Cleared in par!" or "Cleared!", 0)
    award_stars(game)
    local cleared = state.number - option(game, "first", 1) + 1
    if not game.stage and state.number < #swirls and cleared ~= option(game, "count", 0) then
      state.number, state.cleared, state.hinted = state.number + 1, true, nil
      game:halt()
      game:later(PAUSE, function()
        keep_moves(state, 0)
        game:restart()
      end)
    end
  end,
}
