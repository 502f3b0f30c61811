-- Bottles to clear with a few fixed capsules, and all the time in the world. The bottles are in `lib/puzzles.lua`.

return require("lib.puzzle_mode") {
  name = "Puzzle",
  description = "Clear each bottle with the few capsules that you are given.",
  puzzles = require("lib.puzzles"),
  open = 3,
}
