//! What a score is made of.

/// Samples a second.
pub const RATE: u32 = 48_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// High for this share of each cycle.
    Pulse(f32),
    Triangle,
    Sine,
    /// A new random level on each cycle.
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instrument {
    pub wave: Wave,
    /// From 0 to 1.
    pub volume: f32,
    /// Seconds in which the level halves.
    pub fade: f32,
    /// Semitones a second.
    pub slide: f32,
    /// Semitones either way.
    pub vibrato: f32,
}

impl Instrument {
    pub fn new(wave: Wave) -> Instrument {
        Instrument { wave, volume: 0.2, fade: f32::INFINITY, slide: 0.0, vibrato: 0.0 }
    }
}

/// Times are in samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: u32,
    pub length: u32,
    /// In semitones, with middle C at 60.
    pub pitch: i32,
    pub instrument: Instrument,
}
