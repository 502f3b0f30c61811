//! A game that is left or cut off, and continued in a later launch.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{shows, tap};
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::replay::{Replay, ReplayCursor};
use crate::round::Printing;
use crate::script::{Player, Setup};
use crate::store::{Claims, GameFile, RecordTable, ReplayFolder};

const MODE: &str = "return { extends = 'default', rules = { gravity = 0, ready_delay = 0, max_players = 2 },
    on_lock = function(game) game.score = game.score + 10 if game.score >= 30 then game:lose() end end }";
const COUNTDOWN: u32 = 60;

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("three.lua"), MODE).unwrap();
    home
}

fn launch(home: &Path, launch: Launch) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), launch).unwrap()
}

fn begin(home: &Path, players: Vec<Player>) -> Navigator {
    launch(home, Launch::Play(Setup { players, ..Setup::new("three", 1) }, None))
}

fn wait(navigator: &mut Navigator, frames: u32) {
    for _ in 0..frames {
        navigator.tick();
    }
}

fn drop_capsule(navigator: &mut Navigator) {
    tap(navigator, &["Space"]);
    wait(navigator, 30);
}

/// Chooses Continue, and then Resume.
fn resumed(home: &Path) -> Navigator {
    let mut navigator = launch(home, Launch::Title);
    tap(&mut navigator, &["Enter"]);
    assert!(!navigator.finished(), "there is no game to continue");
    while navigator.moving() {
        navigator.tick();
    }
    tap(&mut navigator, &["Enter"]);
    wait(&mut navigator, COUNTDOWN);
    navigator
}

/// The frames of each recent replay, all of which verify, and the score of each record.
fn kept(home: &Path) -> (Vec<u32>, Vec<i64>) {
    let frames = |path: &std::path::PathBuf| {
        let replay = Replay::read(path).unwrap();
        ReplayCursor::default().run_to(u32::MAX, &replay, &mut replay.start(Printing::On).unwrap()).unwrap();
        replay.summary.frames
    };
    let records = RecordTable::all(home).into_iter().flat_map(|table| table.top(&|warning| panic!("{warning}")));
    let mut frames: Vec<_> = ReplayFolder::recent(home).files().iter().map(frames).collect();
    frames.sort();
    (frames, records.map(|record| record.summary.seats[0].score).collect())
}

/// What a kill would leave of a game that has been saved at least once.
fn killed(home: &Path) -> TempDir {
    let copy = self::home();
    let folder = home.join("unfinished");
    let saves = || fs::read_dir(&folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let save = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        saves().find(|path| path.extension().is_some_and(|ending| ending == "game"))
    });
    fs::create_dir(copy.path().join("unfinished")).unwrap();
    fs::copy(save.expect("nothing was saved"), copy.path().join("unfinished/1.game")).unwrap();
    copy
}

#[test]
fn a_game_that_is_left_twice_is_one_replay_and_one_record() {
    let home = home();
    drop_capsule(&mut begin(home.path(), vec![]));
    assert_eq!(kept(home.path()), (vec![30], vec![10]));
    drop(resumed(home.path()));
    drop_capsule(&mut resumed(home.path()));
    assert_eq!(kept(home.path()), (vec![60], vec![20]));
    drop_capsule(&mut resumed(home.path()));
    assert_eq!(kept(home.path()), (vec![61], vec![30]));
    assert_eq!(GameFile::idle(home.path(), &Claims::default()).len(), 0);
}

#[test]
fn a_kill_loses_at_most_ten_seconds_and_a_newer_game_loses_nothing_of_it() {
    let home = home();
    let mut navigator = begin(home.path(), vec![]);
    drop_capsule(&mut navigator);
    wait(&mut navigator, 700);
    let [continued, passed_over] = [(); 2].map(|()| killed(home.path()));

    drop_capsule(&mut resumed(continued.path()));
    assert_eq!(kept(continued.path()), (vec![630], vec![20]));
    drop_capsule(&mut begin(passed_over.path(), vec![]));
    assert_eq!(kept(passed_over.path()), (vec![30, 600], vec![10, 10]));
    assert_eq!(GameFile::idle(passed_over.path(), &Claims::default()).len(), 1);
}

#[test]
fn a_game_goes_on_under_its_own_rules_when_its_script_has_changed_or_gone() {
    for script in [Some(MODE.replace("+ 10", "+ 7")), None] {
        let home = home();
        drop_capsule(&mut begin(home.path(), vec![]));
        let path = home.path().join("three.lua");
        script.map_or_else(|| fs::remove_file(&path), |script| fs::write(&path, script)).unwrap();
        drop_capsule(&mut resumed(home.path()));
        assert_eq!(kept(home.path()), (vec![60], vec![20]));
    }
}

#[test]
fn a_bot_takes_its_seat_again() {
    let home = home();
    drop_capsule(&mut begin(home.path(), vec![Player::Human, Player::Bot("easy".into())]));
    wait(&mut resumed(home.path()), 2000);
    let seats = Replay::read(&ReplayFolder::recent(home.path()).files()[0]).unwrap().summary.seats;
    assert_eq!((seats[1].bot.as_deref(), seats[1].score), (Some("easy"), 30));
}

#[test]
fn a_hint_after_continuing_leaves_the_record_that_was_fairly_set() {
    let home = home();
    drop_capsule(&mut begin(home.path(), vec![]));
    let mut navigator = resumed(home.path());
    tap(&mut navigator, &["H", "H"]);
    drop_capsule(&mut navigator);
    drop(navigator);
    assert_eq!(kept(home.path()), (vec![60], vec![10]));
}

fn frames_to_continue(home: &Path) -> Option<u32> {
    launch(home, Launch::Title).context().saves.latest().map(|summary| summary.frames)
}

#[test]
fn a_game_with_no_press_can_be_continued_but_makes_no_replay_and_replaces_no_played_game() {
    let home = home();
    for frames in [5, 7] {
        wait(&mut begin(home.path(), vec![]), frames);
        assert_eq!((frames_to_continue(home.path()), kept(home.path())), (Some(frames), (vec![], vec![])));
        assert_eq!(GameFile::idle(home.path(), &Claims::default()).len(), 1);
    }
    drop_capsule(&mut resumed(home.path()));
    wait(&mut begin(home.path(), vec![]), 5);
    assert_eq!((frames_to_continue(home.path()), kept(home.path())), (Some(37), (vec![37], vec![10])));
    assert_eq!(GameFile::idle(home.path(), &Claims::default()).len(), 1);
}

#[test]
fn a_continued_campaign_still_waits_for_its_reader() {
    let home = home();
    let setup = Setup { stage: Some(1), ..Setup::new("campaign", 1) };
    wait(&mut launch(home.path(), Launch::Play(setup, None)), 100);
    let mut navigator = resumed(home.path());
    let line = |navigator: &mut Navigator| navigator.games()[0].0.game(0).display.dialogue.clone().unwrap().text;
    let first = line(&mut navigator);
    wait(&mut navigator, 600);
    assert_eq!(line(&mut navigator), first);
    tap(&mut navigator, &["Enter"]);
    wait(&mut navigator, 2);
    assert_ne!(line(&mut navigator), first);
    drop(navigator);
    assert_eq!(kept(home.path()).0, [702]);
}

#[test]
fn a_game_that_is_left_on_a_levels_card_returns_to_it() {
    let home = home();
    let quick = r#"return { extends = "default", rules = { gravity = 0, ready_delay = 0 },
        spawn = function() return "RR" end,
        setup = function(game) game:super() game.bottle = ".. R* R* .. .. .. .. .." end }"#;
    fs::write(home.path().join("three.lua"), quick).unwrap();
    let mut navigator = begin(home.path(), vec![]);
    drop_capsule(&mut navigator);
    wait(&mut navigator, 400);
    assert!(shows(&navigator, "Next: level 1"));
    drop(navigator);
    let mut navigator = resumed(home.path());
    assert!(shows(&navigator, "Next: level 1"));
    tap(&mut navigator, &["Enter"]);
    assert!(shows(&navigator, "LEVEL 1") && !shows(&navigator, "Next: level 1"));
}
