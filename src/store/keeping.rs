//! Adds a game to the player's progress, statistics, records and replays. Any step may fail, or be cut off by a kill,
//! so each one can be repeated without adding the game twice.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::files::cannot_write;
use super::{GameState, Progress, ReplayFolder, Statistics, Table, Unfinished};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    First,
    /// An earlier attempt may have added the record or the replay already.
    Later,
}

impl Attempt {
    /// The window waits for a lock this long at most. A later attempt does not wait, since there will be another.
    pub fn lock_timeout(self) -> Duration {
        match self {
            Attempt::First => Duration::from_millis(200),
            Attempt::Later => Duration::ZERO,
        }
    }
}

impl Unfinished {
    /// Returns true if the game has nothing left to add.
    pub fn is_kept(&self) -> bool {
        let is_counted = self.origin.count.as_ref().is_none_or(|count| count.total == count.counted);
        let is_untouched = self.origin.state == GameState::Untouched;
        self.origin.progress.as_ref().is_none_or(Progress::is_written)
            && (is_untouched || is_counted && self.is_archived())
    }

    fn is_archived(&self) -> bool {
        self.origin.kept_as.as_ref() == Some(&self.replay.summary.hash)
    }

    /// Adds what it can of the game with this name, and notes that in its origin. Returns its rank if it set a record.
    pub fn keep(&mut self, name: &str, home: &Path, attempt: Attempt, warn: &dyn Fn(String)) -> Option<usize> {
        let timeout = attempt.lock_timeout();
        if let Some(progress) = &mut self.origin.progress {
            progress.write(home, &self.replay, timeout, warn).unwrap_or_else(warn);
        }
        if self.origin.state == GameState::Untouched {
            return None;
        }
        if let Some(count) = self.origin.count.as_mut().filter(|count| count.total != count.counted) {
            match Statistics::file(home).count(name, count, timeout, warn) {
                Ok(()) => count.counted = count.total.clone(),
                Err(why) => warn(why),
            }
        }
        // The rest of the name is the time, which a replay that is shared should not tell.
        self.replay.summary.game = name.rsplit('-').next().map(String::from);
        if self.is_archived() { None } else { self.archive(home, attempt, warn) }
    }

    /// Puts the game among the records and replays, in place of its own beginning.
    fn archive(&mut self, home: &Path, attempt: Attempt, warn: &dyn Fn(String)) -> Option<usize> {
        let beginning = self.origin.kept_as.as_deref();
        // The record goes first, in case there is room for only one.
        let rank = match Table::of(home, &self.replay.summary) {
            Some(table) if !self.was_added(&table.replays(), attempt) => table.enter(&self.replay, beginning, warn),
            _ => Ok(None),
        };
        let rank = rank.map_err(|error| warn(cannot_write(&home.join("records"), &error)));
        let replays = ReplayFolder::recent(home);
        let replay =
            if self.was_added(&replays, attempt) { Ok(()) } else { replays.keep(&self.replay, beginning).map(drop) };
        let replay = replay.map_err(|error| warn(cannot_write(&home.join("replays"), &error)));
        if rank.is_ok() && replay.is_ok() {
            self.origin.kept_as = Some(self.replay.summary.hash.clone());
        }
        rank.ok().flatten()
    }

    /// Returns true if an earlier attempt put the game in a folder. It then removes the game's beginning, which that
    /// attempt may not have reached.
    fn was_added(&self, folder: &ReplayFolder, attempt: Attempt) -> bool {
        let game = &self.replay.summary;
        if attempt == Attempt::First || folder.find(game, &game.hash).is_none() {
            return false;
        }
        if let Some(beginning) = self.origin.kept_as.as_ref().and_then(|hash| folder.find(game, hash)) {
            let _ = fs::remove_file(beginning);
        }
        true
    }
}
