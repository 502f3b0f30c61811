//! What was last chosen in the menus. Nothing here is checked against the scripts: they may have changed since.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{cannot_write, read_within, set_aside, write_whole};

const FILE: &str = "choices.json";
const VERSION: u64 = 1;
/// Room for tens of thousands of modes.
pub(super) const SIZE_LIMIT: u64 = 8 << 20;

/// How one mode was set up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Chosen {
    /// The modes that are mixed in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    /// Each seat's bot. `None` is a person.
    pub players: Vec<Option<String>>,
    /// As `--set` takes them, with a seat before the name or not.
    pub options: BTreeMap<String, String>,
    pub kick: Option<String>,
    /// `None` is a new one for every game.
    pub seed: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Contents {
    version: u64,
    mode: String,
    modes: BTreeMap<String, Chosen>,
}

/// All that is known of a later release's file.
#[derive(Deserialize)]
struct Head {
    version: u64,
}

pub struct Choices {
    path: Option<PathBuf>,
    /// What this run knows, whether or not it could be saved.
    known: Contents,
}

impl Choices {
    pub fn load(home: Option<&Path>, warn: &dyn Fn(String)) -> Choices {
        let path = home.map(|home| home.join(FILE));
        let known = path.as_ref().and_then(|path| read(path, warn).ok()?).unwrap_or_default();
        Choices { path, known }
    }

    pub fn last_mode(&self) -> &str {
        &self.known.mode
    }

    pub fn of(&self, mode: &str) -> Chosen {
        self.known.modes.get(mode).cloned().unwrap_or_default()
    }

    /// Takes from a backup's file the choices for modes that have none here.
    pub(super) fn merge(home: &Path, backup: &[u8]) -> Result<(), String> {
        let Some(theirs) = serde_json::from_slice::<Contents>(backup).ok().filter(|it| it.version <= VERSION) else {
            return Err("the backup's 'choices.json' is damaged, or from a newer Pillbox".into());
        };
        let path = home.join(FILE);
        let add = |ours: &mut Contents| {
            ours.version = VERSION;
            if ours.mode.is_empty() {
                ours.mode = theirs.mode;
            }
            for (mode, chosen) in theirs.modes {
                ours.modes.entry(mode).or_insert(chosen);
            }
        };
        save(&path, add, &|_| {}).map_err(|error| cannot_write(&path, &error))
    }

    pub fn remember(&mut self, mode: &str, chosen: Chosen, warn: &dyn Fn(String)) {
        if self.last_mode() == mode && self.of(mode) == chosen {
            return;
        }
        self.known.set(mode, chosen.clone());
        let Some(path) = &self.path else { return };
        if let Err(error) = save(path, |contents| contents.set(mode, chosen), warn) {
            warn(cannot_write(path, &error));
        }
    }
}

impl Contents {
    fn set(&mut self, mode: &str, chosen: Chosen) {
        (self.version, self.mode) = (VERSION, mode.into());
        self.modes.insert(mode.into(), chosen);
    }
}

/// Reads first, to keep what another copy of the game has chosen for other modes.
fn save(path: &Path, change: impl FnOnce(&mut Contents), warn: &dyn Fn(String)) -> io::Result<()> {
    let Some(mut contents) = read(path, warn)? else { return Ok(()) };
    change(&mut contents);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_whole(path, |out| writeln!(out, "{}", serde_json::to_string_pretty(&contents)?))
}

/// `None` if the file is a newer version's.
fn read(path: &Path, warn: &dyn Fn(String)) -> io::Result<Option<Contents>> {
    let bytes = match read_within(path, SIZE_LIMIT) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(Contents::default())),
        // It is set aside below, like any other that cannot be understood.
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Vec::new(),
        bytes => bytes?,
    };
    if serde_json::from_slice(&bytes).is_ok_and(|head: Head| head.version > VERSION) {
        return Ok(None);
    }
    let contents = serde_json::from_slice(&bytes).ok();
    if contents.is_none() {
        warn(format!("Your last choices are damaged, and are set aside as '{}'", set_aside(path)?.display()));
    }
    Ok(Some(contents.unwrap_or_default()))
}
