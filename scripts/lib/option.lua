-- Returns an option's value, or `fallback` if a child mode has removed the option.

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
