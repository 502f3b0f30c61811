local cast = require("parts.cast")
local curve = require("parts.curve")
local ladder = require("lib.ladder")

return ladder.bot({
  name = "Rival",
  description = "Plays the rival of a campaign stage, as strongly as the dose says.",
  mode = "campaign",
}, function(game)
  local stage = game.stage or 1
  return curve[game.options.difficulty].strength[stage], cast.rivals[stage].id
end)
