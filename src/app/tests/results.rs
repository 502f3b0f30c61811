//! What a game leaves behind for the next: statistics, tallies, the level reached and a result to share.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::tap;
use crate::app::Launch;
use crate::app::navigator::{ClipboardRequest, Navigator};
use crate::mods::Library;
use crate::script::{Player, Setup};
use crate::store::{RecordTable, Statistics};

/// Each drop clears a level of two viruses, and the second wins.
const QUICK: &str = r#"return {
  name = "Quick", extends = "default", options = { levels = 2 }, rules = { gravity = 0, ready_delay = 0, max_players = 2 },
  setup = function(game) game:super() game.bottle = game.seat == 1 and ".. R* R* .. .. .. .. .." or "B* .. .. .. .. .. .. .." end,
  spawn = function() return "RR" end,
  on_lock = function(game) game:share("Done in " .. game.capsules) end,
}"#;

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("quick.lua"), QUICK).unwrap();
    home
}

fn launch(home: &Path, launch: Launch) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), launch).unwrap()
}

fn clear_level(navigator: &mut Navigator) {
    tap(navigator, &["Space"]);
    for _ in 0..90 {
        navigator.tick();
    }
}

fn statistics(home: &Path) -> Statistics {
    Statistics::file(home).read(&|warning| panic!("{warning}"))
}

#[test]
fn a_game_that_is_left_and_continued_is_counted_once() {
    let home = home();
    clear_level(&mut launch(home.path(), Launch::Play(Setup::new("quick", 1), None)));
    let counts = |it: Statistics| (it.games, it.won, it.viruses, it.modes["Quick"]);
    assert_eq!(counts(statistics(home.path())), (1, 0, 2, 1));
    let mut navigator = launch(home.path(), Launch::Title);
    tap(&mut navigator, &["Enter"]);
    while navigator.moving() {
        navigator.tick();
    }
    // The first press resumes, and the second leaves the cleared level's card.
    tap(&mut navigator, &["Enter", "Enter"]);
    for _ in 0..60 {
        navigator.tick();
    }
    clear_level(&mut navigator);
    assert_eq!(counts(statistics(home.path())), (1, 1, 4, 1));
    let record = RecordTable::all(home.path()).remove(0).top(&|_| {}).remove(0);
    assert_eq!(record.summary.level.as_deref(), Some("1"));
    tap(&mut navigator, &["Down", "Down", "Enter"]);
    assert_eq!(navigator.take_clipboard_request(), Some(ClipboardRequest::Copy("Done in 2".into())));
}

#[test]
fn a_named_player_has_a_tally_against_each_opponent() {
    let home = home();
    fs::write(home.path().join("settings.toml"), "[names]\n1 = \"Ada\"").unwrap();
    for opponent in ["easy", "human", "easy"] {
        let players = vec![Player::Human, String::from(opponent).into()];
        let mut navigator = launch(home.path(), Launch::Play(Setup { players, ..Setup::new("quick", 1) }, None));
        for _ in 0..2 {
            clear_level(&mut navigator);
        }
    }
    let rivalries = statistics(home.path()).rivalries;
    let tallies = Vec::from_iter(rivalries.iter().map(|it| (&*it.player, &*it.opponent, it.won, it.lost)));
    assert_eq!(tallies, [("Ada", "Easy", 2, 0), ("Player 2", "Ada", 0, 1), ("Ada", "Player 2", 1, 0)]);
}

#[test]
fn the_title_points_to_the_lessons_until_the_third_game() {
    let home = home();
    let points_to_lessons = || super::shows(&launch(home.path(), Launch::Title), "Start here");
    for seed in 1..=3 {
        assert!(points_to_lessons(), "before game {seed}");
        let mut navigator = launch(home.path(), Launch::Play(Setup::new("quick", seed), None));
        clear_level(&mut navigator);
        tap(&mut navigator, &["Enter"]);
        for _ in 0..60 {
            navigator.tick();
        }
        clear_level(&mut navigator);
    }
    assert!(!points_to_lessons());
}

#[test]
fn a_chosen_tune_takes_the_place_of_the_usual_one() {
    let home = home();
    fs::write(home.path().join("settings.toml"), "[sound]\ntune = \"title\"").unwrap();
    let sounds = launch(home.path(), Launch::Play(Setup::new("quick", 1), None)).audio_state(true).sounds;
    assert!(std::sync::Arc::ptr_eq(sounds.get("play").unwrap(), sounds.get("title").unwrap()));
}
