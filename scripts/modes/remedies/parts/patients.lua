-- The patients, who are the campaign's characters. Each brings a twist from one of the shipped modes.

local cells = require("parts.cells")
local stones = require("lib.stones")
local viruses = require("lib.viruses")

local patients = {}

local SECOND = 60
local RACE_SECONDS = 45
local FADE, LIGHT = 2 * SECOND, 3 * SECOND
local ROCK = { 3, 2, 1, 0, 0, 1, 2, 3 }
local TIDE_CAPSULES, TIDES = 12, 3

---@class remedies.Patient: remedies.Effect
---@field place string
---@field twist string as the shop announces it
---@field greeting string

---@param game pillbox.Game
---@param state remedies.Run
---@return integer
local function seconds_left(game, state)
  return math.max(0, RACE_SECONDS - (game.frame - state.began) // SECOND)
end

---@param game pillbox.Game
---@param state remedies.Run
local function light(game, state)
  state.fades_at = game.frame + LIGHT
end

---@type table<string, remedies.Patient>
patients.ALL = {
  dormouse = {
    place = "counter",
    twist = "a plain bottle",
    greeting = "Every capsule comes out of your stock, and points buy more. Wake me when it's over.",
  },

  -- From `sprint`.
  snail = {
    place = "counter",
    twist = "a race against the clock",
    greeting = "Race you! After 45 seconds, your points are halved.",
    score = function(game, state, wave)
      if seconds_left(game, state) == 0 then
        wave.percent = wave.percent // 2
      end
    end,
    draw = function(game, state)
      if game.frame % 10 == 0 and not game.question then
        game:show("Seconds", seconds_left(game, state))
      end
    end,
  },

  -- From `quarry`.
  mole = {
    place = "cellar",
    twist = "rock and stones",
    greeting = "Rubble in the trench! A match cracks the stones beside it.",
    plan = function(game)
      for x, height in ipairs(ROCK) do
        for row = 1, height do
          game.bottle:set(x, game.bottle.height + 1 - row, "##")
        end
      end
    end,
    filled = function(game)
      local bottle = game.bottle
      for x = math.random(2), bottle.width, 2 do
        bottle:set(x, bottle.height - bottle:heights()[x], "#o")
      end
    end,
    burst = function(game, _, wave)
      stones.crack(game, wave.match)
    end,
  },

  -- From `flash`.
  toad = {
    place = "cellar",
    twist = "marked viruses",
    greeting = "I've marked four viruses. Clear those and I'll forget the rest.",
    filled = function(game)
      local all = viruses.list(game.bottle)
      cells.tag_some(game, table.move(all, #all // 2 + 1, #all, 1, {}), 4, cells.MARK)
    end,
    score = function(game, _, wave)
      if cells.count(wave.cells, "tag", cells.MARK) == cells.count(game.bottle:cells(), "tag", cells.MARK) then
        cells.finish(game)
      end
    end,
  },

  -- From `clusters`.
  peas = {
    place = "glasshouse",
    twist = "clusters, and more viruses",
    greeting = "Any four of a colour that touch will pop! So we brought extra. (Sorry.)",
    plan = function(game, _, plan)
      game.rules.match, plan.viruses = "groups", plan.viruses + 6
    end,
  },

  -- From `versus`.
  spider = {
    place = "glasshouse",
    twist = "falling halves",
    greeting = "I drop two stitches every ten capsules, dear. Do mind your head.",
    settle = function(game, state)
      if state.used % 10 == 0 then
        game.garbage = ({ "YR", "RB", "BY" })[math.random(3)]
      end
    end,
  },

  -- From `elbows`.
  skeleton = {
    place = "attic",
    twist = "elbows",
    greeting = "Every fourth capsule has an elbow. I had some to spare.",
    deal = function(_, state, deal)
      if state.dealt % 4 == 0 then
        deal.shape = ("%s^ ..\n%sv %so"):format(deal.colors[1], deal.colors[2], deal.colors[2])
        deal.tags[3] = 0
      end
    end,
  },

  -- From `blackout`.
  moth = {
    place = "attic",
    twist = "darkness",
    greeting = "Lights down, darling! They come up for a match, and for every fourth capsule.",
    capsule = function(game, state)
      if state.used % 4 == 0 then
        light(game, state)
      end
    end,
    score = light,
    draw = function(game, state, canvas)
      local fading = state.fades_at and game.status == "playing"
      local darkness = fading and math.min(1, (game.frame - state.fades_at) / FADE) or 0
      if darkness > 0 then
        canvas:rect(1, 1, canvas.width, canvas.height, "#130f2b", darkness)
      end
      if darkness == 1 then
        game:hide()
      else
        game:reveal()
      end
    end,
  },

  -- From `quarry`.
  gargoyle = {
    place = "roof",
    twist = "ice",
    greeting = "COLD. UP HERE. A VIRUS IN ICE TAKES TWO MATCHES.",
    filled = function(game)
      cells.tag_some(game, viruses.list(game.bottle), game.bottle.viruses // 8, cells.ICE)
    end,
    burst = function(game, _, wave)
      for index = #wave.cells, 1, -1 do
        local cell = wave.cells[index]
        if cell.tag == cells.ICE and game:spare(cell.x, cell.y) then
          game.bottle:set(cell.x, cell.y, cell.cell)
          table.remove(wave.cells, index)
        end
      end
    end,
  },

  -- From `marathon`.
  moon = {
    place = "roof",
    twist = "the rising tide",
    greeting = "I bring the tide. Three rows will rise, one every twelve capsules.",
    settle = function(game, state)
      if state.used > TIDES * TIDE_CAPSULES then
        return
      elseif state.used % TIDE_CAPSULES == TIDE_CAPSULES - 1 then
        game:message("A row rises after this capsule")
        game:sound("alarm")
      elseif state.used % TIDE_CAPSULES == 0 then
        game.bottle:shift(0, -1)
        viruses.scatter(game, game.bottle.width // 2, 1)
        game:sound("garbage")
        game:resolve()
      end
    end,
  },
}

local FIRST, LAST = "dormouse", "moon"

---Returns a run's patients. Between the first and the last, all the others come in random order, and then some return.
---@param length integer
---@return string[]
function patients.queue(length)
  local others = {}
  for id in pairs(patients.ALL) do
    if id ~= FIRST and id ~= LAST then
      table.insert(others, math.random(#others + 1), id)
    end
  end
  local queue = { FIRST }
  for level = 2, length - 1 do
    queue[level] = others[(level - 2) % #others + 1]
  end
  queue[length] = LAST
  return queue
end

return patients
