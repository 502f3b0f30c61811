-- The places of the campaign, for any mode. Each has a background and a tune.

local places = {}

places.IDS = { "counter", "cellar", "glasshouse", "attic", "roof", "dawn" }

---@type table<string, string>
places.NAMES = {
  counter = "The Counter",
  cellar = "The Cellar",
  glasshouse = "The Glasshouse",
  attic = "The Attic",
  roof = "The Roof",
  dawn = "Morning",
}

---Returns a mode's `assets`, with the sprite `place_ID` and the sound `tune_ID` of each place.
---@param assets? table<string, string|pillbox.Asset> a table to add them to
---@return table<string, string|pillbox.Asset>
function places.assets(assets)
  assets = assets or {}
  for _, id in ipairs(places.IDS) do
    assets["place_" .. id] = "campaign:art/" .. id .. ".png"
    assets["tune_" .. id] = "campaign:sound/" .. id .. ".notes"
  end
  return assets
end

---Shows a place's background, and plays its tune.
---@param game pillbox.Game
---@param id string
function places.show(game, id)
  game:skin("background", "place_" .. id)
  game:skin("music", "tune_" .. id)
end

return places
