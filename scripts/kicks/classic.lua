-- A capsule that turns horizontal extends to the right. If that cell is blocked, the capsule is kicked one cell left.
-- Both turn directions act alike, so a capsule does not drift as it keeps turning.

---@type pillbox.Kick
return function(turn)
  if turn.to == "v" then
    return { { 0, 0 } }
  end
  return { { 0, 0 }, { -1, 0 } }
end
