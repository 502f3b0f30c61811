-- A capsule that turns horizontal extends in the direction of the turn. If that side is blocked, the capsule is kicked
-- the other way.

---@type pillbox.Kick
return function(turn)
  if turn.to == "v" then
    return { { 0, 0 } }
  elseif turn.spin == "ccw" then
    return { { -1, 0 }, { 0, 0 } }
  end
  return { { 0, 0 }, { -1, 0 } }
end
