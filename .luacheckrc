std = "lua54"
max_line_length = 120
read_globals = { "pillbox" }
exclude_files = { "target" }

local scenario_globals =
  { "scenario", "explore", "skip", "before_each", "expect", "expect_near", "expect_error", "expect_screen" }
local scenarios = {
  read_globals = scenario_globals,
  -- A hook written inside a scenario has a `game` of its own.
  ignore = { "4.2/game", "4.1/game" },
}
files["scripts/scenarios"] = scenarios
files["assets/templates/scenario.lua"] = scenarios
files["assets/templates/**/*_test.lua"] = scenarios
files["tests"] = scenarios
-- The editor types declare the globals, and functions with no bodies.
files["scripts/pillbox.d.lua"] = { globals = { "pillbox" }, allow_defined_top = true, ignore = { "131", "21.", "241" } }
-- `pillbox train` writes a long line of text for each row of weights.
files["scripts/lib/networks"] = { max_line_length = false }
