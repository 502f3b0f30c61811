-- Names the pack's pictures and sounds.

local cast = require("parts.cast")
local places = require("parts.places")
local portrait = require("parts.portrait")

---@type table<string, string|pillbox.Asset>
local assets = { high = "sound/high.notes", low = "sound/low.notes" }

portrait.add(assets, cast.doctor.id)
for _, rival in ipairs(cast.rivals) do
  portrait.add(assets, rival.id)
  assets[rival.id .. "_card"] = "art/" .. rival.id .. "_card.png"
end
for place in pairs(places) do
  assets[place] = "art/" .. place .. ".png"
  assets[place .. "_tune"] = "sound/" .. place .. ".notes"
end

return assets
