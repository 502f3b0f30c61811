//! A folder of replays: the recent ones, or a table of records.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::files::{file_word, persist_new, write_temporary};
use crate::engine::{FRAMES_PER_SECOND, Status, sort_by_key};
use crate::replay::{Replay, Summary};

const MAX_GAMES: usize = 50;
const PLACES_FOR_FALSE_STARTS: usize = 5;
/// A game that is shorter than this, and that nobody has won, is a false start.
const SHORTEST_GAME: u32 = 10 * FRAMES_PER_SECOND;
/// The characters at the start of a file's name that say when it was saved.
const TIME_LENGTH: usize = 24;

pub struct ReplayFolder {
    folder: PathBuf,
}

impl ReplayFolder {
    /// The player's latest games.
    pub fn recent(home: &Path) -> ReplayFolder {
        ReplayFolder::at(home.join("replays"))
    }

    pub(super) fn at(folder: PathBuf) -> ReplayFolder {
        ReplayFolder { folder }
    }

    pub(super) fn path(&self) -> &Path {
        &self.folder
    }

    /// Adds a replay that was saved at `time`, and removes the oldest ones that are over the limit. If the game was
    /// continued, its `earlier_part` is removed too.
    pub fn add_and_prune(&self, replay: &Replay, time: SystemTime, earlier_part: Option<&Path>) -> io::Result<PathBuf> {
        let path = self.add(replay, time)?;
        if let Some(earlier_part) = earlier_part {
            let _ = fs::remove_file(earlier_part);
        }
        self.correct_future_dates(time);
        self.remove_oldest();
        Ok(path)
    }

    /// Finds a replay by its hash, and by its `time` if that is given: two games may end in the same state.
    pub(super) fn find(&self, hash: &str, time: Option<SystemTime>) -> Option<PathBuf> {
        let mut files = self.dated_files().filter(|file| time.is_none() || saved_at(file) == time);
        files.find(|file| Summary::read(file).is_ok_and(|summary| summary.hash == hash))
    }

    fn dated_files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.files().into_iter().filter(|file| saved_at(file).is_some())
    }

    /// Replays that were saved while the clock was ahead would stay newer than every game to come. They are renamed to
    /// just before `latest`, in the same order.
    fn correct_future_dates(&self, mut latest: SystemTime) {
        let now = SystemTime::now();
        for file in self.dated_files().take_while(|file| saved_at(file) > Some(now)) {
            let Some(rest) = file.file_name().and_then(|name| name.to_str()?.get(TIME_LENGTH..)) else { continue };
            latest -= Duration::from_millis(1);
            let corrected = self.folder.join(time_in_name(latest) + rest);
            if !corrected.exists() {
                let _ = fs::rename(&file, corrected);
            }
        }
    }

    /// False starts never push a real game out. They fill the places that real games leave, and always get a few.
    pub(super) fn remove_oldest(&self) {
        let files = Vec::from_iter(self.dated_files());
        if files.len() <= MAX_GAMES {
            return;
        }
        let (false_starts, games): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| Summary::read(file).is_ok_and(|summary| is_false_start(&summary)));
        let room = MAX_GAMES.saturating_sub(games.len()).max(PLACES_FOR_FALSE_STARTS);
        for old in games.iter().skip(MAX_GAMES).chain(false_starts.iter().skip(room)) {
            // Another copy of the game may be removing the same files.
            let _ = fs::remove_file(old);
        }
    }

    /// Adds a replay under a name without a date, so that it is never removed. One game always gets the same name.
    pub fn add_permanently(&self, replay: &Replay) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join(format!("kept-{}.{}", replay.summary.file_name(), Replay::EXTENSION));
        replay.write(&path)?;
        Ok(path)
    }

    /// Writes a replay under a free name that begins with the time.
    pub(super) fn add(&self, replay: &Replay, now: SystemTime) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let bytes = replay.to_bytes()?;
        let mut file = write_temporary(&self.folder, |out| out.write_all(&bytes))?;
        let time = time_in_name(now);
        let Summary { mode, seed, .. } = &replay.summary;
        for copy in 1.. {
            let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
            let path = self.folder.join(format!("{time}-{}-{seed}{suffix}.{}", file_word(mode), Replay::EXTENSION));
            match persist_new(file, &path) {
                Ok(_) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
                Err(failed) => return Err(failed.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Returns the dated replays, the newest first, and then those that a person has renamed.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = entries
            .filter(|path| path.extension().is_some_and(|ending| ending == Replay::EXTENSION) && path.is_file())
            .collect();
        sort_by_key(&mut files, |path| (std::cmp::Reverse(saved_at(path)), path.clone()));
        files
    }
}

fn is_false_start(game: &Summary) -> bool {
    game.frames < SHORTEST_GAME && game.seats.iter().all(|seat| seat.status != Status::Won.name())
}

fn time_in_name(time: SystemTime) -> String {
    humantime::format_rfc3339_millis(time.max(SystemTime::UNIX_EPOCH)).to_string().replace(':', "-")
}

/// Reads the time from a replay's file name. `None` means that a person has renamed it, so it is never removed.
pub fn saved_at(path: &Path) -> Option<SystemTime> {
    let (date, time) = path.file_name()?.to_str()?.get(..TIME_LENGTH)?.split_once('T')?;
    humantime::parse_rfc3339(&format!("{date}T{}", time.replace('-', ":"))).ok()
}
