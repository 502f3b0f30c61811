-- A capsule lies down the way it turns, and is kicked the other way by whatever is on that side.

---@type pillbox.Kick
return function(turn)
  if turn.to == "v" then
    return { { 0, 0 } }
  elseif turn.spin == "ccw" then
    return { { -1, 0 }, { 0, 0 } }
  end
  return { { 0, 0 }, { -1, 0 } }
end
