//! One file that holds the player's whole folder. A restore merges it into a folder, and never makes progress worse.

mod archive;
mod games;
mod scripts;
mod tables;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{cannot_write, folder_of, write_whole};
use super::json_file::{Contents, Unreadable};
use super::{AssistedDeals, Choices, Claims, Statistics, merge_settings, today};
use crate::mods::Library;
use archive::Files;
pub use archive::is_backup;

const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
const STATISTICS: &str = "saved/statistics.json";

/// A name in `folder` that has today's date, and that no file has.
pub fn backup_name(folder: &Path) -> PathBuf {
    let numbers = (1..).map(|number| if number == 1 { String::new() } else { format!("-{number}") });
    let mut paths = numbers.map(|number| folder.join(format!("backup-{}{number}.{}", today(), archive::BACKUP_ENDING)));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Writes a backup of the player's folder to `file`.
pub fn write_backup(home: &Path, file: &Path) -> Result<(), String> {
    let statistics = Statistics::file(home);
    // The backup must not depend on this write: a full disk is one reason to make a backup elsewhere.
    let _ = statistics.name_folder(LOCK_TIMEOUT, &|_| {});
    archive::write(home, file)
}

/// What a restore has done.
#[derive(Debug, Default, PartialEq)]
pub struct Restored {
    /// How many files were added or changed.
    pub changed: usize,
    /// What the player should know: second copies that were made, and parts that could not be restored.
    pub notes: Vec<String>,
    /// Some part could not be restored. Another restore of the same file will try it again.
    pub is_incomplete: bool,
}

impl Restored {
    pub fn headline(&self) -> String {
        match self.changed {
            _ if self.is_incomplete => "Only a part of the backup was restored.".into(),
            0 => "You already have everything that is in this backup.".into(),
            1 => "The backup is restored: 1 file was added or brought up to date.".into(),
            files => format!("The backup is restored: {files} files were added or brought up to date."),
        }
    }

    /// Notes the result of one part, so that the others are still restored if it fails.
    fn note(&mut self, changed: Result<usize, String>) {
        match changed {
            Ok(files) => self.changed += files,
            Err(why) => {
                self.is_incomplete = true;
                if !self.notes.contains(&why) {
                    self.notes.push(why);
                }
            }
        }
    }
}

/// Merges a backup into the library's folder. A backup that cannot be read changes nothing.
/// It [pauses](crate::mods::steps) while it plays replays, and can be abandoned there and begun again.
pub async fn restore_backup(file: &Path, library: &Library, claims: &Claims) -> Result<Restored, String> {
    let home = library.home().ok_or("you have no folder of your own: set PILLBOX_HOME")?;
    let mut files = archive::read(file).map_err(|why| format!("cannot read the backup '{}': {why}", file.display()))?;
    let mut restored = Restored::default();

    let statistics = files.remove(STATISTICS);
    let saved = take(&mut files, |path| path.starts_with("saved/") && path.ends_with(".json"));
    let replays = take(&mut files, games::is_replay);
    let unfinished = take(&mut files, games::is_unfinished);
    // The window's size belongs to the screen that it was chosen on.
    files.remove("window.json");
    for name in ["settings.toml", "choices.json", "assisted.json"] {
        let Some(bytes) = files.remove(name) else { continue };
        restored.note(changing(&home.join(name), || match name {
            "settings.toml" => merge_settings(home, &encoding_rs::UTF_8.decode(&bytes).0),
            "choices.json" => Choices::merge(home, &bytes),
            _ => AssistedDeals::in_folder(Some(home)).merge(&bytes),
        }));
    }
    // The modes come before their tables, since a mode is asked which of two values is the better.
    scripts::restore(files, home, &mut restored);
    for (path, bytes) in &saved {
        let merged = async { tables::merge(library, path, parse(path, bytes)?, &replays).await };
        restored.note(merged.await.map(usize::from));
    }
    // This reads the statistics to learn which games are over, so it comes before they are merged.
    games::restore(&replays, &unfinished, home, claims, &mut restored);
    if let Some(bytes) = statistics {
        let merge = || Statistics::file(home).merge(parse(STATISTICS, &bytes)?, LOCK_TIMEOUT, &|_| {});
        restored.note(changing(&home.join(STATISTICS), merge));
    }
    Ok(restored)
}

/// For the page, when two tabs have changed a file under `saved/` at once. It merges the other tab's version into this
/// tab's file. `base` is the version from which both started.
#[cfg(any(test, feature = "web"))]
pub fn merge_tab_conflict(home: &Path, path: &str, base: Option<&[u8]>, theirs: &[u8]) -> Result<(), String> {
    if path == STATISTICS {
        let base = base.map(|bytes| parse(path, bytes)).transpose()?.unwrap_or_default();
        return Statistics::file(home).merge_changes(&base, parse(path, theirs)?, LOCK_TIMEOUT, &|_| {});
    }
    let base = base.map(|bytes| parse(path, bytes)).transpose()?.unwrap_or_default();
    let library = Library::new(Some(home.into()));
    crate::mods::steps::finish(tables::merge_changes(&library, path, &base, parse(path, theirs)?)).map(drop)
}

fn take(files: &mut Files, wanted: impl Fn(&str) -> bool) -> Files {
    files.extract_if(.., |path, _| wanted(path)).collect()
}

fn parse<T, H>(path: &str, bytes: &[u8]) -> Result<Contents<T, H>, String>
where
    T: serde::de::DeserializeOwned,
    H: serde::de::DeserializeOwned + Default,
{
    Contents::parse(bytes).map_err(|why| match why {
        Unreadable::Newer => format!("the backup's '{path}' is from a newer Pillbox"),
        Unreadable::Damaged(why) => format!("the backup's '{path}' is damaged: {:.100}", why.to_string()),
    })
}

/// Runs `change`, and returns 1 if the file is different afterwards.
fn changing(path: &Path, change: impl FnOnce() -> Result<(), String>) -> Result<usize, String> {
    let read = || super::read_within(path, archive::SIZE_LIMIT).ok();
    let before = read();
    change()?;
    Ok(usize::from(read() != before))
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = fs::create_dir_all(folder_of(path)).and_then(|()| write_whole(path, |out| out.write_all(bytes)));
    written.map_err(|error| cannot_write(path, &error))
}
