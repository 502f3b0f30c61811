-- Builds a tile mode from a description of its move. The mode gets options, figures, undo, redo, restart and a win
-- condition. If the description has a solver, the mode also gets par and hints.

local clock = require("lib.clock")
local option = require("lib.option")
local private = require("lib.private")

local ADVICE_FRAMES = 300
local RECORDS_HELP = "Undo, redo and restart cost only time. Records rank by time, and a game with a hint sets none."

---The fields of a puzzle that can depend on its options.
---@class pillbox.TileVariant
---@field rules? pillbox.RuleChanges
---@field scramble? fun(tiles: pillbox.Tiles) shuffles a solved grid; called again if the result is solved
---@field move? fun(tiles: pillbox.Tiles, x: integer, y: integer, spin?: pillbox.Spin): boolean true if tiles moved
---@field spins? boolean `move` receives the direction of the click
---@field upright? boolean tiles have a facing, and must end upright
---@field goal? string a message that says what to do; it stays until another message replaces it
---@field least_side? integer the minimum width and height
---@field hints? boolean `false` where `solve` does not apply
---@field exact_up_to? integer the most tiles for which `solve` gives the fewest moves

---@class pillbox.TilePuzzle: pillbox.TileVariant
---@field name string
---@field description? string
---@field help? (string|pillbox.Lesson)[] how to play; defaults to the description
---@field side integer the default width and height
---@field solve? fun(tiles: pillbox.Tiles): pillbox.Position[]?, string? a solution's clicks, or nil and a reason
---@field options? table<string, pillbox.Option> more options
---@field vary? fun(options: table<string, any>): pillbox.TileVariant returns the fields that depend on options

---@class pillbox.TileHistory
---@field grids pillbox.Tiles[] `grids[n]` is the grid after n moves, from 0; undone moves are included
---@field moves integer
---@field par integer?

---@type fun(game: pillbox.Game): pillbox.TileHistory
local stored_history = private(function()
  return { grids = {}, moves = 0 }
end)

---Returns the move history. If other code has replaced the grid, such as a scenario or a child mode, the history starts
---again.
---@param puzzle pillbox.TilePuzzle
---@param game pillbox.Game
---@return pillbox.TileHistory
local function history_of(puzzle, game)
  local history, tiles = stored_history(game), game.tiles
  if tiles and tiles ~= history.grids[history.moves] then
    local exact = tiles.width * tiles.height <= (puzzle.exact_up_to or 0)
    local solution = exact and puzzle.solve and puzzle.solve(tiles)
    history.grids, history.moves, history.par = { [0] = tiles:copy() }, 0, solution and #solution or nil
    game.hint = nil
  end
  return history
end

---@param game pillbox.Game
---@param history pillbox.TileHistory
local function show(game, history)
  game:show("Moves", history.moves)
  game:show("Par", history.par)
  game:show("Time", clock(game.frame))
end

---@param game pillbox.Game
---@param history pillbox.TileHistory
---@return string
local function win_message(game, history)
  local moves = history.moves == 1 and "1 move" or history.moves .. " moves"
  if game.assisted then
    return moves .. ", with hints"
  elseif history.par then
    return moves
      .. (history.moves == history.par and ": perfect!" or (", %d over par"):format(history.moves - history.par))
  end
  return moves
end

---@param puzzle pillbox.TilePuzzle
---@param game pillbox.Game
local function hint(puzzle, game)
  local solution, reason = puzzle.solve(game.tiles)
  if solution and solution[1] then
    game.hint, game.assisted = solution[1], true
    game:sound("menu")
  else
    game:message(reason)
    game:sound("refuse")
  end
end

---@param game pillbox.Game
---@param history pillbox.TileHistory
---@param moves integer
local function go_to_move(game, history, moves)
  if moves == history.moves or not history.grids[moves] then
    return game:sound("refuse")
  end
  history.moves, game.tiles, game.hint = moves, history.grids[moves], nil
  game:sound("menu")
end

---Returns the puzzle with the changes that these options make.
---@param definition pillbox.TilePuzzle
---@param options table<string, any>
---@return pillbox.TilePuzzle
local function with_options(definition, options)
  local puzzle = setmetatable(definition.vary and definition.vary(options) or {}, { __index = definition })
  ---@cast puzzle pillbox.TilePuzzle
  if puzzle.hints == false then
    rawset(puzzle, "solve", false)
  end
  return puzzle
end

---@param puzzle pillbox.TilePuzzle
---@param game pillbox.Game
---@return pillbox.Tiles
local function scrambled(puzzle, game)
  local function side(name)
    return math.max(option(game, name, puzzle.side), puzzle.least_side or 0)
  end
  local tiles = pillbox.tiles(side("width"), side("height"))
  if puzzle.upright then
    tiles:orient()
  end
  repeat
    puzzle.scramble(tiles)
  until not tiles.solved
  return tiles
end

---@param puzzle pillbox.TilePuzzle
---@param game pillbox.Game
---@param x integer
---@param y integer
---@param spin pillbox.Spin?
---@return boolean moved
local function play(puzzle, game, x, y, spin)
  if puzzle.spins then
    return puzzle.move(game.tiles, x, y, spin)
  end
  return puzzle.move(game.tiles, x, y)
end

---@param definition pillbox.TilePuzzle
---@return pillbox.Mode
return function(definition)
  ---@type fun(game: pillbox.Game): pillbox.TilePuzzle
  local puzzle_of = private(function(game)
    return with_options(definition, game.options)
  end)

  local declared = {
    width = { default = definition.side, min = 2, max = 8, order = 1, label = "Tiles across" },
    height = { default = definition.side, min = 2, max = 8, order = 2, label = "Tiles down" },
    picture = {
      default = false,
      description = "Slices of a picture in place of numbers",
      order = 3,
      label = "Tiles show",
      labels = { [false] = "Numbers", [true] = "A picture" },
    },
  }
  for name, declaration in pairs(definition.options or {}) do
    declared[name] = declaration
  end

  local help = { table.unpack(definition.help or { definition.description }) }
  table.insert(help, { picture = "clock", text = RECORDS_HELP })

  return {
    name = definition.name,
    description = definition.description,
    help = help,
    category = "puzzle",
    mixin = false,
    decides = { "handling" },
    options = declared,

    -- Undo costs no moves, so records rank by time.
    rules = function(options)
      local rules = { picture = rawget(options, "picture") == true, rank_by_time = true }
      for name, value in pairs(with_options(definition, options).rules or {}) do
        rules[name] = value
      end
      return rules
    end,

    actions = { undo = "U", redo = "Y", restart = "R", hint = definition.solve and "H" or nil },

    setup = function(game)
      local puzzle = puzzle_of(game)
      game.tiles = scrambled(puzzle, game)
      if definition.solve and not puzzle.solve then
        game:describe("hint", "")
      end
      if puzzle.spins then
        game:describe("ccw", "Turn left")
        game:describe("cw", "Turn right")
        game:describe("hard_drop", "")
        game:message("A right click turns clockwise", ADVICE_FRAMES)
      end
      if puzzle.goal then
        game:message(puzzle.goal, 0)
      end
    end,

    on_click = function(game, x, y, spin)
      local history = history_of(puzzle_of(game), game)
      if not play(puzzle_of(game), game, x, y, spin) then
        return
      end
      history.moves, game.hint = history.moves + 1, nil
      -- Storing nil after the new grid stops redo from reaching the moves that were undone.
      history.grids[history.moves], history.grids[history.moves + 1] = game.tiles:copy(), nil
      show(game, history)
      if game.tiles.solved then
        game:message(win_message(game, history), 0)
        game:win()
      end
    end,

    on_action = function(game, name)
      local puzzle = puzzle_of(game)
      local history = history_of(puzzle, game)
      local moves = ({ undo = history.moves - 1, redo = history.moves + 1, restart = 0 })[name]
      if moves then
        go_to_move(game, history, moves)
      elseif name == "hint" and puzzle.solve then
        hint(puzzle, game)
      end
    end,

    on_frame = function(game)
      show(game, history_of(puzzle_of(game), game))
    end,

    -- `on_frame` does not run on frame 0, but the figures must already be shown then.
    draw = function(game)
      if game.frame == 0 then
        show(game, history_of(puzzle_of(game), game))
      end
    end,
  }
end
