-- Names the pack's pictures and sounds.

local cast = require("parts.cast")
local characters = require("lib.characters")
local places = require("lib.places")

local assets = characters.assets(places.assets { high = "sound/high.notes", low = "sound/low.notes" })

-- Scenes use pictures of twice the size, because scaling a portrait on every frame is slow.
for _, id in ipairs(characters.IDS) do
  assets["actor_" .. id] = { file = "art/" .. id .. "_large.png", frames = characters.FRAMES.lose, delay = 60 }
end
for _, rival in ipairs(cast.rivals) do
  assets[rival.id .. "_card"] = "art/" .. rival.id .. "_card.png"
end

return assets
