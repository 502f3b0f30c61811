//! Restores records, replays and unfinished games. A game that was continued after the backup was made, or before it
//! on another machine, is still one game: the longer recording replaces the shorter.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::archive::BackupFiles;
use super::{RestoreReport, unusable, write_file};
use crate::replay::{Replay, Summary};
use crate::store::files::folder_of;
use crate::store::unfinished::{self, GameFile};
use crate::store::{Claims, RecordTable, ReplayFolder, Statistics, StoredGame, saved_at};

pub fn is_replay(path: &str) -> bool {
    let depth = path.split('/').count();
    let is_in_place = path.starts_with("replays/") && depth == 2 || path.starts_with("records/") && depth == 3;
    is_in_place && Path::new(path).extension().is_some_and(|ending| ending == Replay::EXTENSION)
}

pub fn is_unfinished(path: &str) -> bool {
    let path = Path::new(path);
    path.parent() == Some(&unfinished::folder("".as_ref()))
        && path.extension().is_some_and(|it| it == unfinished::ENDING)
}

pub fn restore(
    replays: &BackupFiles,
    unfinished: &BackupFiles,
    home: &Path,
    claims: &Claims,
    report: &mut RestoreReport,
    warn: &dyn Fn(String),
) {
    let folders = BTreeSet::from_iter(replays.keys().map(|path| folder_of(Path::new(path))));
    for folder in folders {
        let theirs = replays.iter().filter(|(path, _)| folder_of(Path::new(path)) == folder);
        report.add(restore_folder(home, &home.join(folder), theirs, warn));
    }
    let has_own = !GameFile::idle(home, claims).is_empty();
    for (path, bytes) in unfinished {
        let mut file = GameFile::at(home.join(path), claims);
        let is_new = !file.path.exists();
        let result = unfinished::parse(bytes)
            .map_err(|error| unusable(path, error))
            .and_then(|game| restore_unfinished(home, &mut file, &game, bytes, warn));
        // Continue offers the newest file first, and that should still be the player's own game.
        if has_own && is_new && result == Ok(1) {
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1);
            let _ = File::options().write(true).open(&file.path).and_then(|file| file.set_modified(long_ago));
        }
        report.add(result);
    }
    remove_continued(home, claims, warn);
}

/// The replays in a folder. Each is read whole only if its summary says that it may be the same game as another.
struct ReplayIndex(Vec<(PathBuf, Summary)>);

impl ReplayIndex {
    fn of(folder: &ReplayFolder) -> ReplayIndex {
        let summarised = |path: PathBuf| Summary::read(&path).ok().map(|summary| (path, summary));
        ReplayIndex(folder.files().into_iter().filter_map(summarised).collect())
    }

    /// Reads the replays that have the same mode and seed as `game`.
    fn with_deal_of<'a>(&'a self, game: &'a Replay) -> impl Iterator<Item = (&'a PathBuf, Replay)> {
        let alike = self.0.iter().filter(|(_, it)| it.seed == game.summary.seed && it.mode == game.summary.mode);
        alike.filter_map(|(path, _)| Some((path, Replay::read_regular(path).ok()?)))
    }

    /// Returns true if one of the replays is `game`, played further.
    fn has_continuation_of(&self, game: &Replay) -> bool {
        self.with_deal_of(game).any(|(_, other)| other.continues(game))
    }
}

/// Returns how many of the backup's replays are new in the folder.
fn restore_folder<'a>(
    home: &Path,
    path: &Path,
    theirs: impl Iterator<Item = (&'a String, &'a Vec<u8>)>,
    warn: &dyn Fn(String),
) -> Result<usize, String> {
    let folder = ReplayFolder::at(path.to_owned());
    let is_recent = path == ReplayFolder::recent(home).path();
    let ours = ReplayIndex::of(&folder);
    let mut added = Vec::new();
    for (name, bytes) in theirs {
        let place = home.join(name);
        // A replay that cannot be read may be from a newer Pillbox. It is restored without comparing, and so is one
        // that a person has renamed.
        let dated = if saved_at(&place).is_some() { Replay::decode(&bytes[..]).ok() } else { None };
        if place.exists()
            || dated.as_ref().is_some_and(|game| ours.has_continuation_of(game) || is_renamed(&ours, bytes, game))
        {
            continue;
        }
        write_file(&place, bytes)?;
        added.push(place);
        let Some(game) = dated else { continue };
        for (earlier_part, _) in
            ours.with_deal_of(&game).filter(|(path, it)| saved_at(path).is_some() && game.continues(it))
        {
            let _ = fs::remove_file(earlier_part);
        }
    }
    if is_recent {
        folder.remove_oldest();
    } else {
        RecordTable::at(path.to_owned()).remove_beaten(warn);
    }
    Ok(added.iter().filter(|file| file.exists()).count())
}

fn is_renamed(ours: &ReplayIndex, bytes: &[u8], game: &Replay) -> bool {
    ours.with_deal_of(game).any(|(path, _)| fs::read(path).is_ok_and(|own| own == bytes))
}

/// Returns 1 if it wrote the game, and 0 if this folder already has as much of it. `bytes` are the file of `theirs`.
fn restore_unfinished(
    home: &Path,
    file: &mut GameFile,
    theirs: &StoredGame,
    bytes: &[u8],
    warn: &dyn Fn(String),
) -> Result<usize, String> {
    let name = file.name();
    let frames = theirs.replay.summary.frames;
    if !file.claim() {
        return Ok(0);
    }
    let is_outdated = match file.read(warn) {
        Some(ours) => ours.replay.summary.frames >= frames,
        // A file that is still there could not be read, and must stay. Otherwise the game may have been finished here.
        None => file.path.exists() || Statistics::file(home).frames_counted(&name) >= Some(frames.into()),
    };
    if is_outdated || ReplayIndex::of(&ReplayFolder::recent(home)).has_continuation_of(&theirs.replay) {
        return Ok(0);
    }
    write_file(&file.path, bytes)?;
    Ok(1)
}

/// Removes the unfinished games that were played further on another machine.
fn remove_continued(home: &Path, claims: &Claims, warn: &dyn Fn(String)) {
    let replays = ReplayIndex::of(&ReplayFolder::recent(home));
    for mut file in GameFile::idle(home, claims) {
        if file.claim()
            && file.read(warn).is_some_and(|game| game.is_committed() && replays.has_continuation_of(&game.replay))
        {
            file.remove();
        }
    }
}
