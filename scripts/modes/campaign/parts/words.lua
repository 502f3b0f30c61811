-- Writes times as "1:07".

local words = {}

---@param seconds integer
---@return string
function words.clock(seconds)
  return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return words
