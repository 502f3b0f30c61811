-- Mixed in when games are only counted: drawing changes nothing in them, and takes most of their time.

---@type pillbox.Mode
return { mixin = true, draw = false }
