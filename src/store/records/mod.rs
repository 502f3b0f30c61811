//! High scores. A record is a replay in its table's folder: files are only ever added, or removed when ten better
//! ones are there, so neither a kill nor a second copy of the game can lose one.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use super::ReplayFolder;
use super::files::{cannot_write, file_word, set_aside};
use super::replay_folder::saved_at;
use crate::engine::{Digest, Status, sort_by_key};
use crate::replay::{Replay, SeatSummary, Summary};

pub const PLACES: usize = 10;
const FOLDER: &str = "records";

#[derive(Clone)]
pub struct Record {
    pub path: PathBuf,
    pub summary: Summary,
}

/// The records of one mode under one set of options.
pub struct Table {
    folder: PathBuf,
}

/// Lower is better. `None` for a game that can set no record.
fn standing(summary: &Summary) -> Option<i64> {
    let [seat] = &summary.seats[..] else { return None };
    let fair = seat.bot.is_none() && !summary.assisted && summary.mode_error.is_none();
    let timed = (seat.status == Status::Won.name()).then_some(summary.frames.into());
    let scored = (seat.score > 0).then(|| -seat.score);
    if summary.rank_by_time { timed } else { scored }.filter(|_| fair)
}

/// What the games of one table share, apart from their options.
fn kind_of(summary: &Summary) -> Vec<serde_json::Value> {
    let Summary { mode, name, own_mode, with, kick, own_kick, rank_by_time, stage, .. } = summary;
    // Two of the user's files may have one name, whereas a shipped mode may be given a better title.
    let kind = [json!(mode), json!(own_mode.then_some(name)), json!(kick), json!(own_kick), json!(rank_by_time)];
    let with = with.iter().map(|it| json!([it.mode, it.own_mode.then_some(&it.name)]));
    kind.into_iter().chain(with).chain(stage.map(|stage| json!(stage))).collect()
}

fn folder_name(summary: &Summary, seat: &SeatSummary) -> String {
    let key: serde_json::Value = kind_of(summary).into_iter().chain([json!(seat.options)]).collect();
    let mut digest = Digest::default();
    key.to_string().bytes().for_each(|byte| digest.byte(byte));
    format!("{}-{:016x}", file_word(&summary.mode), digest.value())
}

/// Whether a game differs from a record only in options that the mode has gained since, left at their defaults.
fn competes_with(game: &Summary, record: &Summary) -> bool {
    let ([now], [then]) = (&game.seats[..], &record.seats[..]) else { return false };
    kind_of(game) == kind_of(record)
        && then.options.iter().all(|(name, value)| now.options.get(name) == Some(value))
        && now.options.keys().all(|name| then.options.contains_key(name) || now.at_default.contains(name))
}

impl Table {
    pub(super) fn at(folder: PathBuf) -> Table {
        Table { folder }
    }

    /// The table for games like this one, if they have one: that of a person alone.
    pub fn of(home: &Path, summary: &Summary) -> Option<Table> {
        let ([seat @ SeatSummary { bot: None, .. }], false) = (&summary.seats[..], summary.unranked) else {
            return None;
        };
        let exact = Table { folder: home.join(FOLDER).join(folder_name(summary, seat)) };
        Some(if exact.folder.is_dir() {
            exact
        } else {
            Table::begun_with_fewer_options(home, summary).unwrap_or(exact)
        })
    }

    fn begun_with_fewer_options(home: &Path, game: &Summary) -> Option<Table> {
        let (prefix, entries) = (format!("{}-", file_word(&game.mode)), fs::read_dir(home.join(FOLDER)).ok()?);
        let of_mode = entries.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
        let takes_game = |table: &Table| {
            let files = table.replays().files();
            let mut records = files.iter().filter_map(|path| Summary::read_unabridged(path).ok()).peekable();
            records.peek().is_some() && records.all(|record| competes_with(game, &record))
        };
        of_mode.map(|entry| Table { folder: entry.path() }).filter(takes_game).min_by(|a, b| a.folder.cmp(&b.folder))
    }

    /// The one with the latest record first.
    pub fn all(home: &Path) -> Vec<Table> {
        let entries = fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten();
        let mut tables: Vec<_> = entries.map(|entry| Table { folder: entry.path() }).collect();
        sort_by_key(&mut tables, |table| {
            (Reverse(table.replays().files().first().and_then(|path| saved_at(path))), table.folder.clone())
        });
        tables
    }

    pub fn holds(&self, record: &Record) -> bool {
        record.path.starts_with(&self.folder)
    }

    pub(super) fn replays(&self) -> ReplayFolder {
        ReplayFolder::at(self.folder.clone())
    }

    /// The best first. Of equals, the earlier leads.
    pub fn top(&self, warn: &dyn Fn(String)) -> Vec<Record> {
        self.ranked(warn).into_iter().take(PLACES).collect()
    }

    fn ranked(&self, warn: &dyn Fn(String)) -> Vec<Record> {
        let mut records: Vec<_> = self.replays().files().into_iter().filter_map(|path| read(path, warn)).collect();
        records.retain(|record| standing(&record.summary).is_some());
        sort_by_key(&mut records, |record| (standing(&record.summary), saved_at(&record.path), record.path.clone()));
        records
    }

    /// Keeps a game if it is among the best, and gives its rank, from 1. A game that was continued has one record:
    /// this, or that of its `beginning` if that is better.
    pub fn enter(
        &self,
        replay: &Replay,
        time: SystemTime,
        beginning: Option<&Path>,
        warn: &dyn Fn(String),
    ) -> io::Result<Option<usize>> {
        let Some(new) = standing(&replay.summary) else { return Ok(None) };
        let top = self.top(warn);
        let earlier = top.iter().find(|record| Some(&*record.path) == beginning);
        let beginning_leads = earlier.is_some_and(|earlier| standing(&earlier.summary) < Some(new));
        let full = earlier.is_none() && top.get(PLACES - 1).is_some_and(|last| standing(&last.summary) <= Some(new));
        if beginning_leads || full {
            return Ok(None);
        }
        let path = self.replays().add(replay, time)?;
        earlier.iter().for_each(|earlier| drop(fs::remove_file(&earlier.path)));
        Ok(self.remove_beaten(warn).iter().position(|record| record.path == path).map(|index| index + 1))
    }

    /// Returns the records that are left in the table.
    pub(super) fn remove_beaten(&self, warn: &dyn Fn(String)) -> Vec<Record> {
        let mut ranked = self.ranked(warn);
        for beaten in ranked.drain(PLACES.min(ranked.len())..).filter(|record| saved_at(&record.path).is_some()) {
            // Another copy of the game may be removing the same files.
            let _ = fs::remove_file(beaten.path);
        }
        ranked
    }
}

/// A file that is only out of reach, or is from a newer version, stays where it is.
fn read(path: PathBuf, warn: &dyn Fn(String)) -> Option<Record> {
    match Summary::read(&path) {
        Ok(summary) => return Some(Record { path, summary }),
        Err(_) if Replay::is_damaged(&path) => warn(match set_aside(&path) {
            Ok(aside) => format!("A record is damaged, and is set aside as '{}'", aside.display()),
            Err(error) => format!("A record is damaged, and stays where it is: {}", cannot_write(&path, &error)),
        }),
        Err(_) => {}
    }
    None
}
