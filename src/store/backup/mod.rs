//! One file that holds the player's whole folder. A restore merges it into a folder, and never makes progress worse.

mod archive;
mod games;
mod scripts;
mod tables;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{cannot_write, folder_of, write_atomically};
use super::json_file::JsonFormat;
use super::lock::FileLock;
use super::stored_file::FileError;
use super::{Claims, Drills, History, Statistics, assisted, choices, drills, history, settings, today};
use crate::mods::Library;
use archive::BackupFiles;
pub use archive::is_backup;

const STATISTICS: &str = "saved/statistics.json";

/// Returns a free name in `folder` that has today's date.
pub fn backup_name(folder: &Path) -> PathBuf {
    let numbers = (1..).map(|number| if number == 1 { String::new() } else { format!("-{number}") });
    let mut paths = numbers.map(|number| folder.join(format!("backup-{}{number}.{}", today(), archive::BACKUP_ENDING)));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Writes a backup of the player's folder to `file`.
pub fn write_backup(home: &Path, file: &Path) -> Result<(), String> {
    let statistics = Statistics::file(home);
    // The backup must not depend on this write: a full disk is one reason to make a backup elsewhere.
    let _ = statistics.name_folder(FileLock::LONG_TIMEOUT, &|_| {});
    archive::write(home, file)
}

/// What a restore has done.
#[derive(Debug, Default, PartialEq)]
pub struct RestoreReport {
    /// How many files were added or changed.
    pub changed: usize,
    /// Messages for the player: second copies that were made, files that were set aside, and parts that could not be
    /// restored.
    pub notes: Vec<String>,
    /// True if some part could not be restored. Another restore of the same file will try it again.
    pub is_incomplete: bool,
}

impl RestoreReport {
    pub fn headline(&self) -> String {
        match self.changed {
            _ if self.is_incomplete => "Only a part of the backup was restored.".into(),
            0 => "You already have everything that is in this backup.".into(),
            1 => "The backup is restored: 1 file was added or brought up to date.".into(),
            files => format!("The backup is restored: {files} files were added or brought up to date."),
        }
    }

    /// Adds the result of restoring one part: the number of files changed, or why it failed. A failure does not stop
    /// the other parts.
    fn add(&mut self, result: Result<usize, String>) {
        match result {
            Ok(files) => self.changed += files,
            Err(why) => {
                self.is_incomplete = true;
                self.add_note(why);
            }
        }
    }

    fn add_note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// Merges a backup into the library's folder. A backup that cannot be read changes nothing.
/// It [pauses](crate::mods::steps) while it plays replays, and can be abandoned there and begun again.
pub async fn restore_backup(file: &Path, library: &Library, claims: &Claims) -> Result<RestoreReport, String> {
    let home = library.require_home()?;
    let mut files = archive::read(file).map_err(|why| format!("cannot read the backup '{}': {why}", file.display()))?;
    let mut report = RestoreReport::default();
    let warnings = RefCell::new(Vec::new());
    let warn = |warning| warnings.borrow_mut().push(warning);

    let statistics = files.remove(STATISTICS);
    let saved = take(&mut files, |path| path.starts_with("saved/") && path.ends_with(".json"));
    let replays = take(&mut files, games::is_replay);
    let unfinished = take(&mut files, games::is_unfinished);
    // The window's size belongs to the screen that it was chosen on.
    files.remove("window.json");
    let mut merge_file = |name: &str, merge: &dyn Fn(&[u8]) -> Result<(), String>| {
        if let Some(bytes) = files.remove(name) {
            report.add(count_change(&home.join(name), || merge(&bytes)));
        }
    };
    merge_file(settings::FILE, &|bytes| settings::merge(home, &encoding_rs::UTF_8.decode(bytes).0, &warn));
    merge_file(choices::FILE, &|bytes| choices::merge(home, parse(choices::FILE, bytes)?, &warn));
    merge_file(assisted::FILE, &|bytes| assisted::merge(home, parse(assisted::FILE, bytes)?, &warn));
    merge_file(history::FILE, &|bytes| History::add(home, parse(history::FILE, bytes)?, FileLock::LONG_TIMEOUT, &warn));
    merge_file(drills::FILE, &|bytes| {
        let Drills { drills } = parse(drills::FILE, bytes)?;
        Drills::add(home, drills.into_values().collect(), FileLock::LONG_TIMEOUT, &warn)
    });
    // The modes come before their tables, since a mode is asked which of two values is the better.
    scripts::restore(files, home, &mut report, &warn);
    for (path, bytes) in &saved {
        let merged = async { tables::merge(library, path, parse(path, bytes)?, &replays, &warn).await };
        report.add(merged.await.map(usize::from));
    }
    // This reads the statistics to learn which games are over, so it comes before they are merged.
    games::restore(&replays, &unfinished, home, claims, &mut report, &warn);
    if let Some(bytes) = statistics {
        let merge = || Statistics::file(home).merge(parse(STATISTICS, &bytes)?, FileLock::LONG_TIMEOUT, &warn);
        report.add(count_change(&home.join(STATISTICS), merge));
    }
    for warning in warnings.take() {
        report.add_note(warning);
    }
    Ok(report)
}

/// For the page, when two tabs have changed a file under `saved/` at once. It merges the other tab's version into this
/// tab's file. `base` is the version from which both started.
#[cfg(any(test, feature = "web"))]
pub fn merge_tab_conflict(home: &Path, path: &str, base: Option<&[u8]>, theirs: &[u8]) -> Result<(), String> {
    if path == STATISTICS {
        let base = base.map(|bytes| parse(path, bytes)).transpose()?.unwrap_or_default();
        return Statistics::file(home).merge_changes(&base, parse(path, theirs)?, FileLock::LONG_TIMEOUT, &|_| {});
    }
    let base = base.map(|bytes| parse(path, bytes)).transpose()?.unwrap_or_default();
    let library = Library::new(Some(home.into()));
    crate::mods::steps::finish(tables::merge_changes(&library, path, &base, parse(path, theirs)?)).map(drop)
}

fn take(files: &mut BackupFiles, wanted: impl Fn(&str) -> bool) -> BackupFiles {
    files.extract_if(.., |path, _| wanted(path)).collect()
}

fn parse<T: JsonFormat>(path: &str, bytes: &[u8]) -> Result<T, String> {
    T::parse(bytes).map_err(|error| unusable(path, error))
}

/// The message for a file in the backup that cannot be restored.
fn unusable(path: &str, error: FileError) -> String {
    match error {
        FileError::Newer => format!("the backup's '{path}' is from a newer Pillbox"),
        FileError::Damaged(why) => format!("the backup's '{path}' is damaged ({why:.100})"),
        FileError::Io(_) => format!("cannot read the backup's '{path}': {error}"),
    }
}

/// Runs `change`, and returns 1 if the file is different afterwards.
fn count_change(path: &Path, change: impl FnOnce() -> Result<(), String>) -> Result<usize, String> {
    let read = || super::read_within(path, archive::SIZE_LIMIT).ok();
    let before = read();
    change()?;
    Ok(usize::from(read() != before))
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = fs::create_dir_all(folder_of(path)).and_then(|()| write_atomically(path, |out| out.write_all(bytes)));
    written.map_err(|error| cannot_write(path, &error))
}
