-- Makes a tile mode out of one kind of move. It adds the options, the figures, undo, redo, restart and the win, and
-- with a solver, par and hints.

local clock = require("lib.clock")
local option = require("lib.option")
local private = require("lib.private")

local ADVICE_FRAMES = 300
local RECORDS_LESSON = "Undo, redo and restart cost only time. Records rank by time, and a game with a hint sets none."

---What options may change about a puzzle.
---@class pillbox.TileVariant
---@field rules? pillbox.RuleChanges
---@field scramble? fun(tiles: pillbox.Tiles) mixes a solved grid; called again if it comes out solved
---@field move? fun(tiles: pillbox.Tiles, x: integer, y: integer, spin?: pillbox.Spin): boolean says if it was a move
---@field spins? boolean `move` is told which way the click was
---@field upright? boolean the tiles have facings
---@field least_side? integer a smaller width or height grows to this
---@field hints? boolean `false` where `solve` does not apply
---@field exact_up_to? integer the most tiles for which `solve` gives the fewest moves

---@class pillbox.TilePuzzle: pillbox.TileVariant
---@field name string
---@field description? string
---@field help? (string|pillbox.Lesson)[] how to play; the description if absent
---@field side integer the usual width and height
---@field solve? fun(tiles: pillbox.Tiles): pillbox.Position[]?, string? the clicks that solve a grid, or why none do
---@field options? table<string, pillbox.Option> more options
---@field vary? fun(options: table<string, any>): pillbox.TileVariant the fields that depend on them

---@class pillbox.TileHistory
---@field grids pillbox.Tiles[] the grid after each number of moves from 0, undone ones included
---@field moves integer
---@field par integer?

---@type fun(game: pillbox.Game): pillbox.TileHistory
local stored_history = private(function()
  return { grids = {}, moves = 0 }
end)

---The moves so far. A grid that something else has put in place, such as a scenario or a child mode, is a new puzzle.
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
local function verdict(game, history)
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
local function go_to(game, history, moves)
  if moves == history.moves or not history.grids[moves] then
    return game:sound("refuse")
  end
  history.moves, game.tiles, game.hint = moves, history.grids[moves], nil
  game:sound("menu")
end

---The puzzle under these options.
---@param family pillbox.TilePuzzle
---@param options table<string, any>
---@return pillbox.TilePuzzle
local function varied(family, options)
  local puzzle = setmetatable(family.vary and family.vary(options) or {}, { __index = family })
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

---@param family pillbox.TilePuzzle
---@return pillbox.Mode
return function(family)
  ---@type fun(game: pillbox.Game): pillbox.TilePuzzle
  local puzzle_of = private(function(game)
    return varied(family, game.options)
  end)

  local declared = {
    width = { default = family.side, min = 2, max = 8, order = 1, label = "Tiles across" },
    height = { default = family.side, min = 2, max = 8, order = 2, label = "Tiles down" },
    picture = {
      default = false,
      description = "Slices of a picture in place of numbers",
      order = 3,
      label = "Tiles show",
      labels = { [false] = "Numbers", [true] = "A picture" },
    },
  }
  for name, declaration in pairs(family.options or {}) do
    declared[name] = declaration
  end

  local help = { table.unpack(family.help or { family.description }) }
  table.insert(help, { picture = "clock", text = RECORDS_LESSON })

  return {
    name = family.name,
    description = family.description,
    help = help,
    mixin = false,
    decides = { "handling" },
    options = declared,

    -- Undo makes moves free to take back, so a record is a time.
    rules = function(options)
      local rules = { picture = rawget(options, "picture") == true, rank_by_time = true }
      for name, value in pairs(varied(family, options).rules or {}) do
        rules[name] = value
      end
      return rules
    end,

    actions = { undo = "U", redo = "Y", restart = "R", hint = family.solve and "H" or nil },

    setup = function(game)
      local puzzle = puzzle_of(game)
      game.tiles = scrambled(puzzle, game)
      if family.solve and not puzzle.solve then
        game:describe("hint", "")
      end
      if puzzle.spins then
        game:describe("ccw", "Turn left")
        game:describe("cw", "Turn right")
        game:describe("hard_drop", "")
        game:message("A right click turns clockwise", ADVICE_FRAMES)
      end
    end,

    on_click = function(game, x, y, spin)
      local history = history_of(puzzle_of(game), game)
      if not play(puzzle_of(game), game, x, y, spin) then
        return
      end
      history.moves, game.hint = history.moves + 1, nil
      -- The gap cuts off the moves that were undone.
      history.grids[history.moves], history.grids[history.moves + 1] = game.tiles:copy(), nil
      show(game, history)
      if game.tiles.solved then
        game:message(verdict(game, history), 0)
        game:win()
      end
    end,

    on_action = function(game, name)
      local puzzle = puzzle_of(game)
      local history = history_of(puzzle, game)
      local moves = ({ undo = history.moves - 1, redo = history.moves + 1, restart = 0 })[name]
      if moves then
        go_to(game, history, moves)
      elseif name == "hint" and puzzle.solve then
        hint(puzzle, game)
      end
    end,

    on_frame = function(game)
      show(game, history_of(puzzle_of(game), game))
    end,

    -- The figures must be up on frame 0, which has no `on_frame`.
    draw = function(game)
      if game.frame == 0 then
        show(game, history_of(puzzle_of(game), game))
      end
    end,
  }
end
