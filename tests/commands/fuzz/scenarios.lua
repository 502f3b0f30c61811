local storm = require("storm")

local SHAPES = { {}, { width = 4, height = 4, run = 2, max_players = 2 }, { width = 16, height = 32, colors = 6 } }
-- stylua: ignore
local HOOKS = {
  "setup", "spawn", "on_capsule", "on_turn", "on_lock", "on_match", "on_settle", "on_clear", "on_top_out", "on_frame",
  "on_click", "draw",
}

for seed = 1, 36 do
  scenario("from hooks, seed " .. seed, function()
    local hook = HOOKS[seed % #HOOKS + 1]
    local mode = { extends = "default", rules = SHAPES[seed // #HOOKS % #SHAPES + 1] }
    mode[hook] = function(game, canvas)
      storm.rage(game, 2, hook == "draw" and canvas or nil)
      return hook == "spawn" and "RR" or nil
    end
    for game_seed = seed * 10, seed * 10 + 5 do
      pcall(function()
        local game = pillbox.start { mode = mode, seed = game_seed, players = mode.rules.max_players or 1 }
        for _ = 1, 8 do
          game:press("down", "cw", "hard_drop")
          game:click(1, 1)
          game:wait(8)
        end
      end)
    end
  end)
end

for seed = 1, 20 do
  scenario("from a scenario, seed " .. seed, function()
    for _ = 1, seed do
      math.random()
    end
    for _ = 1, 8 do
      storm.rage(pillbox.start { mode = "default", seed = seed }, 12)
    end
  end)
end

scenario("from a bot, which changes nothing", function()
  for seed = 1, 6 do
    local stormy, calm = pillbox.start { mode = "versus", seed = seed }, pillbox.start { mode = "versus", seed = seed }
    stormy:play("bot.lua", 20)
    calm:wait(20)
    expect(stormy:hash(), calm:hash())
  end
end)

scenario("the storm gets past the checks of arguments too", function()
  for _, member in ipairs { "game.restart", "game.later", "bottle.set", "copy.after", "tiles.twist", "extra.rect" } do
    expect(storm.reached[member], true, member)
  end
end)
