//! Restores records, replays and unfinished games. A game that was continued after the backup was made, or before it
//! on another machine, is still one game: the longer recording takes the place of its beginning.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::archive::Files;
use super::{Restored, write_file};
use crate::replay::{Replay, Summary};
use crate::store::files::folder_of;
use crate::store::unfinished::{self, SaveFile};
use crate::store::{Claims, ReplayFolder, Statistics, Table, saved_at};

pub fn is_replay(path: &str) -> bool {
    let depth = path.split('/').count();
    let is_in_place = path.starts_with("replays/") && depth == 2 || path.starts_with("records/") && depth == 3;
    is_in_place && Path::new(path).extension().is_some_and(|ending| ending == Replay::ENDING)
}

pub fn is_unfinished(path: &str) -> bool {
    let path = Path::new(path);
    path.parent() == Some(&unfinished::folder("".as_ref()))
        && path.extension().is_some_and(|it| it == unfinished::ENDING)
}

pub fn restore(replays: &Files, unfinished: &Files, home: &Path, claims: &Claims, restored: &mut Restored) {
    let folders = BTreeSet::from_iter(replays.keys().map(|path| folder_of(Path::new(path))));
    for folder in folders {
        let theirs = replays.iter().filter(|(path, _)| folder_of(Path::new(path)) == folder);
        restored.note(restore_folder(home, &home.join(folder), theirs));
    }
    let has_own = !SaveFile::idle(home, claims).is_empty();
    for (path, bytes) in unfinished {
        restored.note(restore_unfinished(home, SaveFile::at(home.join(path), claims), bytes, has_own));
    }
    remove_continued(home, claims);
}

/// The replays in a folder. Each is read whole only if its summary says that it may be the same game as another.
struct Listing(Vec<(PathBuf, Summary)>);

impl Listing {
    fn of(folder: &ReplayFolder) -> Listing {
        let summarised = |path: PathBuf| Summary::read(&path).ok().map(|summary| (path, summary));
        Listing(folder.files().into_iter().filter_map(summarised).collect())
    }

    fn with_deal_of<'a>(&'a self, game: &'a Replay) -> impl Iterator<Item = (&'a PathBuf, Replay)> {
        let alike = self.0.iter().filter(|(_, it)| it.seed == game.summary.seed && it.mode == game.summary.mode);
        alike.filter_map(|(path, _)| Some((path, Replay::read_regular(path).ok()?)))
    }

    fn has_more_of(&self, game: &Replay) -> bool {
        self.with_deal_of(game).any(|(_, other)| other.continues(game))
    }
}

/// Returns how many of the backup's replays are new in the folder.
fn restore_folder<'a>(
    home: &Path,
    path: &Path,
    theirs: impl Iterator<Item = (&'a String, &'a Vec<u8>)>,
) -> Result<usize, String> {
    let folder = ReplayFolder::at(path.to_owned());
    let is_recent = path == ReplayFolder::recent(home).path();
    let ours = Listing::of(&folder);
    let mut added = Vec::new();
    for (name, bytes) in theirs {
        let place = home.join(name);
        // One that this Pillbox cannot read may be from a newer one, and is restored as it is.
        let dated = Replay::from_reader(&bytes[..]).ok().filter(|_| saved_at(&place).is_some());
        if place.exists() || dated.as_ref().is_some_and(|game| ours.has_more_of(game) || is_renamed(&ours, bytes, game))
        {
            continue;
        }
        write_file(&place, bytes)?;
        added.push(place);
        let Some(game) = dated else { continue };
        for (beginning, _) in
            ours.with_deal_of(&game).filter(|(path, it)| saved_at(path).is_some() && game.continues(it))
        {
            let _ = fs::remove_file(beginning);
        }
    }
    if is_recent {
        folder.remove_oldest();
    } else {
        Table::at(path.to_owned()).remove_beaten(&|_| {});
    }
    Ok(added.iter().filter(|file| file.exists()).count())
}

fn is_renamed(ours: &Listing, bytes: &[u8], game: &Replay) -> bool {
    ours.with_deal_of(game).any(|(path, _)| fs::read(path).is_ok_and(|own| own == bytes))
}

/// `has_own` says that there is an unfinished game here already, which Continue should still offer first.
fn restore_unfinished(home: &Path, mut file: SaveFile, bytes: &[u8], has_own: bool) -> Result<usize, String> {
    let name = file.name();
    let theirs = unfinished::parse(bytes)
        .map_err(|why| format!("the backup's unfinished game '{name}' cannot be read: {why}"))?;
    let theirs = theirs.ok_or_else(|| format!("the backup's unfinished game '{name}' is from a newer Pillbox"))?;
    let frames = theirs.replay.summary.frames;
    if !file.claim() {
        return Ok(0);
    }
    let is_outdated = match file.read(&|_| {}) {
        Some(ours) => ours.replay.summary.frames >= frames,
        // It has been played here, and has ended since.
        None => file.path.exists() || Statistics::file(home).frames_counted(&name) >= Some(frames.into()),
    };
    if is_outdated || Listing::of(&ReplayFolder::recent(home)).has_more_of(&theirs.replay) {
        return Ok(0);
    }
    let is_new = !file.path.exists();
    write_file(&file.path, bytes)?;
    if has_own && is_new {
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1);
        let _ = File::options().write(true).open(&file.path).and_then(|file| file.set_modified(long_ago));
    }
    Ok(1)
}

/// Removes the unfinished games that were played further on another machine.
fn remove_continued(home: &Path, claims: &Claims) {
    let replays = Listing::of(&ReplayFolder::recent(home));
    for mut file in SaveFile::idle(home, claims) {
        if file.claim() && file.read(&|_| {}).is_some_and(|game| game.is_kept() && replays.has_more_of(&game.replay)) {
            file.remove();
        }
    }
}
