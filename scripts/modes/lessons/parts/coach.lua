-- Returns a message that tells the player which button to press next.

---@param capsule pillbox.Capsule
---@param place pillbox.Capsule where the capsule should go
---@param shaft integer? the column to fall down before sliding to `place`
---@return string
return function(capsule, place, shaft)
  local sinking = shaft and capsule.y < place.y
  local column = sinking and shaft or place.x
  if capsule.dir ~= place.dir or capsule.colors ~= place.colors then
    return "Turn it: {cw}"
  elseif capsule.x ~= column then
    local button = capsule.x > column and "{left}" or "{right}"
    return (shaft and not sinking) and "Now slide it in: " .. button or "Move it: " .. button
  elseif sinking then
    return "Hands off: let it land by itself"
  end
  return "Drop it: {hard_drop}"
end
