//! Effects and music: from a game's events and a screen's wishes to samples, and on to the sound device.

#[cfg(feature = "desktop")]
mod device;
mod listener;
mod mixer;
mod notation;
mod repertoire;
#[cfg(feature = "desktop")]
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

#[cfg(feature = "desktop")]
pub use device::answer_probe;
pub use listener::Listener;
#[cfg(feature = "desktop")]
pub use speaker::Speaker;

/// An effect to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// As in `assets/sound/effects.txt`.
    pub name: &'static str,
    pub semitones_up: i32,
}

impl Cue {
    pub fn new(name: &'static str) -> Cue {
        Cue { name, semitones_up: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Title,
    Play,
    Calm,
}

impl Tune {
    fn name(self) -> &'static str {
        match self {
            Tune::Title => "title",
            Tune::Play => "play",
            Tune::Calm => "calm",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Music {
    Playing(Tune),
    /// Silent, and ready to go on from the same place.
    Held,
    #[default]
    Stopped,
}

/// What lasts, as against a cue. Volumes are from 0 to 10.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ambience {
    pub music: Music,
    pub music_volume: u8,
    pub effects_volume: u8,
}
