//! A mode that a screenshot can be measured by.

use std::fs;

use tempfile::TempDir;

use crate::desktop::Screenshot;

pub const RED: u32 = 0xf2475b;
pub const MAGENTA: u32 = 0xff00ff;

/// The default mode with nothing left to time or chance. Its first cell is marked, so that screenshots can be measured.
pub const MODE: &str = r##"
return {
  name = "Marked",
  extends = "default",
  rules = { gravity = 0, ready_delay = 0 },
  setup = function(game) game.bottle = ".. .. .. .. .. .. .. Y*" end,
  spawn = function() return "RB" end,
  on_capsule = function() end,
  on_lock = function(_, capsule) print(("locked %d,%d,%s"):format(capsule.x, capsule.y, capsule.dir)) end,
  on_click = function(_, x, y) print(("clicked %d,%d"):format(x, y)) end,
  draw = function(_, canvas) canvas:rect(1, 1, 1, 1, "#ff00ff") end,
}
"##;

pub fn home_with(source: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("marked.lua"), source).unwrap();
    home
}

/// Returns true if a cell of the bottle holds a capsule half of this colour.
pub fn holds(shot: &Screenshot, x: usize, y: usize, color: u32) -> bool {
    shot.square(MAGENTA).is_some_and(|(left, top, side)| {
        shot.count_in((left + (x - 1) * side, top + (y - 1) * side, side), color) > side * side / 8
    })
}
