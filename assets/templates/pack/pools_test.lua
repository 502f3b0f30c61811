-- Run these with `pillbox test` and the pack's folder.

---Clears the first pool with one drop.
---@param saved table
local function clear(saved)
  local game = pillbox.start {
    mode = "./",
    stage = 1,
    saved = saved,
    bottle = ".. R* R* .. .. .. .. ..",
    capsules = { { shape = "Ro Ro" } },
  }
  game:drop()
  expect(game.status, "won")
  return game.saved
end

scenario("a quick rescue earns three stars", function()
  expect(clear {}, { 3, rescued = 4 })
end)

scenario("other pools keep their stars, and rescues add up", function()
  expect(clear { 1, 2, rescued = 16 }, { 3, 2, rescued = 20 })
end)

-- `explore` plays many games, and calls `check` after every frame. If `check` or a hook raises an error, it prints a
-- short scenario that shows the error.
explore("a pool gets stars only once it is empty", {
  start = { mode = "./", stage = 1 },
  vary = { "stage", "speed" },
  check = function(game)
    if game.status == "won" then
      expect(game.bottle.viruses, 0)
      expect(game.saved[game.stage] >= 1, true)
    else
      expect(game.saved[game.stage], nil)
    end
  end,
})
