-- Bottles to clear with a few fixed capsules and no time limit. The bottles are in `lib/puzzles.lua`.

return require("lib.puzzle_mode") {
  name = "Puzzle",
  description = "Clear each bottle with the few capsules that you are given.",
  puzzles = require("lib.puzzles"),
  open = 3,
}
