-- How hard each stage is. docs/campaign.md has the win rates that these numbers give.

---The settings of one difficulty. The game's menu calls a difficulty a "dose".
---@class campaign.Dose
---@field speed string
---@field hands integer which bot plays the rivals, from 1 (slow) to 4 (flying)
---@field doubt number the most random noise that a rival adds to a placement's value
---@field beam integer[] how far a rival plans, as for `game:look_ahead`
---@field light integer seconds until the moth's stage goes dark
---@field level integer[] the virus level of each stage
---@field pause integer[] for each stage, the frames that the rival pauses before a capsule
---@field par integer[] for each stage, the time in seconds to beat for a star

local curve = { DIFFICULTIES = { "mild", "strong", "bitter" } }

---@type campaign.Dose
curve.mild = {
  speed = "low",
  hands = 1,
  doubt = 200,
  beam = {},
  light = 45,
  level = { 1, 2, 4, 4, 1, 3, 2, 2, 2, 4 },
  pause = { 330, 90, 103, 111, 106, 111, 56, 39, 51, 77 },
  par = { 55, 80, 95, 55, 50, 100, 65, 70, 110, 125 },
}

---@type campaign.Dose
curve.strong = {
  speed = "med",
  hands = 2,
  doubt = 50,
  beam = {},
  light = 30,
  level = { 3, 4, 6, 6, 2, 5, 3, 3, 4, 7 },
  pause = { 110, 76, 40, 44, 45, 40, 35, 11, 24, 26 },
  par = { 50, 80, 75, 55, 45, 85, 75, 60, 120, 100 },
}

---@type campaign.Dose
curve.bitter = {
  speed = "med",
  hands = 4,
  doubt = 0,
  beam = { 6 },
  light = 20,
  level = { 6, 7, 9, 9, 3, 8, 5, 4, 6, 10 },
  pause = { 54, 39, 34, 37, 33, 23, 24, 16, 16, 16 },
  par = { 60, 75, 70, 50, 30, 90, 85, 50, 115, 100 },
}

return curve
