//! `settings.toml`, which people and other copies of the game may change at any time.
//!
//! It follows [the store's policy](crate::store). Since people edit it, a fault in one line is not damage: the line is
//! named in a warning, and the rest applies. A save changes only the values that this copy has changed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use toml_edit::Value;

use super::parsed::{ParsedSettings, VERSION};
use super::text::TomlText;
use super::{SettingId, Settings, networking};
use crate::store::files::is_certainly_missing;
use crate::store::lock::FileLock;
use crate::store::stored_file::{FileError, StoredFile};

pub const FILE: &str = "settings.toml";
pub(super) const SIZE_LIMIT: u64 = 256 << 10;
const MAX_FAULTS_NAMED: usize = 10;

/// The tables that a new file has, each with the comment above it.
const TABLES_OF_NEW_FILE: [(&str, &str); 3] = [
    ("handling", "# Times are sixtieths of a second, from 1 to 60, or \"mode\" for each mode's own.\n"),
    ("display", ""),
    ("sound", "# Volumes are from 0 to 10.\n"),
];

/// A new file lists the defaults of those tables, apart from empty text, for a person to edit.
pub(super) fn new_file_text() -> String {
    let defaults = Settings::default();
    let mut text = format!(
        "# Pillbox reads this file when it starts, and keeps your comments when it saves.\nversion = {VERSION}\n"
    );
    for (table, comment) in TABLES_OF_NEW_FILE {
        text += &format!("\n{comment}[{table}]\n");
        for id in SettingId::all() {
            let value = id.to_toml(&defaults);
            if let Some(key) = id.path().strip_prefix(&format!("{table}."))
                && value.as_str() != Some("")
            {
                text += &format!("{key} = {value}\n");
            }
        }
    }
    text
}

fn stored_file(home: &Path) -> StoredFile {
    StoredFile::new(home.join(FILE), SIZE_LIMIT).with_lock_name(".settings.lock")
}

#[derive(Default)]
pub struct SettingsFile {
    /// `None` if the player has no folder.
    home: Option<PathBuf>,
    /// This copy's settings as they were last read or written. Whatever differs from them is this copy's change.
    saved: Settings,
    /// The settings at the last attempt to save. A save that failed is tried again only at the next change.
    tried: Settings,
    /// True once the player has been told that changes cannot be saved.
    has_warned_of_saving: bool,
    warnings: Vec<String>,
}

impl SettingsFile {
    pub fn open(home: Option<&Path>) -> (SettingsFile, Settings) {
        let mut file = SettingsFile { home: home.map(Path::to_owned), ..SettingsFile::default() };
        if let Some(home) = home {
            file.load(home);
        }
        let settings = file.saved.clone();
        (file, settings)
    }

    fn load(&mut self, home: &Path) {
        let file = stored_file(home);
        let earlier = networking::recall(home);
        let mut as_written = Settings::default();
        self.saved = match self.read(&file) {
            Ok(Some(text)) => {
                let parsed = ParsedSettings::of(&text);
                self.report_faults(&parsed);
                // The file itself still holds these values, so a copy that cannot be written loses nothing yet.
                let _ = networking::remember(home, &parsed.stated_or(&earlier));
                as_written = parsed.settings.clone();
                parsed.safe_settings(&earlier)
            }
            // The file was set aside, now or by an earlier run, or it cannot be reached, as behind a broken link.
            Ok(None) if file.path.with_added_extension("damaged").exists() || !is_certainly_missing(&file.path) => {
                Settings::offline()
            }
            Ok(None) => earlier,
            Err(error) => {
                self.warnings.push(file.cannot_read(&error));
                Settings::offline()
            }
        };
        self.tried = self.saved.clone();
        let overridden = differences(&networking::SETTINGS, &self.saved, &as_written);
        if !overridden.is_empty() {
            let values: Vec<_> = overridden.iter().map(|(path, value)| format!("{path} = {value}")).collect();
            self.warnings.push(format!(
                "{FILE} does not clearly allow networking, so it is off or as before: {}. Change that on the Online screen",
                values.join(", ")
            ));
        }
    }

    fn report_faults(&mut self, ParsedSettings { faults, is_newer, .. }: &ParsedSettings) {
        if *is_newer {
            self.has_warned_of_saving = true;
            self.warnings.push(format!("{FILE} is from a newer Pillbox, so changes last only until you quit"));
            return;
        }
        let named = faults.iter().take(MAX_FAULTS_NAMED);
        self.warnings.extend(named.map(|(line, fault)| format!("{FILE}:{line}: {fault}")));
        if faults.len() > MAX_FAULTS_NAMED {
            self.warnings.push(format!("{FILE} has {} faults in all", faults.len()));
        }
    }

    /// Takes the warnings that the player has not been shown yet.
    pub fn warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Returns `None` if the file is missing, or was damaged and is now set aside.
    fn read(&mut self, file: &StoredFile) -> Result<Option<TomlText>, FileError> {
        let warnings = std::cell::RefCell::new(&mut self.warnings);
        let parse = |bytes: &[u8]| TomlText::parse(bytes).map_err(FileError::Damaged);
        file.load(parse, &|warning| warnings.borrow_mut().push(warning))
    }

    /// Writes what has changed, if anything has. Only the first failure gives a warning.
    pub fn save(&mut self, settings: &Settings) {
        if let Err(why) = self.try_save(settings)
            && !self.has_warned_of_saving
        {
            self.has_warned_of_saving = true;
            self.warnings.push(format!("{why}, so changes last only until you quit"));
        }
    }

    pub(super) fn try_save(&mut self, settings: &Settings) -> Result<(), String> {
        if *settings == self.tried {
            return Ok(());
        }
        self.tried = settings.clone();
        let Some(home) = self.home.clone() else { return Ok(()) };
        let file = stored_file(&home);
        self.write(&home, &file, settings).map_err(|error| file.cannot_write(&error))?;
        self.saved = settings.clone();
        Ok(())
    }

    fn write(&mut self, home: &Path, file: &StoredFile, settings: &Settings) -> Result<(), FileError> {
        let _lock = file.lock(FileLock::USUAL_TIMEOUT)?;
        let bytes = match self.read(file)? {
            Some(text) if ParsedSettings::of(&text).is_newer => return Err(FileError::Newer),
            Some(_) if fs::metadata(&file.path)?.permissions().readonly() => Err("it is read-only".into()),
            Some(text) => with_changes(text, &self.saved, settings),
            None => self.new_file(settings),
        };
        let bytes = bytes.map_err(io::Error::other)?;
        file.write(&bytes)?;
        if let Ok(text) = TomlText::parse(&bytes) {
            // As in `load`, the file itself holds these values.
            let _ = networking::remember(home, &ParsedSettings::of(&text).stated_or(&networking::recall(home)));
        }
        Ok(())
    }

    fn new_file(&self, settings: &Settings) -> Result<Vec<u8>, String> {
        // A networking setting is stated if it is not, or was not, at its default. Otherwise `recall` would decide it.
        let mut stated = differences(&networking::SETTINGS, settings, &self.saved);
        stated.extend(differences(&networking::SETTINGS, settings, &Settings::default()));
        let bytes = TomlText::parse(new_file_text().as_bytes())?.with(&stated)?;
        with_changes(TomlText::parse(&bytes)?, &settings.reset(), settings)
    }
}

/// Returns the file with each setting that differs between `before` and `after` set to its value in `after`.
fn with_changes(text: TomlText, before: &Settings, after: &Settings) -> Result<Vec<u8>, String> {
    let (changed, unchanged): (Vec<_>, Vec<_>) = SettingId::all().partition(|id| id.differs(before, after));
    let mut changes = Vec::new();
    if !text.document.iter().any(|(key, _)| key.eq_ignore_ascii_case("version")) {
        changes.push(("version".into(), VERSION.cast_signed().into()));
    }
    changes.extend(differences(&changed, after, before));
    let old_in_file = ParsedSettings::of(&text).settings;
    let text = TomlText::parse(&text.with(&changes)?)?;

    // A control that the file does not name gets its keys from those that it does name, so changing one key can move
    // another. Any that has moved is now named too, with its old keys.
    let new_in_file = ParsedSettings::of(&text).settings;
    text.with(&differences(&unchanged, &old_in_file, &new_in_file))
}

/// Returns the path, and the value in `wanted`, of each of these settings that has another value in `found`.
fn differences(ids: &[SettingId], wanted: &Settings, found: &Settings) -> Vec<(String, Value)> {
    ids.iter().filter(|id| id.differs(wanted, found)).map(|id| (id.path(), id.to_toml(wanted))).collect()
}
