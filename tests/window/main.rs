//! The real window. The tests that need Xvfb and the other tools that `.ci/run` installs are run with `--ignored`.
#![cfg(target_os = "linux")]

mod desktop;
mod editor;
mod keys;
mod marked;
mod packs;
mod signals;
mod sizes;
mod sound;
mod tiles;

use std::fs;

use desktop::{Desktop, Screenshot, pillbox};
use marked::{MAGENTA, MODE, RED, holds, home_with};

const BLUE: u32 = 0x3fa9f5;
const CYAN: u32 = 0x00ffff;
const GOLD: u32 = 0xffd23f;
const ERROR_HEADING: u32 = 0xb8254b;

fn play_a_capsule(presenter: &str) {
    let home = home_with(MODE);
    let mut desktop = Desktop::start(home.path(), presenter, &[]);
    // The user's mode is the last in the list.
    desktop.xdotool("key Up Return Return Up Return Return");
    let first = desktop
        .until_seen("the game is drawn at twice its size", |shot| matches!(shot.square(MAGENTA), Some((_, _, 32))));

    // These taps are far shorter than a frame.
    desktop.xdotool("key --delay 0 Down");
    desktop.until_seen("the capsule is in the bottle", |shot| (1..16).any(|y| holds(shot, 4, y, RED)));
    desktop.xdotool("key --delay 0 Left Left");
    desktop.until_seen("it has moved", |shot| (1..16).any(|y| holds(shot, 2, y, RED) && holds(shot, 3, y, BLUE)));
    desktop.xdotool("key z space");
    desktop.until_said("locked 2,16,v");
    desktop.until_seen("it stands on the floor", |shot| holds(shot, 2, 16, RED) && holds(shot, 2, 15, BLUE));

    // This leaves room for scale 1.5, with a border of 30 pixels above.
    let (left, top, _) = first.square(MAGENTA).unwrap();
    let (left, top) = ((left * 3).div_ceil(4), (top * 3).div_ceil(4) + 30);
    // As when a corner is dragged: some of these arrive in the middle of a frame.
    for step in 1..=20 {
        desktop.xdotool(&format!("windowsize WINDOW {} 700", 1280 - step * 7));
    }
    desktop.xdotool("windowsize WINDOW 960 600");
    desktop.until_seen("the picture fills the width", |shot| {
        shot.bounds(MAGENTA).is_some_and(|found| matches!(found, [x, y, 23..=24, 23..=24] if (x, y) == (left, top)))
    });
    desktop.xdotool(&format!("mousemove {} {} click 1", left + 2 * 24, top + 5 * 24 + 22));
    desktop.until_said("clicked 3,6");

    desktop.xdotool("windowsize WINDOW 1 1 windowsize WINDOW 320 180");
    desktop.until_seen("the picture has shrunk", |shot| (36..=64).contains(&shot.count(MAGENTA)));
    desktop.xdotool("key Escape Up Return");
    assert_eq!(desktop.exit_code(), Some(0));
    assert!(!desktop.stderr().contains("GPU"), "{}", desktop.stderr());
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_play_a_capsule_through_pixels() {
    play_a_capsule("pixels");
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_play_a_capsule_through_softbuffer() {
    play_a_capsule("softbuffer");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_goes_on_without_the_gpu_when_a_frame_never_ends_or_is_too_large() {
    for (resize, reason) in [("PANE 500 300", "never ended"), ("WINDOW 17000 720", "width is invalid")] {
        let home = home_with(MODE);
        let mut desktop = Desktop::start(home.path(), "pixels", &["play", "marked.lua"]);
        desktop.until_seen("the game is drawn", |shot| shot.square(MAGENTA).is_some());
        // A pane of another size than pixels expects is out of date however often pixels asks for it.
        let children = desktop.run("xwininfo -children -id WINDOW");
        let pane = children.lines().find_map(|line| line.split_whitespace().next().filter(|id| id.starts_with("0x")));
        desktop.xdotool(&format!("windowsize {}", resize.replace("PANE", pane.unwrap())));
        desktop.until_said(reason);
        desktop.xdotool("windowsize WINDOW 1280 720 key space");
        desktop.until_seen("a capsule has been dropped", |shot| holds(shot, 4, 16, RED));
        assert_eq!(desktop.stderr().matches("without the GPU").count(), 1);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_a_script_breaks_and_fixes_a_running_game() {
    let home = home_with("return {");
    let save = |source: &str| {
        fs::write(home.path().join("draft"), source).unwrap();
        fs::rename(home.path().join("draft"), home.path().join("marked.lua")).unwrap();
    };
    let shows_error = |shot: &Screenshot| shot.count(ERROR_HEADING) > 20_000;
    let mut desktop = Desktop::start(home.path(), "", &["play", "marked.lua"]);
    desktop.until_said("marked.lua:1");
    desktop.until_seen("the error is shown", shows_error);

    save(&MODE.replace("print((\"locked", "error((\"dizzy"));
    desktop.until_seen("the game starts", |shot| shot.square(MAGENTA).is_some());
    desktop.xdotool("key space");
    desktop.until_said("dizzy");
    desktop.until_seen("the hook's error is shown", shows_error);

    save(MODE);
    desktop.until_seen("the game is shown again", |shot| shot.square(MAGENTA).is_some());
    desktop.xdotool("key F6");
    // This takes the focus away, as turning to an editor does. The pause dims the mark.
    desktop.xdotool("windowunmap --sync WINDOW windowmap --sync WINDOW");
    desktop.until_seen("it is paused", |shot| shot.count(MAGENTA) == 0 && shot.count(GOLD) > 0);
    save(&MODE.replace("#ff00ff", "#00ffff"));
    desktop.until_seen("the edit is shown", |shot| shot.square(CYAN).is_some());
}

#[test]
fn with_no_display_one_line_names_the_headless_commands() {
    let home = home_with(MODE);
    for arguments in [&[][..], &["play", "marked.lua"]] {
        let output = pillbox(home.path()).args(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
        assert!(said.contains("no display") && said.contains("pillbox test") && !said.contains(".rs"), "{said}");
    }
}

#[test]
fn a_wrong_request_is_refused_before_the_display_is_looked_for() {
    let home = home_with(MODE);
    let unknown_mode = pillbox(home.path()).args(["play", "nonesuch"]).output().unwrap();
    let unknown_presenter = pillbox(home.path()).env("PILLBOX_PRESENTER", "nonesuch").output().unwrap();
    for output in [unknown_mode, unknown_presenter] {
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("nonesuch"));
    }
}
