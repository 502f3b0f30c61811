-- The saved stars: `saved[difficulty][rival's id]` is 1 to 3 once that rival is beaten.

local progress = {}

---Returns the saved stars for a rival. A missing or invalid value counts as 0.
---@param saved table
---@param difficulty string
---@param rival campaign.Rival
---@return integer
function progress.stars(saved, difficulty, rival)
  local stars = type(saved[difficulty]) == "table" and saved[difficulty][rival.id] or 0
  return math.type(stars) == "integer" and math.max(0, math.min(3, stars)) or 0
end

---@param saved table
---@param difficulty string
---@param rivals campaign.Rival[]
---@param stage integer
---@return boolean
function progress.locked(saved, difficulty, rivals, stage)
  return stage > 1 and progress.stars(saved, difficulty, rivals[stage - 1]) == 0
end

---@param saved table
---@param difficulty string
---@param rivals campaign.Rival[]
---@return integer
function progress.total(saved, difficulty, rivals)
  local total = 0
  for _, rival in ipairs(rivals) do
    total = total + progress.stars(saved, difficulty, rival)
  end
  return total
end

---Saves `stars`, if that is more than the stars already saved.
---@param saved table
---@param difficulty string
---@param rival campaign.Rival
---@param stars integer
function progress.award(saved, difficulty, rival, stars)
  if stars > progress.stars(saved, difficulty, rival) then
    saved[difficulty] = type(saved[difficulty]) == "table" and saved[difficulty] or {}
    saved[difficulty][rival.id] = stars
  end
end

---Returns true if the player has read this part of the rival's dialogue, and has read no other rival's since. So a
---retry repeats nothing, but a player who comes back from another stage gets the story again.
---@param saved table
---@param rival campaign.Rival
---@param part "before"|"beaten"|"gloat"
---@return boolean
function progress.has_read(saved, rival, part)
  return type(saved.read) == "table" and saved.read.rival == rival.id and saved.read[part] == true
end

---@param saved table
---@param rival campaign.Rival
---@param part "before"|"beaten"|"gloat"
function progress.mark_read(saved, rival, part)
  if type(saved.read) ~= "table" or saved.read.rival ~= rival.id then
    ---@type table<string, string|boolean>
    saved.read = { rival = rival.id }
  end
  saved.read[part] = true
end

return progress
