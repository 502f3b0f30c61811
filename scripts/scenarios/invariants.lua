-- What must always be true of the shipped modes. Each search is short here, so that the tests stay quick. For a long
-- one, run `pillbox test --filter invariants --effort 3000`.

local function count(game, is_counted)
  local total = 0
  for _, cell in ipairs(game.bottle:cells()) do
    total = total + (is_counted(cell) and 1 or 0)
  end
  return total
end

local function nothing_floats(game)
  local bottle = game.bottle
  for _, cell in ipairs(bottle:cells()) do
    local shape = cell.cell:sub(2)
    if shape == "o" or shape == "v" then
      expect(bottle:get(cell.x, cell.y + 1) ~= "..", true, "a half is supported")
    end
  end
end

local function has_viruses(game)
  expect(game.bottle.viruses > 0, true, "there is something to clear")
end

local function is_won_only_if_empty(game)
  expect(game.status == "won" and game.bottle.viruses or 0, 0, "viruses after a win")
end

-- `each_capsule` runs when a capsule has come under control, and `each_frame` always. Both run for every seat.
local function always(mode, claim, checks)
  local scores, capsules = {}, {}
  local function check_seat(game)
    local seat = game.seat
    expect(game.score >= (scores[seat] or 0), true, "the score never falls")
    if game.phase == "control" and game.capsules ~= capsules[seat] then
      capsules[seat] = game.capsules
      for _, check in ipairs(checks.each_capsule or {}) do
        check(game)
      end
    end
    scores[seat] = game.score
    for _, check in ipairs(checks.each_frame or {}) do
      check(game)
    end
  end
  explore(mode .. ": " .. claim, {
    start = { mode = mode },
    vary = true,
    games = 8,
    frames = checks.frames or 3000,
    check = function(game)
      check_seat(game)
      for _, opponent in ipairs(game.opponents) do
        check_seat(opponent)
      end
    end,
  })
end

for _, mode in ipairs { "default", "classic", "wide", "elbows", "bombs", "quarry", "modern" } do
  always(mode, "a capsule meets a settled bottle with viruses, and only an empty one wins", {
    each_capsule = { nothing_floats, has_viruses },
    each_frame = { is_won_only_if_empty },
  })
end

always("flash", "the figure counts the marked viruses, and there is one", {
  each_capsule = {
    nothing_floats,
    function(game)
      local marked = count(game, function(cell)
        return cell.virus and cell.tag == 1
      end)
      expect({ tonumber(game.figures.Marked), marked > 0 }, { marked, true })
    end,
  },
  each_frame = { is_won_only_if_empty },
})

always("blackout", "bots are blind exactly while the bottle is covered, and flares are counted", {
  each_frame = {
    function(game)
      local cover = game:drawn()[1]
      if game:hidden() then
        expect({ cover.width, cover.height, cover.alpha, game.status }, { 8, 16, 1, "playing" })
      end
      local flares = tonumber(game.figures.Flares or 0)
      expect(flares >= 0 and flares <= game.options.flares, true, "flares")
    end,
  },
})

always("sprint", "no game outlasts its limit", {
  each_frame = {
    is_won_only_if_empty,
    function(game)
      local limit = game.options.limit * 60
      expect(limit > 0 and game.frame >= limit and game.status == "playing", false)
    end,
  },
})

always("marathon", "a row is always still to come, and the last one wins", {
  each_capsule = {
    nothing_floats,
    function(game)
      expect(tonumber(game.figures["Rise in"]) >= 1, true)
    end,
  },
  each_frame = {
    function(game)
      local risen, goal = game.figures.Rows:match("(%d+)/(%d+)")
      expect(game.status == "won", risen ~= nil and risen == goal)
    end,
  },
})

for _, mode in ipairs { "prisms", "clusters" } do
  always(mode, "a piece meets a settled bottle, and the best chain is the tally's", {
    each_capsule = {
      nothing_floats,
      function(game)
        expect(tonumber(game.figures["Best chain"]), game.tally.chain)
      end,
    },
  })
end

always("versus", "the seats end together, a winner has the crowns, and little garbage waits", {
  each_capsule = { nothing_floats, has_viruses },
  each_frame = {
    function(game)
      expect(#game.garbage <= 4, true, "waiting garbage")
      expect(game.status == "playing", game.opponents[1].status == "playing", "the seats end together")
      if game.status == "won" then
        expect(game.figures.Wins, game.options.rounds .. "/" .. game.options.rounds)
      end
    end,
  },
})

for _, mode in ipairs { "twist", "slide" } do
  always(mode, "the game is won exactly when the tiles are in order, and never under par", {
    frames = 1000,
    each_frame = {
      function(game)
        expect(game.status == "won", game.tiles.solved)
        if game.status == "won" and game.figures.Par then
          expect(tonumber(game.figures.Moves) >= tonumber(game.figures.Par), true)
        end
      end,
    },
  })
end

always("swirl", "no twist is played on credit, and only an empty bottle wins", {
  frames = 1000,
  each_frame = {
    is_won_only_if_empty,
    function(game)
      expect(tonumber(game.figures["Twists left"]) >= 0, true)
    end,
  },
})

always("puzzle", "the figure counts the capsules, and only an empty bottle wins", {
  frames = 1000,
  each_capsule = {
    has_viruses,
    function(game)
      expect(tonumber(game.figures.Capsules), #game.next + 1)
    end,
  },
  each_frame = { is_won_only_if_empty },
})

always("campaign", "the seats end together, and the dialogue stops the bottles", {
  each_frame = {
    function(game)
      expect(game.status == "playing", game.opponents[1].status == "playing", "the seats end together")
      if game.dialogue then
        expect(game.phase == "control", false, "a capsule falls behind the dialogue")
      end
    end,
  },
})

always("daily", "a capsule meets a settled bottle", { each_capsule = { nothing_floats } })

always("lessons", "the player never loses", {
  frames = 1000,
  each_frame = {
    function(game)
      expect(game.seat == 1 and game.status == "lost", false)
    end,
  },
})
