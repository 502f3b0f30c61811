//! The player's settings, and `settings.toml`. The window reads them all, and `host` and `join` read the `online` ones.
//!
//! To add a setting, give it an entry in `table.rs`, a row in the settings screen, and a row in `docs/settings.md`.
//! ParsedSettings, checking, saving, resetting and restoring all follow from the entry.

mod control;
mod file;
mod layouts;
mod merging;
mod networking;
mod parsed;
mod table;
mod table_macro;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub use control::{Control, PAD_NAMES, Steered, key_names};
pub(super) use file::FILE;
pub use file::SettingsFile;
pub use layouts::{Binding, Conflict, KeyLayout, KeyLayouts};
pub(super) use merging::merge;
pub use table::{SettingId, Settings};
pub use value::SettingValue;

impl Settings {
    pub const LOUDEST: u8 = 10;
    /// The longest time that a handling setting can have, in frames.
    pub const SLOWEST: u8 = 60;
    /// The range of the game's speed, in percent.
    pub const LOWEST_SPEED: u8 = 50;
    pub const FULL_SPEED: u8 = 100;
}
