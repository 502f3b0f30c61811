-- This fails on purpose: `compare` expects the same scenario from every build.

explore("no level is cleared", {
  start = { mode = "default" },
  vary = true,
  check = function(game)
    expect(#game:events("clear"), 0)
  end,
})
