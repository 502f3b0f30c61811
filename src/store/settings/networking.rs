//! Keeps damage to the settings from turning networking on. The defaults of these two settings contact other machines,
//! so they apply only to a player who has never chosen anything else.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use toml_edit::Item;

use super::parsed::Reading;
use super::text::Text;
use super::{Field, Settings};
use crate::store::files::{read_within, write_whole};

pub const FIELDS: [Field; 2] = [Field::Relays, Field::LocalNetwork];
const COPY_SIZE_LIMIT: u64 = 64 << 10;

impl Settings {
    pub const NO_RELAYS: &str = "none";

    /// The defaults, but for the networking settings, which stay as they are.
    pub fn reset(&self) -> Settings {
        Settings { relays: self.relays.clone(), local_network: self.local_network, ..Settings::default() }
    }

    pub fn has_relays(&self) -> bool {
        !self.relays.trim().eq_ignore_ascii_case(Settings::NO_RELAYS)
    }

    /// The defaults, with networking off.
    pub(super) fn offline() -> Settings {
        Settings { relays: Settings::NO_RELAYS.into(), local_network: false, ..Settings::default() }
    }
}

/// Whether a word could be a mistyped name of a networking setting, or of their table.
pub fn resembles(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_near = |name: &str| strsim::damerau_levenshtein(&word, name) <= name.len() / 3;
    ["online", "relays", "local_network"].into_iter().any(is_near)
        || ["online", "relay", "local", "network"].into_iter().any(|part| word.contains(part))
}

/// Whether an entry that could not be read may have been meant for the networking settings.
pub fn may_concern(key: &str, item: &Item) -> bool {
    let mut entries = item.as_table_like().into_iter().flat_map(|table| table.iter());
    resembles(key) || entries.any(|(key, item)| may_concern(key, item))
}

fn copy_path(home: &Path) -> PathBuf {
    home.join("online").join("settings.toml")
}

/// The networking settings that the player's file last stated. They apply if its lines, or the whole file, are lost.
pub fn recall(home: &Path) -> Settings {
    let path = copy_path(home);
    if fs::symlink_metadata(&path).is_err() {
        return Settings::default();
    }
    let text = read_within(&path, COPY_SIZE_LIMIT).ok().and_then(|bytes| Text::parse(&bytes).ok());
    match text {
        Some(text) => Reading::of(&text).settings_or(&Settings::offline()),
        None => Settings::offline(),
    }
}

/// Keeps a copy of the networking settings for [`recall`]. Writes nothing if they have not changed.
pub fn remember(home: &Path, settings: &Settings) -> io::Result<()> {
    if recall(home).reset() == settings.reset() {
        return Ok(());
    }
    let relays = toml_edit::Value::from(settings.relays.as_str());
    let text = format!("version = 1\n\n[online]\nrelays = {relays}\nlocal_network = {}\n", settings.local_network);
    fs::create_dir_all(home.join("online"))?;
    write_whole(&copy_path(home), |out| out.write_all(text.as_bytes()))
}
