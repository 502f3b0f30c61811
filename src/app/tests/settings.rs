//! Settings and pads, from the press to the game and the file.

use std::fs;

use tempfile::TempDir;

use super::{picture, tap};
use crate::app::Launch;
use crate::app::input::{InputEvent, Key, Keycaps, PadReport, Pads};
use crate::app::navigator::Navigator;
use crate::app::screens::settings_row;
use crate::engine::Handling;
use crate::mods::Library;
use crate::render::Surface;
use crate::render::widgets::key_bar;
use crate::replay::Replay;
use crate::round::Printing;
use crate::script::{Player, Setup};
use crate::store::{Control, KeyLayout, Settings, SettingsFile};

/// From a game to the first row of the settings.
const TO_SETTINGS: [&str; 4] = ["Escape", "Down", "Down", "Enter"];

/// The presses of `down` that go from the first row of the settings to the row with this label.
fn to_row(label: &str, down: &'static str) -> Vec<&'static str> {
    vec![down; settings_row(label)]
}

fn home_with(settings: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    let mode = "return { extends = 'default', rules = { gravity = 0, spawn_y = 2, ready_delay = 0, max_players = 2 } }";
    fs::write(home.path().join("still.lua"), mode).unwrap();
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    home
}

fn open(home: &TempDir, setup: Setup) -> Navigator {
    let launch = Launch::Play(setup, Some(home.path().join("game.replay")));
    Navigator::new(Library::new(Some(home.path().into())), launch).unwrap()
}

fn play(home: &TempDir) -> Navigator {
    open(home, Setup::new("still", 1))
}

fn saved(home: &TempDir) -> Settings {
    SettingsFile::open(Some(home.path())).1
}

/// The hash of a game in which these keys were tapped.
fn outcome(settings: &str, keys: &[&'static str]) -> String {
    outcome_after_pause(settings, &[], keys)
}

/// `in_pause` pauses the game and resumes it.
fn outcome_after_pause(settings: &str, in_pause: &[&'static str], keys: &[&'static str]) -> String {
    let home = home_with(settings);
    let mut navigator = play(&home);
    tap(&mut navigator, in_pause);
    let countdown = if in_pause.is_empty() { 0 } else { 60 };
    for _ in 0..countdown {
        navigator.tick();
    }
    tap(&mut navigator, keys);
    for _ in 0..9 {
        navigator.tick();
    }
    drop(navigator);
    Replay::read(&home.path().join("game.replay")).unwrap().summary.hash
}

#[test]
fn a_key_that_is_bound_during_a_pause_works_at_once_and_a_taken_one_is_swapped() {
    let bind_left_to = |key| [&TO_SETTINGS[..], &to_row("Keys", "Down"), &["Enter", "Down", "Enter", key]].concat();
    let then = |key, keys: &[_]| outcome_after_pause("", &[&bind_left_to(key)[..], &["Escape"; 3]].concat(), keys);
    assert_eq!(then("M", &["M"]), outcome("", &["Left"]));
    assert_eq!(then("M", &["Left"]), outcome("", &[]));
    assert_eq!(then("Space", &["Space", "Left"]), outcome("", &["Left", "Space"]));
    assert_eq!(then("Escape", &["Left"]), outcome("", &["Left"]));
}

#[test]
fn m_mutes_unless_it_is_bound_and_f11_is_remembered() {
    for (settings, muted) in [("", true), ("keys.alone.cw = 'm'", false)] {
        let home = home_with(settings);
        tap(&mut play(&home), &["M", "F11"]);
        assert_eq!((saved(&home).muted, saved(&home).fullscreen), (muted, true));
    }
}

#[test]
fn a_second_key_is_added_beside_the_first_and_removed_again() {
    let to_left = [&TO_SETTINGS[..], &to_row("Keys", "Down"), &["Enter", "Down"]].concat();
    let then = |edits: &[_], keys: &[_]| outcome_after_pause("", &[&to_left[..], edits, &["Escape"; 3]].concat(), keys);
    assert_eq!(then(&["Right", "F3"], &["F3", "Left"]), outcome("", &["Left", "Left"]));
    assert_eq!(then(&["Right", "Num4", "Left"], &["Num4", "Left"]), outcome("", &["Left"]));
    assert_eq!(then(&["Right", "Space"], &["Space"]), outcome("", &["Space"]));
    assert_eq!(then(&["Enter", "Enter"], &["Enter"]), outcome("", &["Left"]));
}

#[test]
fn the_key_marked_m_mutes_on_any_layout_and_ctrl_m_does_not() {
    let mutes = |written: &[(&'static str, char)], keys: &[&'static str]| {
        let home = home_with("");
        let mut caps = Keycaps::default();
        for &(name, character) in written {
            caps.learn(Key(name), character);
        }
        let mut navigator = play(&home);
        navigator.set_keycaps(&caps);
        for &name in keys {
            navigator.handle(InputEvent::Press(Key(name)));
        }
        saved(&home).muted
    };
    let azerty = [(";", 'm'), ("M", ',')];
    assert!(mutes(&azerty, &[";"]) && mutes(&[("M", 'ь')], &["M"]) && mutes(&[], &["Shift", "M"]));
    assert!(!mutes(&azerty, &["M"]) && !mutes(&azerty[1..], &["M"]) && !mutes(&[], &["Ctrl", "M"]));
}

#[test]
fn a_pad_plays_as_the_keys_do() {
    assert_eq!(outcome("", &["2 Left", "2 East", "2 North"]), outcome("", &["Left", "X", "Space"]));
    assert_eq!(outcome_after_pause("pads.1.ccw = 'l1'", &["1 Start", "1 South"], &["1 L1"]), outcome("", &["Z"]));
    assert_ne!(outcome("", &["Z"]), outcome("", &[]));
}

#[test]
fn a_pad_alone_changes_rebinds_and_resets() {
    let home = home_with("");
    let mut navigator = play(&home);
    tap(&mut navigator, &["1 Start", "1 Down", "1 Down", "1 South", "1 Left"]);
    tap(&mut navigator, &to_row("Pads", "1 Down"));
    tap(&mut navigator, &["1 South", "1 Right", "1 Down", "1 South", "1 East", "1 East"]);
    let mut expected = Settings { effects_volume: 7, ..Settings::default() };
    expected.layouts[(KeyLayout::Pad { person: 1 }, Control::Left)] = vec!["East"];
    expected.layouts[(KeyLayout::Pad { person: 1 }, Control::TurnRight)] = vec!["Left"];
    assert_eq!(saved(&home), expected);
    tap(&mut navigator, &vec!["1 Down"; settings_row("Reset to defaults") - settings_row("Pads")]);
    tap(&mut navigator, &["1 South"]);
    assert_eq!(saved(&home), expected);
    tap(&mut navigator, &["1 South"]);
    assert_eq!(saved(&home), Settings::default());
}

#[test]
fn unplugging_a_pad_in_use_pauses() {
    let home = home_with("");
    let mut pads = Pads::default();
    let mut navigator = play(&home);
    for report in [PadReport::Stick(-1.0, 0.0), PadReport::Unplugged] {
        assert!(navigator.moving());
        for event in pads.events(0, report) {
            navigator.handle(event);
        }
    }
    assert!(!navigator.moving());
}

#[test]
fn handling_is_for_people_and_not_for_bots() {
    let home = home_with("handling = { repeat_delay = 4, soft_drop = 1 }");
    let players = vec![Player::Bot("easy".into()), Player::Human];
    let mut navigator = open(&home, Setup { players, ..Setup::new("still", 1) });
    navigator.handle(InputEvent::Press(Key("Down")));
    navigator.tick();
    drop(navigator);
    let round = Replay::read(&home.path().join("game.replay")).unwrap().start(Printing::On).unwrap();
    assert_eq!(saved(&home).handling, Handling { repeat_delay: Some(4), repeat_rate: None, soft_drop: Some(1) });
    assert_eq!([0, 1].map(|seat| round.game(seat).rules.repeat_delay), [10, 4]);
}

#[test]
fn the_ghost_and_reduced_motion_reach_the_picture() {
    let [usual, no_ghost, calm] = ["", "display.ghost = false", "display.reduced_motion = true"].map(|settings| {
        let home = home_with(settings);
        let mut navigator = play(&home);
        [(); 8].map(|()| {
            for _ in 0..11 {
                navigator.tick();
            }
            picture(&mut navigator)
        })
    });
    assert!(usual != no_ghost);
    assert!(usual != calm);
}

#[test]
fn the_ghost_setting_reaches_a_modes_preview() {
    for keys in [&["Up"][..], &["Up", "Enter"]] {
        let [usual, no_ghost] = ["", "display.ghost = false"].map(|settings| {
            let home = home_with(settings);
            let mut navigator = Navigator::new(Library::new(Some(home.path().into())), Launch::Title).unwrap();
            super::open_from_title(&mut navigator, "Modes");
            tap(&mut navigator, keys);
            // Only the preview's lane: the rest names the folder.
            picture(&mut navigator).chunks(640).flat_map(|row| row[420..].to_vec()).collect::<Vec<_>>()
        });
        assert!(usual != no_ghost, "{keys:?}");
    }
}

#[test]
fn menus_name_the_buttons_of_the_device_in_hand() {
    let home = home_with("");
    let mut navigator = play(&home);
    let mut after = |keys: &[_]| {
        tap(&mut navigator, keys);
        picture(&mut navigator).split_off(640 * crate::render::PictureFormat::STANDARD.legend_bar().y as usize)
    };
    let bar = |confirm, back| {
        let mut surface = Surface::new();
        key_bar(&mut surface, &[("↑ ↓", "Select"), (confirm, "Choose"), (back, "Resume")]);
        surface.pixels()[640 * crate::render::PictureFormat::STANDARD.legend_bar().y as usize..].to_vec()
    };
    assert!(after(&["1 Start"]) == bar("South", "East"));
    assert!(after(&["Down"]) == bar("Enter", "Esc"));
}

#[test]
fn a_reset_leaves_networking_off() {
    let home = home_with("[sound]\nmuted = true\n[online]\nrelays = 'none'\nlocal_network = false");
    let mut navigator = play(&home);
    tap(&mut navigator, &["1 Start", "1 Down", "1 Down", "1 South"]);
    tap(&mut navigator, &to_row("Reset to defaults", "1 Down"));
    tap(&mut navigator, &["1 South", "1 South"]);
    assert_eq!(saved(&home), Settings { relays: "none".into(), local_network: false, ..Settings::default() });
}

#[test]
fn hold_and_restart_can_be_bound_but_not_to_a_key_that_steers() {
    let home = home_with("");
    let mut navigator = play(&home);
    tap(&mut navigator, &[&TO_SETTINGS[..], &to_row("Keys", "Down"), &["Enter"]].concat());
    tap(&mut navigator, &["Up", "Up", "Enter", "F2", "Up", "Enter", "Space", "Right", "X", "Enter", "Tab"]);
    let alone = KeyLayout::Keys { person: 0, people: 1 };
    let mut expected = Settings::default();
    expected.layouts[(alone, Control::Hold)] = vec!["Tab"];
    expected.layouts[(alone, Control::Restart)] = vec!["F2"];
    assert_eq!(saved(&home), expected);

    let hash_after = |mode: &str, key| {
        let mut game = open(&home, Setup::new(mode, 1));
        for frame in 0..130 {
            if frame == 120 {
                tap(&mut game, &[key]);
            }
            game.tick();
        }
        let round = game.games().remove(0).0;
        (round.frame(), Replay::of(round).unwrap().summary.hash)
    };
    assert_ne!(hash_after("modern", "Tab"), hash_after("modern", "C"));
    assert_eq!(hash_after("modern", "C"), hash_after("modern", "F4"));
    assert!(hash_after("still", "F2").0 <= 10);

    tap(&mut navigator, &["Left"]);
    expected.layouts[(alone, Control::Hold)].clear();
    assert_eq!(saved(&home), expected);
}
