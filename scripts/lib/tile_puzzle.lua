-- Makes a tile mode out of one kind of move. It adds the options, the figures, undo, redo, restart and the win, and
-- with a solver, par and hints.

local clock = require("lib.clock")
local option = require("lib.option")
local private = require("lib.private")

---@class pillbox.TilePuzzle
---@field name string
---@field description? string
---@field side integer the usual width and height
---@field rules? pillbox.RuleChanges
---@field scramble fun(tiles: pillbox.Tiles) mixes a solved grid; called again if it comes out solved
---@field move fun(tiles: pillbox.Tiles, x: integer, y: integer): boolean plays a click, and says if it was a move
---@field solve? fun(tiles: pillbox.Tiles): pillbox.Position[]?, string? the clicks that solve a grid, or why none do
---@field exact_up_to? integer the most tiles for which `solve` gives the fewest moves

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

---@param puzzle pillbox.TilePuzzle
---@return pillbox.Mode
return function(puzzle)
  return {
    name = puzzle.name,
    description = puzzle.description,

    options = {
      width = { default = puzzle.side, min = 2, max = 8, description = "Tiles across" },
      height = { default = puzzle.side, min = 2, max = 8, description = "Tiles down" },
      picture = { default = false, description = "Slices of a picture in place of numbers" },
    },

    -- Undo makes moves free to take back, so a record is a time.
    rules = function(options)
      local rules = { picture = rawget(options, "picture") == true, rank_by_time = true }
      for name, value in pairs(puzzle.rules or {}) do
        rules[name] = value
      end
      return rules
    end,

    actions = { undo = "U", redo = "Y", restart = "R", hint = puzzle.solve and "H" or nil },

    setup = function(game)
      local tiles = pillbox.tiles(option(game, "width", puzzle.side), option(game, "height", puzzle.side))
      repeat
        puzzle.scramble(tiles)
      until not tiles.solved
      game.tiles = tiles
    end,

    on_click = function(game, x, y)
      local history = history_of(puzzle, game)
      if not puzzle.move(game.tiles, x, y) then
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
      local history = history_of(puzzle, game)
      local moves = ({ undo = history.moves - 1, redo = history.moves + 1, restart = 0 })[name]
      if moves then
        go_to(game, history, moves)
      elseif name == "hint" and puzzle.solve then
        hint(puzzle, game)
      end
    end,

    on_frame = function(game)
      show(game, history_of(puzzle, game))
    end,

    -- The figures must be up on frame 0, which has no `on_frame`.
    draw = function(game)
      if game.frame == 0 then
        show(game, history_of(puzzle, game))
      end
    end,
  }
end
