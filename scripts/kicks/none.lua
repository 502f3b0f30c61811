-- A capsule turns where it is, or not at all.

---@type pillbox.Kick
return function()
  return { { 0, 0 } }
end
