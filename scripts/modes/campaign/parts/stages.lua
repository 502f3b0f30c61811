-- Builds the stage list: one stage for each rival, with the rival's rules and bot.

local cast = require("parts.cast")
local curve = require("parts.curve")
local progress = require("parts.progress")
local words = require("parts.words")

---@param rival campaign.Rival
---@param dose campaign.Dose
---@param level integer
---@return table<string, any>
local function options_for(rival, dose, level)
  if rival.extends == "clusters" then
    return { speed = dose.speed }
  end
  local options = { speed = dose.speed, level = level }
  if rival.handicap then
    options.level, options["1.level"], options["2.level"] = nil, level, level + rival.handicap
  elseif rival.id == "moth" then
    options.look, options.flares = dose.light, 9
  elseif rival.id == "skeleton" then
    options.speed = "low"
  end
  return options
end

---@param saved table
---@param options table<string, any>
---@return pillbox.Stage[]
return function(saved, options)
  local difficulty, stages = options.difficulty, {}
  local dose = curve[difficulty]
  for number, rival in ipairs(cast.rivals) do
    stages[number] = {
      name = rival.name,
      description = ("%s\n\nStars: win, make a chain, beat %s."):format(rival.about, words.clock(dose.par[number])),
      picture = rival.id .. "_card",
      extends = rival.extends,
      options = options_for(rival, dose, dose.level[number]),
      players = { "human", "bots/rival.lua" },
      stars = progress.stars(saved, difficulty, rival),
      locked = progress.locked(saved, difficulty, cast.rivals, number),
    }
  end
  return stages
end
