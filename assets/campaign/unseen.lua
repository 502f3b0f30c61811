-- `wins.sh` mixes this in to turn drawing off, since that takes most of a game's time.

---@type pillbox.Mode
return { mixin = true, draw = false }
