use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::store::settings::{Control, KeyLayout, Settings, SettingsFile, merge};

const OFF: &str = "version = 1\n[sound]\nmuted = true\n[online]\nrelays = \"none\"\nlocal_network = false\n";

fn home_with(text: impl AsRef<[u8]>) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.toml"), text).unwrap();
    home
}

fn read(home: &Path) -> Settings {
    SettingsFile::open(Some(home)).1
}

/// A relay that is no URL is an error, and contacts nobody.
fn is_off(settings: &Settings) -> bool {
    !settings.local_network && !settings.relays.trim().is_empty() && !settings.relays.contains("://")
}

/// Checks this launch, which saves another setting, and the next one.
#[track_caller]
fn stays_off(home: &Path, damage: &str) {
    let (mut file, settings) = SettingsFile::open(Some(home));
    assert!(is_off(&settings), "{damage}");
    file.save(&Settings { ghost: false, ..settings });
    assert!(is_off(&read(home)), "on the next launch: {damage}");
}

#[test]
fn no_single_typo_turns_networking_on() {
    for at in OFF.find("[online]").unwrap() - 1..OFF.len() {
        let (before, after) = OFF.split_at(at);
        let typos = ["", "x", "\"", " ", "\n"].map(|typed| format!("{before}{typed}{}", &after[1..]));
        for text in typos.into_iter().chain([format!("{before}x{after}")]) {
            stays_off(home_with(&text).path(), &text);
        }
    }
}

#[test]
fn a_faulty_line_that_may_be_about_networking_turns_it_off_and_says_so() {
    for text in [
        "[online]\nrelays =\nlocal_network =",
        "[online]\nrelays = ['none']\nlocal_network = 'never'",
        "[online]\nservers = 'none'\nlan = false",
        "[internet]\nrelay = 'none'",
        "[[online]]\nrelays = 'none'",
        "[sound]\nrelays = 'none'\nlocal_network = false",
        "[online]\nrelays = ''\nlocal_network = true\nrelays = 'none'\nlocal_network = false",
        "[online]\nrelays = 'none'\nlocal_network = false\nRELAYS = ''\nLOCAL_NETWORK = true",
        "version = 2\n[privacy]\noffline = true",
    ] {
        let home = home_with(text);
        let warnings = SettingsFile::open(Some(home.path())).0.warnings();
        assert!(warnings.last().unwrap().contains("off"), "{text}: {warnings:?}");
        stays_off(home.path(), text);
    }
}

#[test]
fn a_file_that_cannot_be_used_turns_networking_off() {
    stays_off(home_with(format!("{OFF}#{}", "x".repeat(256 << 10))).path(), "too large");
    stays_off(home_with([0; 40]).path(), "zeros");
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("settings.toml")).unwrap();
    stays_off(home.path(), "unreadable");
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.toml.damaged"), OFF).unwrap();
    stays_off(home.path(), "set aside, and not replaced");
}

#[test]
fn a_file_in_the_place_of_a_folder_turns_networking_off() {
    let parent = TempDir::new().unwrap();
    let file = parent.path().join("home");
    fs::write(&file, "in the way").unwrap();
    stays_off(&file, "the player's folder is a file");
    stays_off(&file.join("pillbox"), "a folder above it is a file");

    let home = TempDir::new().unwrap();
    fs::write(home.path().join("online"), "in the way").unwrap();
    stays_off(home.path(), "the copy of the networking settings cannot be read");
}

#[test]
#[cfg(unix)]
fn a_broken_link_to_the_players_folder_turns_networking_off() {
    let parent = TempDir::new().unwrap();
    let home = parent.path().join("home");
    std::os::unix::fs::symlink(parent.path().join("unplugged/pillbox"), &home).unwrap();
    stays_off(&home, "a broken link");
}

#[test]
fn a_new_player_has_the_default_networking_and_no_warning() {
    let parent = TempDir::new().unwrap();
    let (mut file, settings) = SettingsFile::open(Some(&parent.path().join("not/made/yet")));
    assert_eq!((settings, file.warnings()), (Settings::default(), Vec::new()));
}

#[test]
fn lines_that_are_lost_keep_their_last_values() {
    let losses = [Some(""), Some(&OFF[..30]), Some("[online]\n#relays = 'none'\n#local_network = false"), None];
    for left in losses {
        let home = home_with(OFF);
        read(home.path());
        let path = home.path().join("settings.toml");
        match left {
            Some(text) => fs::write(path, text).unwrap(),
            None => fs::remove_file(path).unwrap(),
        }
        stays_off(home.path(), &format!("{left:?}"));

        let (mut file, _) = SettingsFile::open(Some(home.path()));
        file.save(&Settings::default());
        assert_eq!(read(home.path()), Settings::default(), "the player can turn it on again");
    }
}

#[test]
fn networking_comes_back_when_the_typo_is_corrected() {
    let home = home_with("[online]\nrelays = 'http://relay.example'\nlocal_netwrok = true");
    let settings = read(home.path());
    assert_eq!((&*settings.relays, settings.local_network), ("http://relay.example", false));
    fs::write(home.path().join("settings.toml"), "[online]\nrelays = ''").unwrap();
    assert_eq!(read(home.path()), Settings::default());
}

#[test]
fn a_backup_fills_in_only_what_is_at_its_default() {
    let home = home_with("# mine\n[sound]\nmusic_volume = 3\n[keys.alone]\nccw = 'P'");
    let backup = "[sound]\nmusic_volume = 9\neffects_volume = 2\n[keys.alone]\ncw = 'P'\nhard_drop = 'H'";
    assert_eq!(merge(home.path(), backup, &|_| {}), Ok(()));
    let (mut file, merged) = SettingsFile::open(Some(home.path()));
    assert_eq!((merged.music_volume, merged.effects_volume, file.warnings()), (3, 2, vec![]));
    let keys = |control| merged.layouts[(KeyLayout::Keys { person: 0, people: 1 }, control)].join("+");
    assert_eq!([Control::TurnLeft, Control::TurnRight, Control::Drop].map(keys), ["P", "X+Up", "H"]);
    assert!(fs::read_to_string(home.path().join("settings.toml")).unwrap().contains("# mine"));
    assert!(merge(home.path(), "[sound", &|_| {}).unwrap_err().contains("damaged (line 1"));
}

#[test]
fn a_backup_never_turns_networking_on() {
    let on = "[online]\nrelays = 'http://relay.example'\nlocal_network = true";
    for (here, backup) in
        [(OFF, on), (OFF, ""), (on, OFF), ("", OFF), ("[online", on), ("", "[onlin]\nrelays = 'none'")]
    {
        let home = home_with(here);
        merge(home.path(), backup, &|_| {}).unwrap();
        assert!(is_off(&read(home.path())), "{here:?} and {backup:?}");
    }
}
