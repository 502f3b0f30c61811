//! Commits a game: adds it to the player's progress, statistics, rating, records and replays.
//!
//! These are separate files, so the process may be killed, or the disk may fill, between any two steps. Each step can
//! therefore be repeated without adding the game twice, and the game's metadata notes the steps that are done.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::files::cannot_write;
use super::unfinished::now_in_milliseconds;
use super::{History, Progress, RatedMatch, RecordTable, ReplayFolder, Statistics, StoredGame, records};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommitAttempt {
    First,
    /// An earlier attempt may have added the record or the replay already.
    Later,
}

impl CommitAttempt {
    /// The window is frozen while it waits for a lock. A later attempt does not wait, since there will be another.
    pub fn lock_timeout(self) -> Duration {
        match self {
            CommitAttempt::First => Duration::from_millis(200),
            CommitAttempt::Later => Duration::ZERO,
        }
    }
}

fn time_of(milliseconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds)
}

impl StoredGame {
    /// Returns true if the game has nothing left to commit.
    pub fn is_committed(&self) -> bool {
        let is_counted = self.metadata.count.as_ref().is_none_or(|count| count.total == count.counted);
        self.metadata.progress.as_ref().is_none_or(Progress::is_written)
            && (!self.metadata.state.was_played() || is_counted && self.is_archived())
    }

    fn is_archived(&self) -> bool {
        self.metadata.kept_as.as_ref() == Some(&self.replay.summary.hash)
    }

    /// Commits as much of the game as it can. `name` is that of the game's file. Returns its rank if it set a record.
    pub fn commit(&mut self, name: &str, home: &Path, attempt: CommitAttempt, warn: &dyn Fn(String)) -> Option<usize> {
        let timeout = attempt.lock_timeout();
        if let Some(progress) = &mut self.metadata.progress {
            progress.write(home, &self.replay, timeout, warn).unwrap_or_else(warn);
        }
        if !self.metadata.state.was_played() {
            return None;
        }
        if let Some(count) = &mut self.metadata.count
            && count.total != count.counted
        {
            match Statistics::file(home).count(name, count, timeout, warn) {
                Ok(()) => count.counted = count.total.clone(),
                Err(why) => warn(why),
            }
        }
        if self.is_archived() { None } else { self.archive(home, attempt, warn) }
    }

    /// Adds the game to the records and the recent replays. If the game was continued, it replaces its earlier part.
    fn archive(&mut self, home: &Path, attempt: CommitAttempt, warn: &dyn Fn(String)) -> Option<usize> {
        // The clock may have been set back since the game was saved.
        let now = now_in_milliseconds();
        let saved_at = self.metadata.saved_at.unwrap_or(now).min(now);
        self.metadata.saved_at = Some(saved_at);
        let time = time_of(saved_at);
        let needs_adding = |folder: &ReplayFolder| attempt == CommitAttempt::First || !self.finish_adding(folder, time);
        let mut is_complete = true;
        let mut rank = None;

        let summary = &self.replay.summary;
        if let Some(rated) = RatedMatch::of(summary, saved_at / 1000) {
            let matches = [(RatedMatch::key(summary), rated)].into();
            if let Err(why) =
                History::add(home, History { matches, ..History::default() }, attempt.lock_timeout(), warn)
            {
                warn(why);
                is_complete = false;
            }
        }
        // The record goes before the replay, in case the disk has room for only one file.
        if let Some(table) = RecordTable::of(home, &self.replay.summary)
            && needs_adding(&table.replays())
        {
            match table.enter(&self.replay, time, self.earlier_part(&table.replays()).as_deref(), warn) {
                Ok(place) => rank = place,
                Err(error) => {
                    warn(cannot_write(&home.join(records::FOLDER), &error));
                    is_complete = false;
                }
            }
        }
        let recent = ReplayFolder::recent(home);
        if needs_adding(&recent)
            && let Err(error) = recent.add_and_prune(&self.replay, time, self.earlier_part(&recent).as_deref())
        {
            warn(cannot_write(recent.path(), &error));
            is_complete = false;
        }
        if is_complete {
            self.metadata.kept_as = Some(self.replay.summary.hash.clone());
            self.metadata.kept_at = Some(saved_at);
        }
        rank
    }

    /// Finds the replay that was added when this game was last left.
    fn earlier_part(&self, folder: &ReplayFolder) -> Option<PathBuf> {
        // A replay with a date in the future may have been renamed, so it is found by its hash alone.
        let kept_at = self.metadata.kept_at.filter(|&kept_at| kept_at <= now_in_milliseconds());
        folder.find(self.metadata.kept_as.as_ref()?, kept_at.map(time_of))
    }

    /// Returns true if an earlier attempt added the replay to this folder. That attempt may have stopped before it
    /// removed the game's earlier part, so this removes it.
    fn finish_adding(&self, folder: &ReplayFolder, time: SystemTime) -> bool {
        let was_added = folder.find(&self.replay.summary.hash, Some(time)).is_some();
        if was_added && let Some(earlier_part) = self.earlier_part(folder) {
            let _ = fs::remove_file(earlier_part);
        }
        was_added
    }
}
