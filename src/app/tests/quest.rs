//! A player's folder with `quest.lua` in it, and the ways to play that mode.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tempfile::TempDir;

use super::tap;
use crate::app::Launch;
use crate::app::navigator::Navigator;
use crate::mods::Library;
use crate::replay::{Replay, ReplayCursor};
use crate::round::Printing;
use crate::script::Setup;
use crate::store::{RecordTable, ReplayFolder, SavedFile, Statistics};

pub const QUEST: &str = include_str!("quest.lua");
/// Frames from Resume to play.
pub const COUNTDOWN: u32 = 60;

pub fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("quest.lua"), QUEST).unwrap();
    home
}

pub fn launch(home: &Path, launch: Launch) -> Navigator {
    Navigator::new(Library::new(Some(home.into())), launch).unwrap()
}

pub fn begin(home: &Path) -> Navigator {
    launch(home, Launch::Play(Setup::new("quest", 1), None))
}

pub fn wait(navigator: &mut Navigator, frames: u32) {
    for _ in 0..frames {
        navigator.tick();
    }
}

/// Long enough for the screens to look at the disk, and for a failed write to be tried again.
pub fn poll(navigator: &mut Navigator) {
    for _ in 0..100 {
        navigator.poll();
    }
}

/// Each key takes two frames.
pub fn press(navigator: &mut Navigator, keys: &[&'static str]) {
    for key in keys {
        tap(navigator, &[key]);
        wait(navigator, 2);
    }
}

/// Wins on the frame after `frames`, with the stars of a key.
pub fn win(home: &Path, frames: u32, key: &'static str) {
    let mut navigator = begin(home);
    wait(&mut navigator, frames);
    press(&mut navigator, &[key]);
}

/// Chooses Continue on the title, and then Resume.
pub fn resume(navigator: &mut Navigator) {
    assert!(navigator.context().saves.latest().is_some(), "there is no game to continue");
    tap(navigator, &["Enter"]);
    while navigator.moving() {
        navigator.tick();
    }
    assert!(!navigator.games()[0].0.over(), "the title was not on Continue");
    tap(navigator, &["Enter"]);
    wait(navigator, COUNTDOWN);
}

pub fn resumed(home: &Path) -> Navigator {
    let mut navigator = launch(home, Launch::Title);
    resume(&mut navigator);
    navigator
}

pub fn saved(home: &Path, mode: &str) -> Json {
    serde_json::to_value(SavedFile::of(home, mode).read(&|warning| panic!("{warning}"))).unwrap()
}

pub fn statistics(home: &Path) -> Statistics {
    Statistics::file(home).read(&|warning| panic!("{warning}"))
}

pub fn verify(replay: &Replay) {
    ReplayCursor::default().run_to(u32::MAX, replay, &mut replay.start(Printing::Muted).unwrap()).unwrap();
}

/// The recent ones, the latest first. All of them verify.
pub fn replays(home: &Path) -> Vec<Replay> {
    let replays = Vec::from_iter(ReplayFolder::recent(home).files().iter().map(|path| Replay::read(path).unwrap()));
    for replay in &replays {
        verify(replay);
    }
    replays
}

pub fn record_scores(home: &Path) -> Vec<i64> {
    let records = RecordTable::all(home).into_iter().flat_map(|table| table.top(&|warning| panic!("{warning}")));
    records.map(|record| record.summary.seats[0].score).collect()
}

/// Every file under a folder, by its path from there.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(files_in(&entry.path()).into_iter().map(|inner| name.join(inner)));
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

/// Stops a copy of the game without letting it write anything more.
pub fn kill(mut navigator: Navigator, home: &Path) {
    // This waits for a save that is being written.
    navigator.games();
    crate::store::tests::disk::set_room(home, Some(0));
    drop(navigator);
    crate::store::tests::disk::set_room(home, None);
}
