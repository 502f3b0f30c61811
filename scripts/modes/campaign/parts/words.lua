-- Text helpers: word wrap, and times as "1:07".

local words = {}

---@param text string
---@param width integer in characters
---@return string[]
function words.wrap(text, width)
  local lines = {}
  for word in text:gmatch("%S+") do
    if #lines > 0 and #lines[#lines] + 1 + #word <= width then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return lines
end

---@param seconds integer
---@return string
function words.clock(seconds)
  return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return words
