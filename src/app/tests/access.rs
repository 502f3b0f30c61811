//! The settings that make the game easier to see and to play, through the whole app.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::quest::{begin, home, launch, press, replays, resume, resumed, wait};
use super::{picture, tap};
use crate::app::Launch;
use crate::app::input::InputEvent;
use crate::app::navigator::Navigator;
use crate::app::sound::Music;
use crate::app::ui::wording;
use crate::mods::Library;
use crate::mods::steps::finish;
use crate::render::SCREEN;
use crate::replay::Summary;
use crate::script::Setup;
use crate::store::{Claims, RecordTable, restore_backup, write_backup};

fn set_speed(home: &Path, percent: u8) {
    fs::write(home.join("settings.toml"), format!("[handling]\ngame_speed = {percent}")).unwrap();
}

fn frame(navigator: &mut Navigator) -> u32 {
    navigator.games()[0].0.frame()
}

fn best_record(home: &Path) -> Summary {
    RecordTable::all(home)[0].top(&|warning| panic!("{warning}")).remove(0).summary
}

#[test]
fn a_slowed_game_steps_less_often_loses_no_press_and_has_the_same_hash() {
    let mut hashes = Vec::new();
    for percent in [100, 75, 50] {
        let home = home();
        set_speed(home.path(), percent);
        let mut navigator = begin(home.path());
        tap(&mut navigator, &["2", "2", "2", "Space"]);
        wait(&mut navigator, 100);
        assert_eq!(frame(&mut navigator), u32::from(percent));
        while frame(&mut navigator) < 100 {
            navigator.tick();
        }
        drop(navigator);
        let summary = replays(home.path()).remove(0).summary;
        assert_eq!(summary.seats[0].score, 300);
        assert_eq!(summary.lowest_speed.unwrap_or(100), percent);
        hashes.push(summary.hash);
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn a_record_shows_its_lowest_speed_after_continue_and_a_backup() {
    let score_twice = |navigator: &mut Navigator| {
        press(navigator, &["2", "2"]);
        wait(navigator, 10);
    };
    let old = home();
    set_speed(old.path(), 80);
    score_twice(&mut begin(old.path()));
    set_speed(old.path(), 60);
    score_twice(&mut resumed(old.path()));
    set_speed(old.path(), 100);

    let elsewhere = TempDir::new().unwrap();
    let backup = elsewhere.path().join("mine.pillbox");
    write_backup(old.path(), &backup).unwrap();
    let new = TempDir::new().unwrap();
    finish(restore_backup(&backup, &Library::new(Some(new.path().into())), &Claims::default())).unwrap();
    assert_eq!(best_record(new.path()).lowest_speed, Some(60));

    let mut navigator = launch(new.path(), Launch::Title);
    resume(&mut navigator);
    press(&mut navigator, &["2", "2", "2", "4"]);
    assert_eq!(wording::record(&best_record(new.path())), "700 at 60%");
}

#[test]
fn a_palette_recolours_the_cells_of_a_game() {
    let shows_tritanopia_blue = |palette: &str| {
        let home = home();
        fs::write(home.path().join("settings.toml"), format!("[display]\npalette = '{palette}'")).unwrap();
        picture(&mut begin(home.path())).iter().any(|pixel| pixel & 0xff_ffff == 0x36_75f3)
    };
    assert!(shows_tritanopia_blue("tritanopia") && !shows_tritanopia_blue("standard"));
}

#[test]
fn a_game_that_is_played_with_the_mouse_has_an_ordinary_replay() {
    let home = home();
    fs::write(home.path().join("settings.toml"), "[handling]\npoint_to_place = true").unwrap();
    let mut navigator = begin(home.path());
    wait(&mut navigator, 30);
    let (x, y) = (SCREEN.center_x() - 50, SCREEN.center_y());
    navigator.handle(InputEvent::Point(Some((x, y))));
    navigator.handle(InputEvent::Click(x, y));
    wait(&mut navigator, 120);
    // This mode has no gravity, so only the steering can have placed a capsule.
    assert_eq!(navigator.games()[0].0.game(0).capsules(), 2);
    drop(navigator);
    assert_eq!(replays(home.path()).len(), 1);
}

/// Returns a corner of the picture and the music, as a mode that extends the default one starts at a level.
fn scenery(level: u32, fields: &str) -> (Vec<u32>, Music) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("child.lua"), format!("return {{ {fields} }}")).unwrap();
    let setup = Setup { settings: vec![format!("level={level}").parse().unwrap()], ..Setup::new("child", 1) };
    let mut navigator = launch(home.path(), Launch::Play(setup, None));
    let pixels = picture(&mut navigator);
    let left_edge = pixels.chunks(SCREEN.width as usize).skip(60).take(200).map(|row| row[2]);
    (left_edge.collect(), navigator.audio_state(true).music)
}

#[test]
fn places_and_tunes_change_with_the_level_unless_the_mode_has_its_own() {
    let tour = [0, 2, 4].map(|level| scenery(level, "extends = 'default'"));
    assert!(tour[0].0 != tour[1].0 && tour[1].0 != tour[2].0);
    for ((_, music), tune) in tour.iter().zip(["play", "tune_counter", "tune_cellar"]) {
        assert_eq!(*music, Music::Rotation(tune.into()));
    }

    let skinned = "extends = 'default', skin = { background = 'place_counter' }";
    assert!(scenery(4, skinned).0 == tour[1].0);
    let scripted = "extends = 'default', setup = function(game)
        game:skin('background', 'place_counter') game:skin('music', 'title') game:super() end";
    assert!(scenery(4, scripted) == (tour[1].0.clone(), Music::Playing("title".into())));
    let borrowing = "options = { level = 0 }, setup = require('modes.default').setup";
    assert!(scenery(4, borrowing) == tour[0]);
}
