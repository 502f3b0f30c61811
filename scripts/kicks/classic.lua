-- A capsule lies down to the right, or else is kicked one cell left. Both turns act alike, so turning never drifts.

---@type pillbox.Kick
return function(turn)
  if turn.to == "v" then
    return { { 0, 0 } }
  end
  return { { 0, 0 }, { -1, 0 } }
end
