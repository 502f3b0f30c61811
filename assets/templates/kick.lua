-- A Pillbox kick policy. Put it over any mode with `pillbox play --kick` and this file's name.
-- It is asked once about every turn: `turn.to` is "h" or "v", `turn.spin` is "cw" or "ccw", and `turn.x` and `turn.y`
-- are where the capsule is. It answers with the steps { dx, dy } to try, in order. {} refuses the turn.

---@type pillbox.Kick
return function(turn)
  if turn.to == "v" then
    -- Stand up in place, or else on the right half's cell.
    return { { 0, 0 }, { 1, 0 } }
  end
  -- Lie down in place, or else a cell to the left, or else a cell higher.
  return { { 0, 0 }, { -1, 0 }, { 0, -1 } }
end
