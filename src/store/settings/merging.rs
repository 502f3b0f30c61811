//! Restores the settings of a backup.

use std::path::Path;

use super::file::SIZE_LIMIT;
use super::parsed::ParsedSettings;
use super::text::TomlText;
use super::{KeyLayout, SettingId, Settings, SettingsFile};

/// Takes from a backup's `settings.toml` what the player has left at its default here, and keeps what they have
/// changed.
/// A networking setting that is off on either side is off afterwards.
pub fn merge(home: &Path, backup_text: &str, warn: &dyn Fn(String)) -> Result<(), String> {
    if backup_text.len() as u64 > SIZE_LIMIT {
        return Err(format!("the backup's settings.toml is over {} KiB", SIZE_LIMIT >> 10));
    }
    let text = TomlText::parse(backup_text.as_bytes())
        .map_err(|why| format!("the backup's settings.toml is damaged ({why})"))?;
    let backup = ParsedSettings::of(&text).safe_settings(&Settings::default());
    let (mut file, here) = SettingsFile::open(Some(home));
    let result = file.try_save(&merged(&here, &backup));
    for warning in file.warnings() {
        warn(warning);
    }
    result
}

fn merged(here: &Settings, backup: &Settings) -> Settings {
    let defaults = Settings::default();
    let mut merged = here.clone();
    for id in SettingId::all().filter(|id| !id.differs(here, &defaults)) {
        id.copy(backup, &mut merged);
    }
    if !backup.has_relays() {
        merged.relays = Settings::NO_RELAYS.into();
    }
    // If the backup gives a control a key that another control has here, the first control keeps its keys from here.
    while let Some(binding) = KeyLayout::all().flat_map(KeyLayout::bindings).find(|&binding| {
        let keys = &merged.layouts[binding];
        *keys != here.layouts[binding] && keys.iter().any(|key| merged.layouts.conflicting(binding, key).is_some())
    }) {
        merged.layouts[binding] = here.layouts[binding].clone();
    }
    merged
}
