-- Passes a wave through the effects. All bursting comes before any scoring, so every burst cell can score.

local cells = require("parts.cells")
local run = require("parts.run")

local waves = {}

local VIRUS_POINTS = 100

---@class remedies.Wave
---@field match pillbox.Match
---@field cells pillbox.Cell[] the matched cells, and then the burst ones
---@field viruses integer how many of `cells` are viruses, once bursting is over
---@field points integer
---@field percent integer the share of `points` that is scored; bonuses add up

---@param game pillbox.Game
---@param match pillbox.Match
---@return integer points
function waves.score(game, match)
  ---@type remedies.Wave
  local wave = {
    match = match,
    cells = table.move(match.cells, 1, #match.cells, 1, {}),
    viruses = 0,
    points = 0,
    percent = 100 * match.chain,
  }
  run.apply(game, "burst", wave)
  wave.viruses = cells.count(wave.cells, "virus", true)
  wave.points = VIRUS_POINTS * wave.viruses
  run.apply(game, "score", wave)
  return wave.points * wave.percent // 100
end

return waves
