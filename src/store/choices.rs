//! What the player last chose in the menus. Nothing here is checked against the scripts, which may have changed since.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::{JsonFile, JsonFormat};
use super::lock::FileLock;

pub(super) const FILE: &str = "choices.json";

/// How one mode was set up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModeChoices {
    /// The modes that are mixed in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    /// Each seat's bot. `None` is a person.
    pub players: Vec<Option<String>>,
    /// Keys and values as `--set` takes them. A key may begin with a seat, as in `2.level`.
    pub options: BTreeMap<String, String>,
    pub kick: Option<String>,
    /// `None` draws a new seed for every game.
    pub seed: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ChoicesJson {
    /// The mode that was set up last.
    mode: String,
    modes: BTreeMap<String, ModeChoices>,
}

impl JsonFormat for ChoicesJson {
    /// Room for tens of thousands of modes.
    const SIZE_LIMIT: u64 = 8 << 20;
    const IS_INDENTED: bool = true;
}

impl ChoicesJson {
    fn set(&mut self, mode: &str, choices: ModeChoices) {
        self.mode = mode.into();
        self.modes.insert(mode.into(), choices);
    }
}

pub struct Choices {
    /// `None` if the player has no folder.
    file: Option<JsonFile<ChoicesJson>>,
    /// What was loaded and what has been chosen since, whether or not it could be saved.
    known: ChoicesJson,
}

impl Choices {
    pub fn load(home: Option<&Path>, warn: &dyn Fn(String)) -> Choices {
        let file = home.map(|home| JsonFile::at(home.join(FILE)));
        let known = file.as_ref().map(|file| file.load_or_default(warn)).unwrap_or_default();
        Choices { file, known }
    }

    pub fn last_mode(&self) -> &str {
        &self.known.mode
    }

    pub fn of(&self, mode: &str) -> ModeChoices {
        self.known.modes.get(mode).cloned().unwrap_or_default()
    }

    pub fn remember(&mut self, mode: &str, choices: ModeChoices, warn: &dyn Fn(String)) {
        if self.last_mode() == mode && self.of(mode) == choices {
            return;
        }
        self.known.set(mode, choices.clone());
        if let Some(file) = &self.file {
            file.edit(FileLock::USUAL_TIMEOUT, warn, |stored| stored.set(mode, choices)).unwrap_or_else(warn);
        }
    }
}

/// Takes from a backup the choices for the modes that have none here.
pub(super) fn merge(home: &Path, backup: ChoicesJson, warn: &dyn Fn(String)) -> Result<(), String> {
    JsonFile::<ChoicesJson>::at(home.join(FILE)).edit(FileLock::LONG_TIMEOUT, warn, |stored| {
        if stored.mode.is_empty() {
            stored.mode = backup.mode;
        }
        for (mode, choices) in backup.modes {
            stored.modes.entry(mode).or_insert(choices);
        }
    })
}
