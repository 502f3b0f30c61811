//! Adds a game to the player's progress, statistics, records and replays. Any step may fail, or be cut off by a kill,
//! so each one can be repeated without adding the game twice.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::files::cannot_write;
use super::unfinished::now_in_milliseconds;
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
        if self.is_archived() { None } else { self.archive(home, attempt, warn) }
    }

    /// Puts the game among the records and replays, in place of its own beginning.
    fn archive(&mut self, home: &Path, attempt: Attempt, warn: &dyn Fn(String)) -> Option<usize> {
        // The clock may have been set back since the game was saved.
        let now = now_in_milliseconds();
        let saved_at = *self.origin.saved_at.insert(self.origin.saved_at.unwrap_or(now).min(now));
        let time = |milliseconds| SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds);
        let Unfinished { origin, replay } = &*self;
        // A replay that is dated in the future may have been renamed.
        let kept_at = origin.kept_at.filter(|&kept_at| kept_at <= now).map(time);
        let beginning = |folder: &ReplayFolder| folder.find(origin.kept_as.as_ref()?, kept_at);
        let was_added = |folder: &ReplayFolder| {
            let is_there =
                attempt == Attempt::Later && folder.find(&replay.summary.hash, Some(time(saved_at))).is_some();
            // That attempt may have stopped before it removed the beginning.
            if is_there && let Some(beginning) = beginning(folder) {
                let _ = fs::remove_file(beginning);
            }
            is_there
        };

        // The record goes first, in case there is room for only one.
        let rank = match Table::of(home, &replay.summary) {
            Some(table) if !was_added(&table.replays()) => {
                table.enter(replay, time(saved_at), beginning(&table.replays()).as_deref(), warn)
            }
            _ => Ok(None),
        };
        let rank = rank.map_err(|error| warn(cannot_write(&home.join("records"), &error)));
        let replays = ReplayFolder::recent(home);
        let mut kept = Ok(());
        if !was_added(&replays) {
            kept = replays.keep(replay, time(saved_at), beginning(&replays).as_deref()).map(drop);
        }
        let kept = kept.map_err(|error| warn(cannot_write(replays.path(), &error)));
        if rank.is_ok() && kept.is_ok() {
            self.origin.kept_as = Some(self.replay.summary.hash.clone());
            self.origin.kept_at = Some(saved_at);
        }
        rank.ok().flatten()
    }
}
