-- A Pillbox kick policy. Use it with any mode by running `pillbox play --kick` with this file's name.
-- The game calls this function once for each turn of a capsule. `turn.to` is "h" or "v", `turn.spin` is "cw" or "ccw",
-- and `turn.x` and `turn.y` are the capsule's position. Return the offsets { dx, dy } to try, in order. An empty list
-- refuses the turn.

---@type pillbox.Kick
return function(turn)
  if turn.to == "v" then
    -- Stand up in place, or else on the right half's cell.
    return { { 0, 0 }, { 1, 0 } }
  end
  -- Lie down in place, or else a cell to the left, or else a cell higher.
  return { { 0, 0 }, { -1, 0 }, { 0, -1 } }
end
