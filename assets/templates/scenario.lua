-- Pillbox scenarios: games that play themselves with no window. Run them with `pillbox test` and this file's name.

scenario("four of a colour clear a virus", function()
  local game = pillbox.start {
    -- A mode's name, or a path relative to this file.
    mode = "default",
    seed = 1,
    capsules = { "RR" },
    -- The bottom rows. Each cell is two characters: the colour, then * for a virus or o for a single half.
    bottle = "B* R* Ro .. .. .. .. ..",
  }

  -- A capsule cannot move or turn until it has left the neck.
  game:press("down")
  expect(game.capsule.x, 4)

  game:drop()
  expect(game.bottle, "B* .. .. .. .. .. .. ..")
  expect(game.score, 200)
end)
