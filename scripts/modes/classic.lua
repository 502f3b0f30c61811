-- The console's one-player game, frame for frame. Gravity, scoring and the kick are inherited from the default mode.

local console = require("lib.console")
local default = require("modes.default")
local generator = require("lib.generator")
local levels = require("lib.levels")
local option = require("lib.option")
local private = require("lib.private")

---@class pillbox.Dealer
---@field state integer the generator's state
---@field capsules table<integer, integer>|false false if the mode does not have the console's three colours
---@field dealt integer how many capsules this level has dealt

---@type fun(game: pillbox.Game): pillbox.Dealer
local dealer_of = private(function(game)
  local state = tonumber(option(game, "nes_seed", ""), 16) or math.random(2, 0xFFFF)
  -- Generate capsules here too, in case a child mode replaces `setup`.
  return { state = state, capsules = game.rules.colors == 3 and generator.capsules(state), dealt = 0 }
end)

---@type pillbox.Mode
return {
  name = "Classic",
  description = "The console's rules, timings and levels, frame for frame.",
  extends = "default",

  help = {
    {
      picture = ".. .. .. ..\n.. R< B> ..\n.. .. .. ..\nY* R* .. B*",
      text = "Clear every virus, level after level, under the console's rules: there is no ghost and no hard drop.",
    },
    {
      picture = ".. .. .. ..\n.. .. .. ..\nB* B< B> B*\n.. R* Y* ..",
      text = "Four of one colour in a row or a column vanish, and take their viruses with them.",
    },
    {
      picture = ".. .. R< B>\n.. .. Ro ..\n.. .. R* ..\nY* .. R* B*",
      text = "Each further virus that one capsule clears is worth double. Capsules fall faster every ten.",
    },
  },

  options = {
    nes_seed = {
      default = "",
      label = "Console seed",
      description = "Four hex digits; empty draws a seed",
      secret = true,
      validate = function(text)
        return text ~= "" and generator.complaint(text) or nil
      end,
      labels = { [""] = "Random" },
    },
  },

  rules = function(options)
    return console.rules(rawget(options, "speed"))
  end,

  -- Each level continues from the generator state that the previous level left.
  setup = function(game)
    local dealer = dealer_of(game)
    local capsules, state = generator.capsules(dealer.state)
    if generator.suits(game.rules) then
      state = generator.fill(state, game.bottle, levels.begin(game))
    else
      default.setup(game)
    end
    dealer.state, dealer.capsules, dealer.dealt = state, dealer.capsules and capsules, 0
  end,

  spawn = function(game)
    local dealer = dealer_of(game)
    if not dealer.capsules then
      return default.spawn(game)
    end
    dealer.dealt = dealer.dealt + 1
    return dealer.capsules[dealer.dealt % generator.CAPSULES]
  end,
}
