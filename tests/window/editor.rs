//! The puzzle editor, under a real mouse and keyboard and with the real clipboard.

use std::fs;

use tempfile::TempDir;

use crate::desktop::{Desktop, Screenshot};

/// The colour of the solver's text when a puzzle can be solved.
const GREEN: u32 = 0x7be06a;
/// The colour of a puzzle's code.
const SKY: u32 = 0x85d8ff;
const SELECTED_ROW: u32 = 0x463c85;

/// In the window's pixels, at twice the picture's size.
const SOLVER: (usize, usize, usize) = (940, 270, 100);
const CODE: (usize, usize, usize) = (80, 430, 40);
const SHARED_MENU: (usize, usize, usize) = (400, 332, 32);

fn at_cell(x: usize, y: usize) -> String {
    format!("mousemove {} {}", 496 + 32 * x, 100 + 32 * y)
}

fn solvable(shot: &Screenshot) -> bool {
    shot.count_in(SOLVER, GREEN) > 100
}

#[test]
#[ignore = "needs Xvfb"]
fn a_puzzle_is_made_copied_pasted_and_solved() {
    let home = TempDir::new().unwrap();
    let listing = || fs::read_to_string(home.path().join("modes/my_puzzles/puzzles.lua")).unwrap_or_default();
    let mut desktop = Desktop::start(home.path(), "softbuffer", &[]);
    desktop.xdotool("key Up Return Up Up Up Up Return Return");
    desktop.until_seen("the editor is open", |shot| shot.count_in(CODE, SKY) > 50);
    // The last move comes after the drag, and paints nothing.
    desktop.xdotool(&format!("{} mousedown 1 {} mouseup 1 {}", at_cell(1, 16), at_cell(2, 16), at_cell(6, 16)));
    desktop.until_seen("the solver has found a way", solvable);
    desktop.until("it is saved", |_| listing().contains("R* R* .. .. .. .. .. ..").then_some(()));

    // Once it is deleted, only the code can bring it back.
    desktop.xdotool("key ctrl+c mousemove 1110 602 click 1 key Down Return");
    desktop.until("it is deleted", |_| (!listing().contains("R*")).then_some(()));
    desktop.xdotool("key Escape ctrl+v");
    desktop.until("the pasted puzzle is saved", |_| listing().contains("Shared 1").then_some(()));
    desktop.until_seen("it is ready to play, with no word from the solver", |shot| {
        shot.count_in(SHARED_MENU, SELECTED_ROW) > 500 && !solvable(shot)
    });

    desktop.xdotool("key Return");
    desktop.until_seen("the game has begun", |shot| shot.count_in(SHARED_MENU, SELECTED_ROW) < 500);
    desktop.xdotool("key --delay 0 Left key space");
    let saved = || fs::read_to_string(home.path().join("saved/own-my_puzzles.json")).ok();
    assert!(desktop.until("its stars are saved", |_| saved()).contains(":3}"));
}
