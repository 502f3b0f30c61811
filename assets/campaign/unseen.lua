-- `measure` mixes this in to turn drawing off. Drawing does not affect a game's result, and takes most of its time.

---@type pillbox.Mode
return { mixin = true, draw = false }
