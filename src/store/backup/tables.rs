//! Merges a backup's version of a mode's saved table into the one that is here.
//!
//! A key that only one side has is kept. Where both have a key and its values differ, only the mode knows which is
//! the better: it may keep the larger, keep the smaller, or count. So the mode is asked, in two steps:
//!
//! 1. Pillbox takes the latest replay that set one of the two values, and plays it again on the other side's table.
//!    The value that the mode then leaves shows which one it prefers.
//! 2. If that keeps our value, Pillbox calls the mode's `stages` with each value, and takes the one with more stars.
//!
//! If neither step decides, our value stays. "Ours" is the player's folder, and "theirs" is the backup.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::{Map, Value as Json};

use super::archive::BackupFiles;
use crate::engine::{FRAMES_PER_SECOND, sort_by_key};
use crate::mods::steps::pause;
use crate::mods::{Kind, Library};
use crate::replay::{Replay, Summary};
use crate::script::{OptionKind, Saved, Setting, describe_stages};
use crate::store::lock::FileLock;
use crate::store::progress::replay_on;
use crate::store::saved_file::SavedJson;
use crate::store::{RecordTable, ReplayFolder, SavedFile, saved_at, today};

/// The limit for one mode: two hours of play, which take a few seconds to replay.
const MAX_FRAMES_PLAYED: u32 = 2 * 3600 * FRAMES_PER_SECOND;
const MAX_KEYS_ASKED_OF_STAGES: usize = 100;

/// The keys that lead to a value, from the top.
type KeyPath = Vec<String>;

/// `path` is the file's, in the player's folder. `replays` are the backup's. Returns true if the table has changed.
pub async fn merge(
    library: &Library,
    path: &str,
    theirs: SavedJson,
    replays: &BackupFiles,
    warn: &dyn Fn(String),
) -> Result<bool, String> {
    merge_with(library, path, theirs, replays, warn, |ours| ours).await
}

/// As [`merge`], for two versions that both come from `base`. A value that only they have changed is taken without
/// asking.
#[cfg(any(test, feature = "web"))]
pub async fn merge_changes(library: &Library, path: &str, base: &SavedJson, theirs: SavedJson) -> Result<bool, String> {
    let their_table = theirs.saved.clone();
    merge_with(library, path, theirs, &BackupFiles::new(), &|_| {}, |ours| {
        ours.with_unopposed_changes(&base.saved, &their_table)
    })
    .await
}

async fn merge_with(
    library: &Library,
    path: &str,
    theirs: SavedJson,
    replays: &BackupFiles,
    warn: &dyn Fn(String),
    prepare: impl FnOnce(Saved) -> Saved,
) -> Result<bool, String> {
    let home = library.home().unwrap_or(Path::new(""));
    let file = SavedFile::at(home.join(path));
    let changed_at = file.path().metadata().and_then(|file| file.modified()).ok();
    let ours = file.load(warn)?;
    let mut merge = TableMerge::new(prepare(ours.saved.clone()), theirs.saved);
    merge.ask_replays(&file, home, replays, changed_at).await;
    merge.ask_stages(&file, library).await;
    let merged = Saved::try_from(merge.result);
    let merged = merged.map_err(|why| format!("the backup's '{path}' cannot be merged with yours: together, {why}"))?;
    if merged == ours.saved {
        return Ok(false);
    }
    // No lock was held while the mode was asked, so what a game has written meanwhile must stay.
    file.edit(FileLock::LONG_TIMEOUT, warn, |contents| {
        contents.saved = std::mem::take(&mut contents.saved).with_unopposed_changes(&ours.saved, &merged);
        for writer in theirs.history {
            if !contents.history.iter().any(|(name, _)| *name == writer.0) {
                contents.history.push(writer);
            }
        }
    })?;
    Ok(true)
}

struct TableMerge {
    ours: Saved,
    theirs: Saved,
    result: Map<String, Json>,
    /// Where the two differ, and it is not yet known which is the better. `result` has our value there.
    undecided: Vec<KeyPath>,
    /// Where our value has stayed after a replay. A replay cannot always decide, so the stages are asked about these
    /// too.
    kept_by_replay: Vec<KeyPath>,
}

/// A replay of the mode, from either side.
struct ModeReplay<'a> {
    played_at: Option<SystemTime>,
    source: ReplayLocation<'a>,
}

enum ReplayLocation<'a> {
    Ours(PathBuf),
    Theirs(&'a [u8]),
}

/// On which side a game was played and, for one of theirs, whether that was after our table last changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Played {
    Here,
    ThereEarlier,
    ThereLater,
}

fn value_at<'a>(table: &'a Map<String, Json>, path: &[String]) -> Option<&'a Json> {
    path[1..].iter().try_fold(table.get(&path[0])?, |value, key| value.get(key))
}

fn set_value(table: &mut Map<String, Json>, path: &[String], value: Json) {
    let place = table.get_mut(&path[0]).and_then(|top| path[1..].iter().try_fold(top, |value, key| value.get_mut(key)));
    if let Some(place) = place {
        *place = value;
    }
}

/// Adds the keys that `ours` lacks, and lists the paths where both have a value and differ.
fn add_missing(
    ours: &mut Map<String, Json>,
    theirs: &Map<String, Json>,
    path: &[String],
    differing: &mut Vec<KeyPath>,
) {
    for (key, their_value) in theirs {
        let path = [path, std::slice::from_ref(key)].concat();
        match (ours.entry(key).or_insert_with(|| their_value.clone()), their_value) {
            (own, _) if own == their_value => {}
            (Json::Object(own), Json::Object(inner)) => add_missing(own, inner, &path, differing),
            _ => differing.push(path),
        }
    }
}

impl TableMerge {
    fn new(ours: Saved, theirs: Saved) -> TableMerge {
        let mut result = ours.entries().clone();
        let mut undecided = Vec::new();
        add_missing(&mut result, theirs.entries(), &[], &mut undecided);
        TableMerge { ours, theirs, result, undecided, kept_by_replay: Vec::new() }
    }

    fn take_theirs(&mut self, path: &[String]) {
        if let Some(value) = value_at(self.theirs.entries(), path) {
            set_value(&mut self.result, path, value.clone());
        }
    }

    /// `changed_at` is when our table was last written.
    async fn ask_replays(
        &mut self,
        file: &SavedFile,
        home: &Path,
        theirs: &BackupFiles,
        changed_at: Option<SystemTime>,
    ) {
        if self.undecided.is_empty() {
            return;
        }
        let is_of_mode = |summary: &Summary| {
            let request = if summary.own_mode { format!("{}.lua", summary.mode) } else { summary.mode.clone() };
            !summary.practice
                && summary.own_seat.is_none()
                && SavedFile::of_loaded(home, &request, &summary.mode).path() == file.path()
        };
        let folders =
            RecordTable::all(home).into_iter().map(|table| table.replays()).chain([ReplayFolder::recent(home)]);
        let own = folders
            .flat_map(|folder| folder.files())
            .filter(|path| Summary::read(path).is_ok_and(|it| is_of_mode(&it)));
        let mut candidates = Vec::from_iter(
            own.map(|path| ModeReplay { played_at: saved_at(&path), source: ReplayLocation::Ours(path) }),
        );
        let theirs = theirs.iter().filter(|(_, bytes)| Summary::decode(&bytes[..]).is_ok_and(|it| is_of_mode(&it)));
        candidates.extend(theirs.map(|(path, bytes)| ModeReplay {
            played_at: saved_at(path.as_ref()),
            source: ReplayLocation::Theirs(bytes),
        }));
        sort_by_key(&mut candidates, |candidate| Reverse(candidate.played_at));

        let mut frames_left = MAX_FRAMES_PLAYED;
        for ModeReplay { played_at, source } in candidates {
            if self.undecided.is_empty() {
                break;
            }
            let replay = match &source {
                ReplayLocation::Ours(path) => Replay::read_regular(path).ok(),
                ReplayLocation::Theirs(bytes) => Replay::decode(*bytes).ok(),
            };
            if let Some(replay) = replay {
                let played = match source {
                    ReplayLocation::Ours(_) => Played::Here,
                    ReplayLocation::Theirs(_) if played_at > changed_at => Played::ThereLater,
                    ReplayLocation::Theirs(_) => Played::ThereEarlier,
                };
                self.ask_replay(&replay, played, &mut frames_left);
            }
            pause().await;
        }
    }

    /// Decides the keys that this game set to their present value on its side.
    fn ask_replay(&mut self, replay: &Replay, played: Played, frames_left: &mut u32) {
        let is_ours = played == Played::Here;
        let mut play_on = |table: &Saved| {
            *frames_left = frames_left.checked_sub(replay.summary.frames.max(FRAMES_PER_SECOND))?;
            replay_on(table, replay, None).map(|outcome| outcome.table)
        };
        let (own_side, other_side) = if is_ours { (&self.ours, &self.theirs) } else { (&self.theirs, &self.ours) };
        let start = replay.setup().saved;
        let is_final =
            |table: &Saved, path: &KeyPath| value_at(table.entries(), path) == value_at(own_side.entries(), path);
        if self.undecided.iter().all(|path| is_final(&start, path)) {
            return;
        }
        let Some(end) = play_on(&start) else { return };
        let set_here = Vec::from_iter(
            self.undecided.iter().filter(|path| !is_final(&start, path) && is_final(&end, path)).cloned(),
        );
        if set_here.is_empty() {
            return;
        }
        let Some(on_other_side) = play_on(other_side) else { return };

        let mut winners = Vec::new();
        for path in &set_here {
            let [ours, theirs, outcome] =
                [&self.ours, &self.theirs, &on_other_side].map(|table| value_at(table.entries(), path));
            let [our_number, their_number, number] = [ours, theirs, outcome].map(|value| value.and_then(Json::as_f64));
            let theirs_wins = if outcome == ours {
                false
            } else if outcome != theirs {
                // The game counted on from the other side's value. The higher count is the better.
                let began_at = if is_ours { their_number } else { our_number };
                let is_count = began_at.is_some() && number > began_at;
                if is_count { their_number > our_number } else { played == Played::ThereLater }
            } else if played != Played::ThereEarlier {
                true
            } else {
                // Their older game replaced our value. Perhaps the mode overwrites whatever it finds. To test that, the
                // game is played on a value beyond theirs: if that value survives, the mode does compare.
                let beyond = our_number.zip(their_number).map(|(ours, theirs)| 2.0 * theirs - ours);
                let beyond = beyond.map(|it| if it.fract() == 0.0 { Json::from(it as i64) } else { Json::from(it) });
                beyond.is_some_and(|beyond| {
                    let mut table = self.ours.entries().clone();
                    set_value(&mut table, path, beyond);
                    let after = Saved::try_from(table).ok().and_then(|table| play_on(&table));
                    after.is_some_and(|after| value_at(after.entries(), path) != theirs)
                })
            };
            if theirs_wins {
                winners.push(path.clone());
            }
        }
        for path in &winners {
            self.take_theirs(path);
        }
        self.undecided.retain(|path| !set_here.contains(path));
        self.kept_by_replay.extend(set_here.into_iter().filter(|path| !winners.contains(path)));
    }

    /// Takes each of their values that gives the mode's stages more stars, or opens more of them.
    async fn ask_stages(&mut self, file: &SavedFile, library: &Library) {
        self.undecided.append(&mut self.kept_by_replay);
        if self.undecided.is_empty() {
            return;
        }
        let Some(home) = library.home() else { return };
        let modes = library.list(Kind::Mode).into_iter().map(|entry| entry.name);
        let Some(mode) = modes.into_iter().find(|mode| SavedFile::of(home, mode).path() == file.path()) else { return };
        let Some(mut best) = stars_and_stages(library, &mode, &self.result) else { return };
        for path in std::mem::take(&mut self.undecided).into_iter().take(MAX_KEYS_ASKED_OF_STAGES) {
            pause().await;
            let before = self.result.clone();
            self.take_theirs(&path);
            match stars_and_stages(library, &mode, &self.result) {
                Some(with_theirs) if with_theirs > best => best = with_theirs,
                _ => self.result = before,
            }
        }
    }
}

/// Counts the stars that a table gives and the stages that it opens, under each choice that the stage screen offers.
/// `None` for a mode with no stages.
fn stars_and_stages(library: &Library, mode: &str, table: &Map<String, Json>) -> Option<(usize, usize)> {
    let table = Saved::try_from(table.clone()).ok()?;
    let list = |settings: &[Setting]| describe_stages(library, mode, &table, &today(), settings).ok();
    let (info, mut stages) = list(&[]).filter(|(_, stages)| !stages.is_empty())?;
    for option in info.options.iter().filter(|option| option.for_stages) {
        let OptionKind::Choice(values) = &option.kind else { continue };
        for value in values.iter().filter(|value| **value != option.default) {
            stages.extend(list(&[Setting { seat: None, key: option.name.clone(), value: value.clone() }])?.1);
        }
    }
    let stars = stages.iter().filter_map(|stage| stage.stars).map(usize::from).sum();
    Some((stars, stages.iter().filter(|stage| !stage.locked).count()))
}
