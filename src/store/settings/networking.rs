//! Keeps damage to the settings from turning networking on. The defaults of these two settings contact other machines,
//! so they apply only to a player who has never chosen anything else. A copy of the last stated values is kept in
//! `online/settings.toml`, in case their lines are lost.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use toml_edit::Item;

use super::parsed::ParsedSettings;
use super::text::TomlText;
use super::{SettingId, Settings};
use crate::store::files::{is_certainly_missing, read_within, write_atomically};

pub const SETTINGS: [SettingId; 2] = [SettingId::Relays, SettingId::LocalNetwork];
const COPY_SIZE_LIMIT: u64 = 64 << 10;

impl Settings {
    pub const NO_RELAYS: &str = "none";

    /// Returns the defaults, except for the networking settings, which stay as they are.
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

/// Returns true if a word could be a mistyped name of a networking setting, or of their table.
pub fn resembles_networking(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_near = |name: &str| strsim::damerau_levenshtein(&word, name) <= name.len() / 3;
    ["online", "relays", "local_network"].into_iter().any(is_near)
        || ["online", "relay", "local", "network"].into_iter().any(|part| word.contains(part))
}

/// Returns true if an entry that could not be read may have been meant for the networking settings.
pub fn may_be_about_networking(key: &str, item: &Item) -> bool {
    let mut entries = item.as_table_like().into_iter().flat_map(|table| table.iter());
    resembles_networking(key) || entries.any(|(key, item)| may_be_about_networking(key, item))
}

fn copy_path(home: &Path) -> PathBuf {
    home.join("online").join("settings.toml")
}

/// Returns the networking settings that the player's file last stated. If the copy of them is damaged or cannot be
/// read, both are off.
pub fn recall(home: &Path) -> Settings {
    let path = copy_path(home);
    if is_certainly_missing(&path) {
        return Settings::default();
    }
    let text = read_within(&path, COPY_SIZE_LIMIT).ok().and_then(|bytes| TomlText::parse(&bytes).ok());
    match text {
        Some(text) => ParsedSettings::of(&text).safe_settings(&Settings::offline()),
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
    write_atomically(&copy_path(home), |out| out.write_all(text.as_bytes()))
}
