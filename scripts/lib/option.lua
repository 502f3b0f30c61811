-- Reads an option that a child mode may have removed.

---@generic Value
---@param game pillbox.Game
---@param name string
---@param fallback Value
---@return Value
return function(game, name, fallback)
  local value = rawget(game.options, name)
  if value == nil then
    return fallback
  end
  return value
end
