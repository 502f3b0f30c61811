-- What `game.team` does to endings and garbage, in any mode.

---A seat for each of the teams.
local function seats(teams)
  local mode = { rules = { gravity = 0, max_players = 4 } }
  local first = pillbox.start { mode = mode, players = #teams }
  local games = { first, table.unpack(first.opponents) }
  for seat, team in ipairs(teams) do
    games[seat].team = team
  end
  return games
end

local function all(games, field)
  local values = {}
  for seat, game in ipairs(games) do
    values[seat] = game[field]
  end
  return table.concat(values, " ")
end

---Ends these seats on one frame, each by the method that it names.
local function together(games, endings)
  for seat, ending in pairs(endings) do
    games[seat]:later(1, games[seat][ending])
  end
  games[1]:wait(2)
  return all(games, "status")
end

scenario("a team is the seat's number unless set, and is in the hash only while it is set", function()
  local game = pillbox.start { mode = "versus" }
  local other, plain = game.opponents[1], game:hash()
  expect({ game.team, other.team }, { 1, 2 })
  other.team = 5
  expect({ other.team, game:hash() == plain }, { 5, false })
  other.team = nil
  expect({ other.team, game:hash() }, { 2, plain })
  for _, wrong in ipairs { -1, 100, 1.5, "red" } do
    local _, message = pcall(function()
      game.team = wrong
    end)
    assert(tostring(message):find("game.team must be a whole number from 0 to 99"))
  end
end)

scenario("a win is the team's, even for a seat that is out", function()
  local games = seats { 1, 2, 1, 2 }
  games[1]:lose()
  expect(all(games, "status"), "lost playing playing playing")
  games[3]:win()
  expect(all(games, "status"), "won lost won lost")
end)

scenario("the last team left wins", function()
  local games = seats { 1, 1, 2, 3 }
  games[3]:lose()
  expect(all(games, "status"), "playing playing lost playing")
  games[4]:lose()
  expect(all(games, "status"), "won won lost lost")
end)

scenario("a change of team that leaves one in play ends the round", function()
  local games = seats { 1, 2, 3 }
  games[3]:lose()
  games[2].team = 1
  expect(all(games, "status"), "won won lost")
end)

scenario("teams that end alike on one frame draw, and teammates who do so do not", function()
  expect(together(seats { 1, 1, 2, 2 }, { "win", "win" }), "won won lost lost")
  expect(together(seats { 1, 1, 2, 3 }, { "win", [3] = "win" }), "draw draw draw lost")
  expect(together(seats { 1, 1, 2 }, { "lose", "lose" }), "lost lost won")
  expect(together(seats { 1, 1, 2 }, { [3] = "tie" }), "draw draw draw")
  expect(together(seats { 1, 1, 2 }, { "tie", [3] = "lose" }), "won won lost")
  local games = seats { 1, 1, 2 }
  games[2]:lose()
  expect(together(games, { "lose", [3] = "lose" }), "draw draw draw")
end)

scenario("seats that are all one team win or lose together", function()
  local games = seats { 1, 1 }
  games[2]:lose()
  expect(all(games, "status"), "playing lost")
  games[1]:win()
  expect(all(games, "status"), "won won")
  expect(together(seats { 1, 1 }, { "lose", "lose" }), "lost lost")
end)

scenario("garbage passes over teammates, unless it is sent to one", function()
  local games = seats { 1, 1, 2, 1 }
  games[1]:send_garbage("R")
  games[4]:send_garbage("Y")
  games[3]:send_garbage("B")
  games[1]:send_garbage("RR", 2)
  expect(all(games, "garbage"), " RR RY B")
  games = seats { 1, 1 }
  games[1]:send_garbage("R")
  expect(games[2].garbage, "")
end)
