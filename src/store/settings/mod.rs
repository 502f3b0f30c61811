//! What the player has set. The window reads it, and `host` and `join` read its networking settings.

mod control;
mod file;
mod layouts;
mod merging;
mod networking;
mod parsed;
#[cfg(test)]
mod tests;
mod text;
mod value;

use crate::engine::Handling;
pub use control::{Control, PAD_NAMES, Steered, key_names};
pub use file::SettingsFile;
pub use layouts::{Binding, Conflict, Layout, Layouts};
pub use merging::merge_settings;
pub use value::{Field, Slot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub handling: Handling,
    /// Taps made while the capsule is in the neck are played when it enters the bottle.
    pub early_taps: bool,
    pub ghost: bool,
    pub reduced_motion: bool,
    pub fullscreen: bool,
    /// The picture is scaled by whole numbers only, and so may not fill the window.
    pub whole_multiples: bool,
    /// The mode whose skin every mode is given, or nothing.
    pub skin: String,
    /// From 0 to `LOUDEST`.
    pub effects_volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    /// The shipped tune for every game, or nothing for each mode's usual one.
    pub tune: String,
    /// In the order of the people's seats. One that is empty is "Player" and the seat's number.
    pub names: [String; 4],
    /// Addresses with spaces between, `none`, or nothing for the public ones.
    pub relays: String,
    /// Games are announced and looked for on the local network.
    pub local_network: bool,
    pub layouts: Layouts,
}

impl Settings {
    pub const LOUDEST: u8 = 10;
    /// The longest of the handling's times, in frames.
    pub const SLOWEST: u8 = 60;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            handling: Handling::default(),
            early_taps: true,
            ghost: true,
            reduced_motion: false,
            fullscreen: false,
            whole_multiples: false,
            skin: String::new(),
            effects_volume: 8,
            music_volume: 6,
            muted: false,
            tune: String::new(),
            names: Default::default(),
            relays: String::new(),
            local_network: true,
            layouts: Layouts::default(),
        }
    }
}
