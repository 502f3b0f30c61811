-- Makes a kick policy that turns a piece about one of its cells.

local classic = require("kicks.classic")

local SIDEWAYS_FIRST = { { 0, 0 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }
local UP_FIRST = { { 0, 0 }, { 0, -1 }, { -1, 0 }, { 1, 0 } }

---@param pivots integer[][] for each facing 0 to 3, the pivot's `{ dx, dy }` from the box's bottom left
---@return pillbox.Kick
return function(pivots)
  return function(turn)
    if not turn.facing then
      return classic(turn)
    end
    -- `turn.facing` is the facing after the turn. The offset moves the pivot back to where it was before.
    local from, to = pivots[(turn.facing + (turn.spin == "cw" and 3 or 1)) % 4 + 1], pivots[turn.facing + 1]
    local dx, dy, offsets = from[1] - to[1], from[2] - to[2], {}
    -- A piece that turns down into the floor tries a step up first.
    for index, nudge in ipairs(dy > 0 and UP_FIRST or SIDEWAYS_FIRST) do
      offsets[index] = { dx + nudge[1], dy + nudge[2] }
    end
    return offsets
  end
end
