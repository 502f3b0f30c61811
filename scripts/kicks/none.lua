-- No kicks: a capsule turns in place, and a blocked turn fails.

---@type pillbox.Kick
return function()
  return { { 0, 0 } }
end
