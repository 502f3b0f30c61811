-- The remedies. They act in the order of this list, so a remedy can build on those above it: Fizzing Powder comes after
-- the others that burst cells, and so they set off its bombs.

local cells = require("parts.cells")
local viruses = require("lib.viruses")

---@class remedies.Remedy: remedies.Effect
---@field id string also names its picture
---@field name string
---@field text string
---@field wins? integer how many shifts must be won to unlock it
---@field take? fun(game: pillbox.Game, state: remedies.Run)

---Counts a wave's lines that pass a test.
---@param wave remedies.Wave
---@param test fun(line: pillbox.Run): boolean
---@return integer
local function lines(wave, test)
  local count = 0
  for _, line in ipairs(wave.match.runs) do
    count = count + (test(line) and 1 or 0)
  end
  return count
end

---Returns a `burst` that takes the viruses of a matched cell's colour at some offsets from it.
---@param offsets integer[][]
---@param from_viruses? boolean true if matched halves do not count
---@return fun(game: pillbox.Game, state: remedies.Run, wave: remedies.Wave)
local function spread(offsets, from_viruses)
  return function(game, _, wave)
    for _, cell in ipairs(wave.match.cells) do
      for _, offset in ipairs(offsets) do
        local x, y = cell.x + offset[1], cell.y + offset[2]
        if (cell.virus or not from_viruses) and game.bottle:get(x, y) == cell.color .. "*" then
          cells.burst(game, wave, x, y)
        end
      end
    end
  end
end

---@type remedies.Remedy[]
return {
  -- Remedies that change the level.
  {
    id = "leeches",
    name = "Leeches",
    text = "The five highest viruses are gone before each level starts. They score nothing.",
    filled = function(game)
      for _, virus in ipairs(table.move(viruses.list(game.bottle), 1, 5, 1, {})) do
        game.bottle:set(virus.x, virus.y, "..")
      end
    end,
  },
  {
    id = "chamomile",
    name = "Chamomile",
    text = "Capsules fall more slowly, you see three ahead, and each patient brings 4 more.",
    plan = function(game, _, plan)
      game.rules.gravity, game.rules.preview = game.rules.gravity * 3 // 2, 3
      plan.delivery = plan.delivery + 4
    end,
  },
  {
    id = "garlic",
    name = "Garlic",
    text = "The next three patients have no twist, and bring 8 more capsules each.",
    take = function(_, state)
      state.warded = state.level + 2
    end,
    plan = function(_, state, plan)
      plan.delivery = plan.delivery + (state.level <= state.warded and 8 or 0)
    end,
  },
  {
    id = "aloes",
    name = "Bitter Aloes",
    text = "Take 45 capsules now. Every patient from now on brings 2 fewer.",
    take = function(_, state)
      state.stock = state.stock + 45
    end,
    plan = function(_, _, plan)
      plan.delivery = plan.delivery - 2
    end,
  },
  {
    id = "yeast",
    name = "Yeast",
    text = "Before each level, gain a capsule for every 6 in stock, up to 8.",
    wins = 1,
    plan = function(_, state, plan)
      plan.delivery = plan.delivery + math.min(8, state.stock // 6)
    end,
  },
  -- `parts/level.lua` applies this one.
  {
    id = "salts",
    name = "Smelling Salts",
    text = "Once, when you would lose, sweep out all the halves and gain 35 capsules.",
  },

  -- Remedies that change the capsules.
  {
    id = "dropper",
    name = "Dropper",
    text = "When a colour has no viruses left, new capsules stop using it.",
    deal = function(game, _, deal)
      local left = viruses.list(game.bottle)
      for half, color in ipairs(deal.colors) do
        if #left > 0 and cells.count(left, "color", color) == 0 then
          deal.colors[half] = left[math.random(#left)].color
        end
      end
    end,
  },
  {
    id = "double",
    name = "Double Dose",
    text = "Every third capsule is all one colour.",
    deal = function(_, state, deal)
      if state.dealt % 3 == 0 then
        deal.colors[2] = deal.colors[1]
      end
    end,
  },
  {
    id = "gold",
    name = "Gold Leaf",
    text = "Every fifth capsule has a starred half, worth 200 points when it goes.",
    deal = function(_, state, deal)
      if state.dealt % 5 == 0 then
        deal.tags[2] = cells.GOLD
      end
    end,
    score = function(_, _, wave)
      wave.points = wave.points + 200 * cells.count(wave.cells, "tag", cells.GOLD)
    end,
  },

  -- Remedies that burst cells.
  {
    id = "mustard",
    name = "Mustard",
    text = "A line across bursts every virus in its row.",
    burst = function(game, _, wave)
      for _, line in ipairs(wave.match.runs) do
        local y = line.cells[1].y
        for x = 1, line.dir == "h" and game.bottle.width or 0 do
          if tostring(game.bottle:get(x, y)):sub(2) == "*" then
            cells.burst(game, wave, x, y)
          end
        end
      end
    end,
  },
  {
    id = "castor",
    name = "Castor Oil",
    text = "An upright line also bursts the cell under it.",
    burst = function(game, _, wave)
      for _, line in ipairs(wave.match.runs) do
        if line.dir == "v" then
          local foot = line.cells[#line.cells]
          cells.burst(game, wave, foot.x, foot.y + 1)
        end
      end
    end,
  },
  {
    id = "pepper",
    name = "Pepper",
    text = "A match also bursts the viruses of its colour that touch its sides.",
    burst = spread { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } },
  },
  {
    id = "willow",
    name = "Willow Bark",
    text = "A match also bursts the viruses of its colour that are diagonally next to a matched virus.",
    burst = spread({ { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }, true),
  },
  {
    id = "fizz",
    name = "Fizzing Powder",
    text = "Every sixth capsule carries a bomb, which bursts the cells around it when it goes.",
    deal = function(_, state, deal)
      if state.dealt % 6 == 0 then
        deal.tags[1] = cells.BOMB
      end
    end,
    -- The loop also visits the cells that it appends, so one bomb sets off another.
    burst = function(game, _, wave)
      for _, cell in ipairs(wave.cells) do
        if cell.tag == cells.BOMB then
          game:sound("blast")
          for index = 0, 8 do
            cells.burst(game, wave, cell.x + index % 3 - 1, cell.y + index // 3 - 1)
          end
        end
      end
    end,
  },
  {
    id = "lozenge",
    name = "Lozenge",
    text = "The last two viruses in a bottle go by themselves.",
    score = function(game, _, wave)
      if game.bottle.viruses - wave.viruses <= 2 then
        cells.finish(game)
      end
    end,
  },
  {
    id = "soap",
    name = "Soap",
    text = "Every 15 capsules, the stones and lone halves wash away. Every second one returns a capsule.",
    wins = 2,
    settle = function(game, state)
      if state.used % 15 ~= 0 then
        return
      end
      local washed = 0
      for _, cell in ipairs(game.bottle:cells()) do
        if cell.cell:sub(2) == "o" and game:pop(cell.x, cell.y) then
          washed = washed + 1
        end
      end
      state.stock = state.stock + washed // 2
      game:resolve()
    end,
  },

  -- Remedies that add points or return capsules.
  {
    id = "rosehip",
    name = "Rosehips",
    text = "Red viruses are worth 120 more points.",
    score = function(_, _, wave)
      for _, cell in ipairs(wave.cells) do
        wave.points = wave.points + (cell.cell == "R*" and 120 or 0)
      end
    end,
  },
  {
    id = "bilberry",
    name = "Bilberries",
    text = "Every third blue match returns a capsule.",
    score = function(_, state, wave)
      local blues = state.blues + lines(wave, function(line)
        return line.color == "B"
      end)
      state.stock, state.blues = state.stock + blues // 3, blues % 3
    end,
  },
  {
    id = "liquorice",
    name = "Liquorice",
    text = "A match of five or more is worth 350 more points.",
    score = function(_, _, wave)
      local long = lines(wave, function(line)
        return #line.cells >= 5
      end)
      wave.points = wave.points + 350 * long
    end,
  },
  {
    id = "ginger",
    name = "Ginger",
    text = "Each step of a chain, after the first, is worth 250 more points.",
    score = function(_, _, wave)
      wave.points = wave.points + (wave.match.chain > 1 and 250 or 0)
    end,
  },
  {
    id = "nettle",
    name = "Nettles",
    text = "Each bottle has 4 more viruses, and every virus is worth 60 more points.",
    wins = 1,
    plan = function(_, _, plan)
      plan.viruses = plan.viruses + 4
    end,
    score = function(_, _, wave)
      wave.points = wave.points + 60 * wave.viruses
    end,
  },
  {
    id = "pestle",
    name = "Pestle",
    text = "Every cell that goes is worth 5 more points, or 60 if a remedy burst it.",
    wins = 2,
    score = function(_, _, wave)
      local burst = math.max(0, #wave.cells - #wave.match.cells)
      wave.points = wave.points + 5 * (#wave.cells - burst) + 60 * burst
    end,
  },

  -- Remedies that multiply points.
  {
    id = "lemon",
    name = "Lemon",
    text = "A match with any yellow in it scores 80% more.",
    score = function(_, _, wave)
      wave.percent = wave.percent + (cells.count(wave.cells, "color", "Y") > 0 and 80 or 0)
    end,
  },
  {
    id = "honey",
    name = "Honey",
    text = "Each capsule in a row that makes a match adds 40% to the next one's score.",
    score = function(_, state, wave)
      wave.percent = wave.percent + 40 * state.streak
    end,
  },
  {
    id = "coffee",
    name = "Black Coffee",
    text = "Capsules fall twice as fast, and everything scores 40% more.",
    wins = 1,
    plan = function(game)
      game.rules.gravity = game.rules.gravity // 2
    end,
    score = function(_, _, wave)
      wave.percent = wave.percent + 40
    end,
  },
  {
    id = "tonic",
    name = "Iron Tonic",
    text = "While you have fewer than 30 capsules, everything scores 70% more.",
    wins = 2,
    score = function(_, state, wave)
      wave.percent = wave.percent + (state.stock < 30 and 70 or 0)
    end,
  },
}
