//! Sound effects and music, from a game's events to the sound device.
//!
//! A [`Listener`] turns each frame's events into [`Cue`]s, which name effects to play once. The screens also supply an
//! [`AudioState`]: the tune and the volumes. The `mixer` takes both and produces samples. On the desktop it runs in the
//! device's callback, which the `speaker` thread sets up. In a browser, the page asks it for samples.

mod bank;
#[cfg(feature = "desktop")]
mod device;
mod listener;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod mixer;
#[cfg(feature = "desktop")]
mod speaker;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod synth;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "desktop", feature = "web"))]
mod track;

pub use bank::SoundBank;
#[cfg(all(feature = "desktop", not(windows)))]
pub use device::answer_probe;
pub use listener::Listener;
#[cfg(any(test, feature = "desktop", feature = "web"))]
pub use mixer::Mixer;
#[cfg(feature = "desktop")]
pub use speaker::Speaker;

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
    /// This tune, and then the others of the catalogue's rotation. A tune that a skin or the player chose replaces them all.
    Rotation(String),
    /// Silent, and ready to continue from the same position.
    Paused,
    #[default]
    Stopped,
}

/// The settings that apply until they are replaced. Volumes are from 0 to 10.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AudioState {
    pub music: Music,
    pub music_volume: u8,
    pub effects_volume: u8,
    /// The sounds that the names of the tune and the cues refer to.
    pub sounds: SoundBank,
}
