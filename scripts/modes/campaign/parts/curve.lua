-- How hard each stage is. docs/campaign.md has the win rates that these numbers give.

---The settings of one difficulty. The game's menu calls a difficulty a "dose".
---@class campaign.Dose
---@field speed string
---@field light integer seconds until the moth's stage goes dark
---@field level integer[] the virus level of each stage
---@field strength number[] the rival's strength at each stage, on the dial of `lib.ladder`
---@field par integer[] for each stage, the time in seconds to beat for a star

local curve = { DIFFICULTIES = { "mild", "strong", "bitter" } }

---@type campaign.Dose
curve.mild = {
  speed = "low",
  light = 45,
  level = { 1, 2, 4, 4, 1, 3, 2, 2, 2, 4 },
  strength = { 0.0, 2.0, 0.3, 1.3, 0.9, 1.8, 1.9, 2.4, 3.1, 1.9 },
  par = { 55, 80, 95, 55, 50, 100, 65, 70, 110, 125 },
}

---@type campaign.Dose
curve.strong = {
  speed = "med",
  light = 30,
  level = { 3, 4, 6, 6, 2, 5, 3, 3, 4, 7 },
  strength = { 1.8, 3.1, 3.2, 3.2, 3.0, 3.6, 4.0, 5.8, 5.0, 5.2 },
  par = { 50, 80, 75, 55, 45, 85, 75, 60, 120, 100 },
}

---@type campaign.Dose
curve.bitter = {
  speed = "med",
  light = 20,
  level = { 6, 7, 9, 9, 3, 8, 5, 4, 6, 10 },
  strength = { 6.5, 7.3, 6.9, 6.8, 6.6, 7.8, 7.4, 9.0, 8.7, 8.8 },
  par = { 60, 75, 70, 50, 30, 90, 85, 50, 115, 100 },
}

return curve
