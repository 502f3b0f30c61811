-- Results: tallies and places. Also stages that play other modes.

scenario("the tally has the viruses, the longest chain and the garbage sent", function()
  local game = pillbox.start {
    mode = "versus",
    bottle = [[
      .. .. .. Bo Bo .. .. ..
      .. B* B* R* R* .. .. Y*
    ]],
    capsules = { { colors = "RR", x = 6 } },
  }
  game:drop()
  game:wait(2)
  expect(game.tally, { viruses = 4, chain = 2, garbage = 2 })
  expect(game.opponents[1].tally, { viruses = 0, chain = 0, garbage = 0 })
end)

scenario("four players end first to fourth, by how long they lasted", function()
  local game = pillbox.start { mode = "versus", players = 4, options = { rounds = 1 } }
  local seats = { game, table.unpack(game.opponents) }
  for _, seat in ipairs { 2, 4, 1 } do
    while seats[seat].phase == "control" or seats[seat].phase == "waiting" do
      seats[seat]:drop()
    end
  end
  game:wait(2)
  expect({ seats[1].place, seats[2].place, seats[3].place, seats[4].place }, { 2, 4, 1, 3 })
end)

scenario("a stage may put other modes beneath its own", function()
  local tour = {
    mixin = "default",
    stages = function(_, _, today)
      return {
        { name = today, extends = "clusters", options = { colors = 3 } },
        { name = "Wide", extends = { "versus", "wide" } },
      }
    end,
    setup = function(game)
      game:super()
      game.name = "Guest"
    end,
  }
  local first, second = pillbox.start { mode = tour, stage = 1 }, pillbox.start { mode = tour, stage = 2 }
  expect({ first.rules.match, first.rules.colors, first.name }, { "groups", 3, "Guest" })
  expect({ #second.opponents, second.rules.width > 8, second.name }, { 1, true, "Guest" })
end)
