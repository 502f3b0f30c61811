//! Restores scripts, packs, drafts, clips and any other file of the player's. Nothing that is here is replaced: where
//! the backup has another version, that is added under a name of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::archive::{BackupFiles, read_folder};
use super::{RestoreReport, count_change, write_file};
use crate::mods::Kind;
use crate::store::files::{cannot_write, folder_of, rename};
use crate::store::puzzles::PuzzlePack;

/// Each file or folder directly in these is one item, which is restored whole. So is anything else at the top.
const FOLDERS_OF_ITEMS: [&str; 9] =
    ["modes", "bots", "kicks", "drafts", "gifs", "replays", "records", "saved", "unfinished"];

pub fn restore(files: BackupFiles, home: &Path, report: &mut RestoreReport, warn: &dyn Fn(String)) {
    let mut items: BTreeMap<String, BackupFiles> = BTreeMap::new();
    for (path, bytes) in files {
        let depth = match path.split('/').next() {
            Some("records") => 3,
            Some(top) if FOLDERS_OF_ITEMS.contains(&top) => 2,
            _ => 1,
        };
        let item = Vec::from_iter(path.split('/').take(depth)).join("/");
        let inner = path[item.len()..].to_owned();
        items.entry(item).or_default().insert(inner, bytes);
    }
    let own_puzzles = format!("{}/{}", Kind::Mode.folder(), PuzzlePack::NAME);
    for (item, files) in items {
        if item == own_puzzles && home.join(&item).is_dir() && merge_puzzles(&item, &files, home, report, warn) {
            continue;
        }
        let added = add(&item, &files, home, &mut report.notes);
        report.add(added);
    }
}

/// Returns false if the backup's puzzles cannot be read. Its pack is then added like any other.
fn merge_puzzles(
    item: &str,
    files: &BackupFiles,
    home: &Path,
    report: &mut RestoreReport,
    warn: &dyn Fn(String),
) -> bool {
    let Ok(scratch) = unpack(item, files, home) else { return false };
    let mut theirs = PuzzlePack::in_home(scratch.path());
    let mut ours = PuzzlePack::in_home(home);
    if theirs.read().is_err() || ours.read().is_err() {
        return false;
    }
    let missing = Vec::from_iter(theirs.puzzles().iter().filter(|puzzle| ours.index_of(puzzle).is_none()));
    report.add(count_change(&ours.file(), || {
        for puzzle in missing {
            ours.save(None, puzzle, warn).map_err(|error| error.to_string())?;
        }
        Ok(())
    }));
    true
}

/// Writes the item at its usual path inside a temporary folder. From there one rename puts it in place.
fn unpack(item: &str, files: &BackupFiles, home: &Path) -> Result<TempDir, String> {
    let scratch = fs::create_dir_all(home).and_then(|()| TempDir::with_prefix_in(".restore-", home));
    let scratch = scratch.map_err(|error| cannot_write(home, &error))?;
    for (inner, bytes) in files {
        write_file(&scratch.path().join(format!("{item}{inner}")), bytes)?;
    }
    Ok(scratch)
}

/// Adds an item unless it is here already, and returns how many files that added. The keys of `files` are the parts of
/// their paths that follow `item`.
fn add(item: &str, files: &BackupFiles, home: &Path, notes: &mut Vec<String>) -> Result<usize, String> {
    let is_folder = !files.contains_key("");
    let (stem, ending) = match item.rfind('.').filter(|&dot| !is_folder && !item[dot..].contains('/')) {
        Some(dot) => item.split_at(dot),
        None => (item, ""),
    };
    // A copy that an earlier restore made may come back from the other machine, under any name.
    let neighbours = fs::read_dir(folder_of(&home.join(item))).into_iter().flatten().flatten();
    let folder = item.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
    for name in neighbours.map(|entry| format!("{folder}{}", entry.file_name().to_string_lossy())) {
        if base_name(&name) == base_name(item) && is_taken(&home.join(item)) && has_same_files(home, &name, files)? {
            return Ok(0);
        }
    }
    for copy in 1.. {
        let stem = if copy == 1 { stem.to_owned() } else { format!("{stem}_{copy}") };
        let name = format!("{stem}{ending}");
        let place = home.join(&name);
        if is_taken(&place) {
            continue;
        }
        let scratch = unpack(item, files, home)?;
        let moved = fs::create_dir_all(folder_of(&place)).and_then(|()| rename(&scratch.path().join(item), &place));
        moved.map_err(|error| cannot_write(&place, &error))?;
        if copy > 1 {
            notes.push(format!("Your '{item}' stays as it is. The backup's is different, and is now '{name}'."));
        }
        break;
    }
    Ok(files.len())
}

/// The name without its ending, and without the numbers that restores have added.
fn base_name(item: &str) -> String {
    let mut name = Path::new(item).with_extension("").to_string_lossy().to_lowercase();
    while let Some((stem, _)) = name.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()) {
        name = stem.to_owned();
    }
    name
}

/// Returns true if the item of this name in the player's folder has exactly these files.
fn has_same_files(home: &Path, item: &str, files: &BackupFiles) -> Result<bool, String> {
    let own = read_folder(home, item)?.into_iter().map(|(path, bytes)| (path[item.len()..].to_owned(), bytes));
    Ok(own.collect::<BackupFiles>() == *files)
}

/// A script, a zip and a folder of one name are the same mode, and some systems ignore letter case.
fn is_taken(place: &Path) -> bool {
    let name = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.trim_end_matches(".lua").trim_end_matches(".zip").to_owned()
    };
    let neighbours = fs::read_dir(folder_of(place)).into_iter().flatten().flatten();
    place.symlink_metadata().is_ok() || neighbours.into_iter().any(|entry| name(&entry.path()) == name(place))
}
