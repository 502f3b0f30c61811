//! `settings.toml`, which people and other copies of the game may change at any time.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use toml_edit::Value;

use super::parsed::Reading;
use super::text::Text;
use super::{Field, Settings, networking};
use crate::store::files::{cannot_write, read_within, set_aside, write_whole};
use crate::store::lock::FileLock;

const NAME: &str = "settings.toml";
pub(super) const SIZE_LIMIT: u64 = 256 << 10;
const MOST_FAULTS_NAMED: usize = 10;
const NEWER: &str = "settings.toml is from a newer Pillbox, so changes last only until you quit";

pub(super) const FRESH: &str = r#"# Pillbox reads this file when it starts, and keeps your comments when it saves.
version = 1

# Times are sixtieths of a second, from 1 to 60, or "mode" for each mode's own.
[handling]
repeat_delay = "mode"
repeat_rate = "mode"
soft_drop = "mode"
early_taps = true

[display]
ghost = true
reduced_motion = false
fullscreen = false
whole_multiples = false

# Volumes are from 0 to 10.
[sound]
effects_volume = 8
music_volume = 6
muted = false
"#;

#[derive(Default)]
pub struct SettingsFile {
    /// `None` if there is no user's folder.
    home: Option<PathBuf>,
    /// This copy's settings as they were last read or written. What differs from them is its own change.
    saved: Settings,
    /// As at the last attempt to save, so that a failure is tried again only at the next change.
    tried: Settings,
    warned: bool,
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
        let path = home.join(NAME);
        let earlier = networking::recall(home);
        let mut as_written = Settings::default();
        self.saved = match self.read(&path) {
            Ok(Some(text)) => {
                let reading = Reading::of(&text);
                self.report_faults(&reading);
                // The file itself still holds these values, so a copy that cannot be written loses nothing yet.
                let _ = networking::remember(home, &reading.stated_over(&earlier));
                as_written = reading.settings.clone();
                reading.settings_or(&earlier)
            }
            // The file was set aside, now or by an earlier run, or it is a link to a file that has gone.
            Ok(None) if path.with_added_extension("damaged").exists() || path.is_symlink() => Settings::offline(),
            Ok(None) => earlier,
            Err(why) => {
                self.warnings.push(format!("cannot use {NAME}: {why}"));
                Settings::offline()
            }
        };
        self.tried = self.saved.clone();
        let kept = differences(&networking::FIELDS, &mut self.saved, &mut as_written);
        if !kept.is_empty() {
            let values: Vec<_> = kept.iter().map(|(path, value)| format!("{path} = {value}")).collect();
            self.warnings.push(format!(
                "{NAME} does not clearly allow networking, so it is off or as before: {}. Change that on the Online screen",
                values.join(", ")
            ));
        }
    }

    fn report_faults(&mut self, Reading { faults, newer, .. }: &Reading) {
        self.warned = *newer;
        if *newer {
            return self.warnings.push(NEWER.into());
        }
        let named = faults.iter().take(MOST_FAULTS_NAMED);
        self.warnings.extend(named.map(|(line, fault)| format!("{NAME}:{line}: {fault}")));
        if faults.len() > MOST_FAULTS_NAMED {
            self.warnings.push(format!("{NAME} has {} faults in all", faults.len()));
        }
    }

    /// What the player has yet to be told.
    pub fn warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// `None` if there is no file, or no longer one because it was damaged.
    fn read(&mut self, path: &Path) -> io::Result<Option<Text>> {
        let parsed = match read_within(path, SIZE_LIMIT) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(error.to_string()),
            bytes => Text::parse(&bytes?),
        };
        parsed.map(Some).or_else(|why| {
            let aside = set_aside(path).map_err(|_| io::Error::other(why.clone()))?;
            self.warnings.push(format!("{NAME} is damaged ({why}), and is set aside as {}", aside.display()));
            Ok(None)
        })
    }

    /// Writes what has changed, if anything has. Only the first failure is a warning.
    pub fn save(&mut self, settings: &Settings) {
        if let Err(why) = self.try_save(settings)
            && !std::mem::replace(&mut self.warned, true)
        {
            self.warnings.push(format!("{why}, so changes last only until you quit"));
        }
    }

    pub(super) fn try_save(&mut self, settings: &Settings) -> Result<(), String> {
        if *settings == self.tried {
            return Ok(());
        }
        self.tried = settings.clone();
        let Some(home) = self.home.clone() else { return Ok(()) };
        self.write(&home).map_err(|error| cannot_write(&home.join(NAME), &error))?;
        self.saved = settings.clone();
        Ok(())
    }

    fn write(&mut self, home: &Path) -> io::Result<()> {
        fs::create_dir_all(home)?;
        let path = home.join(NAME);
        // This keeps other copies from saving meanwhile. One that is stuck is not waited for long.
        let _turn = FileLock::acquire(&home.join(".settings.lock"), Duration::from_millis(500));
        let (text, mut before) = match self.read(&path)? {
            Some(text) if Reading::of(&text).newer => return Err(io::Error::other("it is from a newer Pillbox")),
            Some(_) if fs::metadata(&path)?.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Some(text) => (text, self.saved.clone()),
            None => {
                // A new file states each networking setting that is not, or was not, at its default.
                let mut defaults = Settings::default();
                let mut stated = differences(&networking::FIELDS, &mut self.tried, &mut self.saved);
                stated.extend(differences(&networking::FIELDS, &mut self.tried, &mut defaults));
                let fresh = Text::parse(FRESH.as_bytes()).and_then(|fresh| Text::parse(&fresh.with(&stated)?));
                (fresh.map_err(io::Error::other)?, self.tried.reset())
            }
        };
        let mut changes = Vec::new();
        if !text.document.iter().any(|(key, _)| key.eq_ignore_ascii_case("version")) {
            changes.push(("version".into(), 1.into()));
        }
        let fields: Vec<_> = Field::all().collect();
        changes.extend(differences(&fields, &mut self.tried, &mut before));
        let mut read = Reading::of(&text).settings;
        let text = text.with(&changes).map_err(io::Error::other)?;

        // Keys that the file does not name depend on those that it does, and must not move with them.
        let text = Text::parse(&text).map_err(io::Error::other)?;
        let unchanged: Vec<_> =
            fields.into_iter().filter(|field| changes.iter().all(|(path, _)| *path != field.path())).collect();
        let changes = differences(&unchanged, &mut read, &mut Reading::of(&text).settings);
        let text = text.with(&changes).map_err(io::Error::other)?;
        write_whole(&path, |out| out.write_all(&text))?;
        if let Ok(text) = Text::parse(&text) {
            // As in `load`, the file itself holds these values.
            let _ = networking::remember(home, &Reading::of(&text).stated_over(&networking::recall(home)));
        }
        Ok(())
    }
}

/// The paths and values of those of `fields` in which `wanted` is not as `found`.
fn differences(fields: &[Field], wanted: &mut Settings, found: &mut Settings) -> Vec<(String, Value)> {
    let difference = |field: &Field| {
        let value = field.slot(wanted).value();
        (value.to_string() != field.slot(found).value().to_string()).then(|| (field.path(), value))
    };
    fields.iter().filter_map(difference).collect()
}
