-- The lesson lines the rival's capsule up, and gravity does the rest.

---@type pillbox.Bot
return {
  name = "Rival",
  description = "The sparring partner of the last lesson, who presses nothing.",
  input = function() end,
}
