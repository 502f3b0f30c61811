-- Makes a kick policy that turns a piece about one of its cells.

local classic = require("kicks.classic")

local SIDEWAYS_FIRST = { { 0, 0 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }
local UP_FIRST = { { 0, 0 }, { 0, -1 }, { -1, 0 }, { 1, 0 } }

---@param places integer[][] the pivot's `{ dx, dy }` from the bottom left of the box, at each of the facings 0 to 3
---@return pillbox.Kick
return function(places)
  return function(turn)
    if not turn.facing then
      return classic(turn)
    end
    local from, to = places[(turn.facing + (turn.spin == "cw" and 3 or 1)) % 4 + 1], places[turn.facing + 1]
    local dx, dy, offsets = from[1] - to[1], from[2] - to[2], {}
    -- A piece that swings down into the floor steps up.
    for index, nudge in ipairs(dy > 0 and UP_FIRST or SIDEWAYS_FIRST) do
      offsets[index] = { dx + nudge[1], dy + nudge[2] }
    end
    return offsets
  end
end
