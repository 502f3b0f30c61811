//! What the player has set. Only the window reads it.

use crate::engine::Handling;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub handling: Handling,
    pub ghost: bool,
    pub reduced_motion: bool,
    pub fullscreen: bool,
    /// From 0 to `LOUDEST`.
    pub effects_volume: u8,
    pub music_volume: u8,
    pub muted: bool,
}

impl Settings {
    pub const LOUDEST: u8 = 10;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            handling: Handling::default(),
            ghost: true,
            reduced_motion: false,
            fullscreen: false,
            effects_volume: 8,
            music_volume: 6,
            muted: false,
        }
    }
}
