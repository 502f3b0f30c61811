//! Other keyboard layouts, keys that come in pairs, and a game that is killed.

use std::fs;

use crate::desktop::Desktop;
use crate::home_with;

const MODE: &str =
    "return { extends = 'default', rules = { gravity = 0, spawn_y = 1, ready_delay = 0, soft_drop = 10 },
    setup = function() end, on_capsule = function() print('ready') end,
    on_turn = function(game, turn) print('turned ' .. turn.spin) end,
    on_lock = function(game) game.score = game.score + 1 print('locked ' .. game.score) end,
    on_frame = function(game) if game.frame == 610 then print('ten seconds') end end }";
const CALM: &str = "display.reduced_motion = true\n";

fn with_layout<'a>(home: &'a tempfile::TempDir, layout: &str, settings: &str) -> Desktop<'a> {
    fs::write(home.path().join("settings.toml"), format!("{CALM}{settings}")).unwrap();
    let mut desktop = Desktop::empty(home.path());
    // The server forgets a layout at the first key that is faked, unless one has been already.
    desktop.xdotool("key Shift_L");
    desktop.run(&format!("setxkbmap {layout}"));
    desktop.open(desktop.game("softbuffer").args(["play", "marked.lua", "--seed", "1"]));
    desktop.until_said("ready");
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn a_german_keyboard_is_told_to_press_y_before_any_key_is_pressed() {
    let [us_home, german_home] = [(); 2].map(|()| home_with(MODE));
    let mut us = with_layout(&us_home, "us", "keys.alone.ccw = 'Y'");
    let mut german = with_layout(&german_home, "de", "");
    german.until("both show the same keys", |german| {
        let [us, german] =
            [&mut us, german].map(|desktop| desktop.until_seen("a game", |shot| shot.count(0) < 400_000));
        (us == german).then_some(())
    });
    german.xdotool("key y");
    german.until_said("turned ccw");
}

#[test]
#[ignore = "needs Xvfb"]
fn on_azerty_the_key_marked_m_mutes_and_no_other() {
    let home = home_with(MODE);
    let mut desktop = with_layout(&home, "fr", "");
    let muted = || fs::read_to_string(home.path().join("settings.toml")).unwrap().contains("muted = true");
    for (keys, turn) in [("key comma x", "turned cw"), ("key ctrl+m w", "turned ccw")] {
        desktop.xdotool(keys);
        desktop.until_said(turn);
        assert!(!muted(), "{keys}");
    }
    desktop.xdotool("key m");
    desktop.until("it is muted", |_| muted().then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn down_is_held_while_either_shift_is_and_the_keypad_can_be_bound() {
    let home = home_with(MODE);
    let mut desktop = with_layout(&home, "us", "keys.alone = { down = 'Shift', cw = ['Num+', 'F9'] }");
    desktop.xdotool("key KP_Add");
    desktop.until_said("turned cw");
    // By their codes, since xdotool takes either name for both.
    desktop.xdotool("keydown 50 keydown 62 keyup 50");
    desktop.until_said("locked 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_killed_game_is_continued_from_the_title() {
    let home = home_with(MODE);
    let mut desktop = with_layout(&home, "us", "");
    desktop.xdotool("key space");
    desktop.until_said("ten seconds");
    let saves = || fs::read_dir(home.path().join("unfinished")).into_iter().flatten().flatten();
    desktop.until("it is saved", |_| saves().find(|file| file.path().extension().is_some_and(|end| end == "game")));
    desktop.signal("KILL");
    desktop.exit_code();

    desktop.open(&mut desktop.game("softbuffer"));
    desktop.xdotool("key Return");
    desktop.until_said("locked 1");
    desktop.until("it goes on from the tenth second", |desktop| {
        desktop.xdotool("key Return");
        desktop.stderr().contains("ten seconds").then_some(())
    });
    desktop.xdotool("key space");
    desktop.until_said("locked 2");
}
