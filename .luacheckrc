std = "lua54"
max_line_length = 120
read_globals = { "pillbox" }
exclude_files = { "target" }

local scenarios = {
  read_globals = { "scenario", "expect", "expect_error" },
  -- A hook written inside a scenario has a `game` of its own.
  ignore = { "4.2/game", "4.1/game" },
}
files["scripts/scenarios"] = scenarios
files["assets/templates/scenario.lua"] = scenarios
files["tests"] = scenarios
-- The editor types declare the globals, and functions with no bodies.
files["scripts/pillbox.d.lua"] = { globals = { "pillbox", "scenario", "expect", "expect_error" }, ignore = { "21.", "241" } }
