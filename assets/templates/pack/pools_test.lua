-- Run these with `pillbox test` and the pack's folder.
-- luacheck: read globals scenario expect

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
