//! Restoring the settings of a backup.

use std::path::Path;

use super::file::SIZE_LIMIT;
use super::parsed::Reading;
use super::text::Text;
use super::{Field, Layout, Settings, SettingsFile};

/// Takes from a backup's `settings.toml` what the player has left at its default here, and keeps what they have changed.
/// A networking setting that is off on either side is off afterwards.
pub fn merge_settings(home: &Path, backup_text: &str) -> Result<(), String> {
    if backup_text.len() as u64 > SIZE_LIMIT {
        return Err(format!("the backup's settings.toml is over {} KiB", SIZE_LIMIT >> 10));
    }
    let text =
        Text::parse(backup_text.as_bytes()).map_err(|why| format!("the backup's settings.toml is damaged ({why})"))?;
    let backup = Reading::of(&text).settings_or(&Settings::default());
    let (mut file, here) = SettingsFile::open(Some(home));
    file.try_save(&merged(here, backup))
}

fn merged(mut here: Settings, mut backup: Settings) -> Settings {
    let mut defaults = Settings::default();
    let mut merged = here.clone();
    for field in Field::all() {
        if field.slot(&mut here).value().to_string() == field.slot(&mut defaults).value().to_string() {
            field.copy(&mut backup, &mut merged);
        }
    }
    if !backup.has_relays() {
        merged.relays = Settings::NO_RELAYS.into();
    }
    // A key from the backup gives way to a control that has that key here.
    while let Some(binding) = Layout::all().flat_map(Layout::bindings).find(|&binding| {
        let keys = &merged.layouts[binding];
        *keys != here.layouts[binding] && keys.iter().any(|key| merged.layouts.rival(binding, key).is_some())
    }) {
        merged.layouts[binding] = here.layouts[binding].clone();
    }
    merged
}
