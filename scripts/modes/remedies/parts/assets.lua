-- Names the pack's pictures. The places, tunes and portraits are the campaign's.

local characters = require("lib.characters")
local places = require("lib.places")
local remedies = require("parts.remedies")

local assets = characters.assets(places.assets {
  icon = "art/icon.png",
  card_evening = "campaign:art/dormouse_card.png",
  card_night = "campaign:art/moon_card.png",
  card_graveyard = "campaign:art/skeleton_card.png",
})

for _, remedy in ipairs(remedies) do
  assets[remedy.id] = "art/" .. remedy.id .. ".png"
end

return assets
