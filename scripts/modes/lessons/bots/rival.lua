-- This bot presses nothing: `parts/rival.lua` sets up its bottle so that the capsule makes a combo just by falling.

---@type pillbox.Bot
return {
  name = "Rival",
  description = "The sparring partner of the last lesson, who presses nothing.",
  input = function() end,
}
