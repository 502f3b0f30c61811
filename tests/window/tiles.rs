//! The twist puzzle under a real mouse.

use crate::desktop::Desktop;
use crate::{MAGENTA, home_with};

/// `twist` on a grid that three twists solve. The first tile is marked, so that screenshots can be measured.
const MODE: &str = r##"
local twist = require("modes.twist")
return {
  extends = "twist",
  setup = function(game)
    game.tiles = pillbox.tiles(3, 3)
    for _, at in ipairs { { 1, 2 }, { 2, 2 }, { 2, 1 } } do game.tiles:twist(at[1], at[2], "cw") end
    game.cursor = { x = 2, y = 2 }
  end,
  on_click = function(game, x, y)
    twist.on_click(game, x, y)
    print(("moves %s, solved %s"):format(game.figures.Moves, game.tiles.solved))
  end,
  on_frame = function(game) if game.frame == 1 then print("begun") end end,
  draw = function(_, canvas) canvas:rect(1.25, 1.25, 0.5, 0.5, "#ff00ff") end,
}
"##;

#[test]
#[ignore = "needs Xvfb"]
fn the_right_button_clicks_clockwise() {
    let home = home_with(&MODE.replace("x, y)\n    twist", "x, y, spin)\n    print(x .. y .. spin)\n    twist"));
    let mut desktop = Desktop::start(home.path(), "", &["play", "marked.lua"]);
    desktop.until_said("begun");
    let shot = desktop.until_seen("the grid is drawn", |shot| shot.bounds(MAGENTA).is_some());
    let [left, top, ..] = shot.bounds(MAGENTA).unwrap();
    for (button, said) in [(3, "11cw"), (1, "11ccw")] {
        desktop.xdotool(&format!("mousemove {left} {top} click {button}"));
        desktop.until_said(said);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn fast_clicks_solve_a_grid_at_two_window_sizes() {
    for (size, tile) in [("1280 720", 144), ("960 600", 108)] {
        let home = home_with(MODE);
        let mut desktop = Desktop::start(home.path(), "", &["play", "marked.lua"]);
        desktop.xdotool(&format!("mousemove 1390 790 windowsize WINDOW {size}"));
        desktop.until_said("begun");
        let shot = desktop.until_seen("the grid is drawn", |shot| {
            shot.bounds(MAGENTA).is_some_and(|[.., height]| height.abs_diff(tile / 2) <= 1)
        });
        let [left, top, ..] = shot.bounds(MAGENTA).unwrap();
        // The first is in the last column. All come sooner than a twist's animation ends.
        let clicks = [(3, 1), (2, 1), (2, 2), (1, 2)]
            .map(|(x, y)| format!("mousemove {} {} click --delay 0 1", left + (x - 1) * tile, top + (y - 1) * tile));
        desktop.xdotool(&clicks.join(" "));
        desktop.until_said("moves 3, solved true");
    }
}
