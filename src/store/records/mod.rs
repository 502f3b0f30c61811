//! High scores. A record is a replay in its table's folder. A file is never changed, and is removed only when ten
//! better ones are there, so neither a kill nor a second copy of the game can lose one.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use super::replay_folder::saved_at;
use super::stored_file::{FileError, StoredFile};
use super::{ReplayFolder, file_word, older_releases};
use crate::engine::{Digest, Status, sort_by_key};
use crate::replay::{PACKED_LIMIT, Replay, SeatSummary, Summary};

pub const RECORDS_PER_TABLE: usize = 10;
pub(super) const FOLDER: &str = "records";

#[derive(Clone)]
pub struct HighScore {
    pub path: PathBuf,
    pub summary: Summary,
}

/// The records of one mode under one set of options.
pub struct RecordTable {
    pub(super) folder: PathBuf,
}

/// The number by which records are sorted: lower is better. `None` for a game that can set no record.
fn sort_key(summary: &Summary) -> Option<i64> {
    let [seat] = &summary.seats[..] else { return None };
    if seat.bot.is_some() || summary.assisted || summary.mode_error.is_some() {
        None
    } else if summary.rank_by_time {
        (seat.status == Status::Won.name()).then_some(summary.frames.into())
    } else {
        (seat.score > 0).then(|| -seat.score)
    }
}

/// What the games of one table share, apart from their options. This is a stored format: it names the table's folder.
pub(super) fn key_without_options(summary: &Summary) -> Vec<serde_json::Value> {
    let Summary { mode, name, own_mode, with, kick, own_kick, rank_by_time, stage, .. } = summary;
    // Two of the user's files may have one name, whereas a shipped mode may be given a better title.
    let kind = [json!(mode), json!(own_mode.then_some(name)), json!(kick), json!(own_kick), json!(rank_by_time)];
    let with = with.iter().map(|it| json!([it.mode, it.own_mode.then_some(&it.name)]));
    kind.into_iter().chain(with).chain(stage.map(|stage| json!(stage))).collect()
}

fn folder_name(summary: &Summary, seat: &SeatSummary) -> String {
    let key: serde_json::Value = key_without_options(summary).into_iter().chain([json!(seat.options)]).collect();
    let mut digest = Digest::default();
    for byte in key.to_string().bytes() {
        digest.byte(byte);
    }
    format!("{}-{:016x}", file_word(&summary.mode), digest.value())
}

impl RecordTable {
    pub(super) fn at(folder: PathBuf) -> RecordTable {
        RecordTable { folder }
    }

    /// Returns the table for games like this one. Only a ranked game of one person has a table.
    pub fn of(home: &Path, summary: &Summary) -> Option<RecordTable> {
        let [seat] = &summary.seats[..] else { return None };
        if seat.bot.is_some() || summary.unranked {
            return None;
        }
        let exact = RecordTable { folder: home.join(FOLDER).join(folder_name(summary, seat)) };
        if exact.folder.is_dir() {
            return Some(exact);
        }
        Some(older_releases::record_table_with_fewer_options(home, summary).unwrap_or(exact))
    }

    /// Returns every table, the one with the latest record first.
    pub fn all(home: &Path) -> Vec<RecordTable> {
        let entries = fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten();
        let mut tables: Vec<_> = entries.map(|entry| RecordTable { folder: entry.path() }).collect();
        sort_by_key(&mut tables, |table| {
            (Reverse(table.replays().files().first().and_then(|path| saved_at(path))), table.folder.clone())
        });
        tables
    }

    pub fn holds(&self, record: &HighScore) -> bool {
        record.path.starts_with(&self.folder)
    }

    pub(super) fn replays(&self) -> ReplayFolder {
        ReplayFolder::at(self.folder.clone())
    }

    /// Returns the records, the best first. Of two that are equal, the earlier comes first.
    pub fn top(&self, warn: &dyn Fn(String)) -> Vec<HighScore> {
        self.ranked(warn).into_iter().take(RECORDS_PER_TABLE).collect()
    }

    fn ranked(&self, warn: &dyn Fn(String)) -> Vec<HighScore> {
        let mut records: Vec<_> = self.replays().files().into_iter().filter_map(|path| read(path, warn)).collect();
        records.retain(|record| sort_key(&record.summary).is_some());
        sort_by_key(&mut records, |record| (sort_key(&record.summary), saved_at(&record.path), record.path.clone()));
        records
    }

    /// Adds a game if it is among the best, and returns its rank, from 1. A game that was continued has only one
    /// record: this one, or that of its `earlier_part` if that is better.
    pub fn enter(
        &self,
        replay: &Replay,
        time: SystemTime,
        earlier_part: Option<&Path>,
        warn: &dyn Fn(String),
    ) -> io::Result<Option<usize>> {
        let Some(new) = sort_key(&replay.summary) else { return Ok(None) };
        let top = self.top(warn);
        let earlier = top.iter().find(|record| Some(&*record.path) == earlier_part);
        let earlier_is_better = earlier.is_some_and(|earlier| sort_key(&earlier.summary) < Some(new));
        let misses_last_place = earlier.is_none()
            && top.get(RECORDS_PER_TABLE - 1).is_some_and(|last| sort_key(&last.summary) <= Some(new));
        if earlier_is_better || misses_last_place {
            return Ok(None);
        }
        let path = self.replays().add(replay, time)?;
        if let Some(earlier) = earlier {
            let _ = fs::remove_file(&earlier.path);
        }
        // `top` has already warned of the files that cannot be read.
        Ok(self.remove_beaten(&|_| {}).iter().position(|record| record.path == path).map(|index| index + 1))
    }

    /// Removes the records below the last place, unless a person has renamed them. Returns those that have a place.
    pub(super) fn remove_beaten(&self, warn: &dyn Fn(String)) -> Vec<HighScore> {
        let mut ranked = self.ranked(warn);
        for beaten in
            ranked.drain(RECORDS_PER_TABLE.min(ranked.len())..).filter(|record| saved_at(&record.path).is_some())
        {
            // Another copy of the game may be removing the same files.
            let _ = fs::remove_file(beaten.path);
        }
        ranked
    }
}

fn read(path: PathBuf, warn: &dyn Fn(String)) -> Option<HighScore> {
    // The summary is at the start of the file. Only if that fails is the whole file read, to learn what is wrong.
    let read_whole = || StoredFile::new(path.clone(), PACKED_LIMIT).load_or_warn(parse_summary, warn);
    let summary = Summary::read(&path).ok().or_else(read_whole)?;
    Some(HighScore { path, summary })
}

fn parse_summary(bytes: &[u8]) -> Result<Summary, FileError> {
    match Replay::decode(bytes) {
        Ok(replay) => Ok(replay.summary.abridged()),
        Err(error) if error.is_damage() => Err(FileError::Damaged("it is not a whole replay".into())),
        Err(_) => Err(FileError::Newer),
    }
}
