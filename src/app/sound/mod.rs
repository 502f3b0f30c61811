//! Effects and music: from a game's events and a screen's wishes to samples, and on to the sound device.

mod bank;
#[cfg(feature = "desktop")]
mod device;
mod listener;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod mixer;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod player;
#[cfg(feature = "desktop")]
mod speaker;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod synth;
#[cfg(test)]
mod tests;

pub use bank::SoundBank;
#[cfg(all(feature = "desktop", not(windows)))]
pub use device::answer_probe;
pub use listener::Listener;
#[cfg(any(test, feature = "desktop", feature = "web"))]
pub use mixer::Mixer;
#[cfg(feature = "desktop")]
pub use speaker::Speaker;

pub const TITLE_TUNE: &str = "title";
const PLAY_TUNE: &str = "play";
const CALM_TUNE: &str = "calm";

/// An effect to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    pub name: String,
    pub semitones_up: i32,
}

impl Cue {
    pub fn new(name: &str) -> Cue {
        Cue { name: name.into(), semitones_up: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Music {
    Playing(String),
    /// Silent, and ready to go on from the same place.
    Paused,
    #[default]
    Stopped,
}

/// What lasts, as against a cue. Volumes are from 0 to 10.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AudioState {
    pub music: Music,
    pub music_volume: u8,
    pub effects_volume: u8,
    /// What the names of the tune and the cues mean.
    pub sounds: SoundBank,
}
