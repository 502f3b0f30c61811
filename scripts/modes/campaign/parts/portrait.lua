-- A character's portrait: an image strip with one frame for each mood.

local portrait = {}

portrait.SIZE = 96

-- The frames, in the order in which assets/campaign/draw writes them.
local FRAMES = { idle = 1, blink = 2, talk = 3, glee = 4, ouch = 5, worry = 6, win = 7, lose = 8 }
local BLINK_FRAMES = 8

---Adds a character's strips, at both sizes.
---@param assets table<string, string|pillbox.Asset>
---@param id string
function portrait.add(assets, id)
  for _, name in ipairs { id, id .. "_large" } do
    assets[name] = { file = "art/" .. name .. ".png", frames = FRAMES.lose, delay = 60 }
  end
end

---@param pen campaign.Pen
---@param id string
---@param mood string
---@param frame integer the game's frame number
---@param x number
---@param y number
---@param zoom 1|2
function portrait.draw(pen, id, mood, frame, x, y, zoom)
  -- The timing depends on the length of `id`, so that two portraits do not blink together.
  if mood == "idle" and (frame + 31 * #id) % (170 + 9 * #id) < BLINK_FRAMES then
    mood = "blink"
  end
  pen:sprite(zoom == 2 and id .. "_large" or id, x, y, portrait.SIZE * zoom, FRAMES[mood])
end

return portrait
