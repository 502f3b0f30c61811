local SECOND = 60

---Formats a number of frames as minutes, seconds and tenths, such as "1:07.5".
---@param frames integer
---@return string
return function(frames)
  local seconds = frames // SECOND
  return ("%d:%02d.%d"):format(seconds // 60, seconds % 60, frames % SECOND * 10 // SECOND)
end
