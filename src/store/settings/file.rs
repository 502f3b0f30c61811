//! `settings.toml`, which people and other copies of the game may change at any time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::reading::Reading;
use super::text::Text;
use super::{Field, Settings};
use crate::store::{set_aside, write_whole};

const NAME: &str = "settings.toml";
const SIZE_LIMIT: u64 = 256 << 10;
const MOST_FAULTS_NAMED: usize = 10;
const NEWER: &str = "settings.toml is from a newer Pillbox, so changes last only until you quit";

pub(super) const FRESH: &str = r#"# Pillbox reads this file when it starts, and keeps your comments when it saves.
version = 1

# Sixtieths of a second, from 1 to 60, or "mode" for each mode's own.
[handling]
repeat_delay = "mode"
repeat_rate = "mode"
soft_drop = "mode"

[display]
ghost = true
reduced_motion = false
fullscreen = false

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
        match home.map_or(Ok(None), |home| file.read(&home.join(NAME))) {
            Ok(None) => {}
            Ok(Some(text)) => file.take(Reading::of(&text)),
            Err(why) => file.warnings.push(format!("cannot use {NAME}: {why}")),
        }
        let settings = file.saved.clone();
        (file, settings)
    }

    fn take(&mut self, Reading { settings, faults, newer, .. }: Reading) {
        (self.saved, self.tried, self.warned) = (settings.clone(), settings, newer);
        if newer {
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
        let mut bytes = Vec::new();
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
            _ => File::open(path)?.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?,
        };
        let parsed =
            if bytes.len() as u64 > SIZE_LIMIT { Err("it is over 256 KiB".into()) } else { Text::parse(&bytes) };
        parsed.map(Some).or_else(|why| {
            let aside = set_aside(path).map_err(|_| io::Error::other(why.clone()))?;
            self.warnings.push(format!("{NAME} is damaged ({why}), and is set aside as {}", aside.display()));
            Ok(None)
        })
    }

    /// Writes what has changed, if anything has. Only the first failure is a warning.
    pub fn save(&mut self, settings: &Settings) {
        if *settings == self.tried {
            return;
        }
        self.tried = settings.clone();
        let Some(home) = self.home.clone() else { return };
        match self.write(&home) {
            Ok(()) => self.saved = settings.clone(),
            Err(_) if std::mem::replace(&mut self.warned, true) => {}
            Err(why) => self.warnings.push(format!("cannot save {NAME}, so changes last only until you quit: {why}")),
        }
    }

    fn write(&mut self, home: &Path) -> io::Result<()> {
        fs::create_dir_all(home)?;
        let (path, _turn) = (home.join(NAME), take_turn(home));
        let (text, mut before) = match self.read(&path)? {
            Some(text) if Reading::of(&text).newer => return Err(io::Error::other("it is from a newer Pillbox")),
            Some(_) if fs::metadata(&path)?.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Some(text) => (text, self.saved.clone()),
            None => (Text::parse(FRESH.as_bytes()).map_err(io::Error::other)?, Settings::default()),
        };
        let mut changes = Vec::new();
        if !text.document.iter().any(|(key, _)| key.eq_ignore_ascii_case("version")) {
            changes.push(("version".into(), 1.into()));
        }
        for field in Field::all() {
            let value = field.slot(&mut self.tried).value();
            if value.to_string() != field.slot(&mut before).value().to_string() {
                changes.push((field.path(), value));
            }
        }
        let text = text.with(&changes).map_err(io::Error::other)?;
        write_whole(&path, |out| out.write_all(text.as_bytes()))
    }
}

/// Keeps other copies from saving until it is dropped. One that is stuck is not waited for long.
fn take_turn(home: &Path) -> Option<File> {
    let lock = File::create(home.join(".settings.lock")).ok()?;
    for _ in 0..100 {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            _ => break,
        }
    }
    Some(lock)
}
