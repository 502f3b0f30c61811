-- Returns a message that tells the player which button to press next.

---@param capsule pillbox.Capsule
---@param place pillbox.Capsule where the capsule should go
---@param shaft integer? the column to fall down before sliding to `place`
---@return string
return function(capsule, place, shaft)
  local sinking = shaft and capsule.y < place.y
  local column = sinking and shaft or place.x
  if capsule.dir ~= place.dir or capsule.colors ~= place.colors then
    return "Turn: {cw}"
  elseif capsule.x ~= column then
    local button = capsule.x > column and "{left}" or "{right}"
    return (shaft and not sinking) and "Slide: " .. button or "Move: " .. button
  elseif sinking then
    return "Now let it land"
  end
  return "Drop: {hard_drop}"
end
