//! The name that a mode is installed under, and that its saved data and records are stored under.

use std::fs;
use std::path::{Path, PathBuf};

use super::location::{has_ending, is_plain_name};
use super::pack::folded;
use super::{Kind, Library, Location, Pack, short_name};
use crate::engine::Digest;

/// The folder, in the user's own, for what has been removed or replaced.
pub const REMOVED_FOLDER: &str = "removed";
const LONGEST_ID: usize = 60;

/// Returns the reason that a text cannot name an installed pack on every system, if there is one.
pub fn id_problem(id: &str) -> Option<String> {
    let is_file_name = is_plain_name(id)
        && !id.contains(['/', '<', '>', '"', '|', '?', '*'])
        && !id.ends_with('.')
        && id.trim() == id
        && !is_device_name(id);
    if !is_file_name || id.chars().count() > LONGEST_ID {
        Some(format!("it must be a name of 1 to {LONGEST_ID} characters that a file can have on any system"))
    } else if short_name(id) != id || id.ends_with(".d") {
        Some("it cannot end in .zip, .lua or .d".into())
    } else {
        None
    }
}

/// Whether Windows takes a file of this name for a device.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let numbered = stem.strip_suffix(|last: char| last.is_numeric());
    ["con", "prn", "aux", "nul"].contains(&&*stem) || matches!(numbered, Some("com" | "lpt"))
}

/// The name of a `.lua` or `.zip` file, without a doubled extension or the ` (1)` that a browser adds to a second download.
fn tidy_name(path: &Path) -> String {
    let mut name = short_name(&path.to_string_lossy());
    loop {
        let shorter = short_name(without_copy_number(&name));
        if shorter == name || shorter.is_empty() {
            return name;
        }
        name = shorter;
    }
}

fn without_copy_number(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    numbered.filter(|(stem, number)| is_number(number) && !stem.is_empty()).map_or(name, |(stem, _)| stem.trim_end())
}

/// What a script or pack is called if it declares no `id`: a zip's top folder, or else its own file's name.
pub fn default_id(path: &Path) -> String {
    let top_folder = Pack::at(path).and_then(|pack| pack.top_folder()).map(|top| tidy_name(Path::new(&top)));
    top_folder.filter(|top| id_problem(top).is_none()).unwrap_or_else(|| tidy_name(path))
}

/// Whether Windows or macOS would take two names for one.
pub fn is_same_name(first: &str, second: &str) -> bool {
    folded(first) == folded(second)
}

/// Turns any text into a part of a file name that is valid on every system.
pub fn file_word(text: &str) -> String {
    text.chars().take(40).map(|character| if character.is_alphanumeric() { character } else { '_' }).collect()
}

/// Where the saved data of the mode of this name is, in the player's folder.
pub fn saved_data_path(home: &Path, name: &str, is_shipped: bool) -> PathBuf {
    let mut word = file_word(name);
    // Other letters may be lost in a file's name, and some systems ignore their case.
    if word != name || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_') {
        let mut digest = Digest::default();
        for byte in name.bytes() {
            digest.byte(byte);
        }
        word += &format!("-{:016x}", digest.value());
    }
    let whose = if is_shipped { "shipped" } else { "own" };
    home.join("saved").join(format!("{whose}-{word}.json"))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

impl Library {
    /// Whether a mode of the user's has saved data or records under this name.
    pub fn has_progress(&self, name: &str) -> bool {
        let Some(home) = self.home() else { return false };
        let prefix = format!("{}-", file_word(name));
        let is_table = |table: PathBuf| table.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&prefix));
        // The tables of a shipped mode begin with its name too.
        let has_records = || Kind::Mode.shipped(name).is_none() && entries(&home.join("records")).any(is_table);
        saved_data_path(home, name, false).exists() || has_records()
    }

    fn is_installed(&self, path: &Path) -> bool {
        let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        folder.is_some() && self.folders(Kind::Mode).iter().any(|own| own.canonicalize().ok() == folder)
    }

    /// The name that a mode's progress is stored under. `declared` gives its `id`, and is called only if that matters.
    pub fn progress_name(&self, location: &Location, declared: impl FnOnce() -> Option<String>) -> String {
        match location {
            Location::Shipped(path) => short_name(path),
            Location::File(path) if self.is_installed(path) => short_name(&path.to_string_lossy()),
            Location::File(path) => declared().unwrap_or_else(|| short_name(&path.to_string_lossy())),
            Location::Packed(pack, _) => match pack.path() {
                Some(path) if !self.is_installed(path) => self.name_for_new(path, declared()),
                _ => pack.name(),
            },
        }
    }

    /// The name for a mode that is not installed: its id, unless its progress is already under the name of a file.
    pub fn name_for_new(&self, path: &Path, declared: Option<String>) -> String {
        if declared.is_none() {
            let file = short_name(&path.to_string_lossy());
            if let Some(used) = [&*file, without_copy_number(&file)].into_iter().find(|name| self.has_progress(name)) {
                return used.into();
            }
        }
        let id = declared.unwrap_or_else(|| default_id(path));
        if self.has_progress(&id) {
            return id;
        }
        let removed = self.home().map(|home| home.join(REMOVED_FOLDER));
        let folders = self.folders(Kind::Mode).into_iter().chain(removed);
        let zips = folders.flat_map(|folder| entries(&folder)).filter(|zip| has_ending(zip, "zip"));
        let name_of = |zip: &PathBuf| short_name(&zip.to_string_lossy());
        let earlier = zips.filter(|zip| self.has_progress(&name_of(zip)) && is_same_name(&default_id(zip), &id));
        earlier.map(|zip| name_of(&zip)).max().unwrap_or(id)
    }
}
