//! Turns one note into samples.

use std::f32::consts::TAU;

use crate::mods::assets::{Instrument, Note, RATE, Wave};

/// A note fades in and out over this many samples, since a sudden edge is heard as a click.
const ATTACK: u32 = RATE / 500;
const RELEASE: u32 = RATE / 125;
const VIBRATO_HERTZ: f32 = 5.5;
/// The seconds that vibrato takes to reach its full depth. Short notes are over before then.
const VIBRATO_ONSET: f32 = 0.3;

/// A note that is sounding.
pub struct Voice {
    note: Note,
    age: u32,
    phase: f32,
    /// In cycles per sample.
    frequency: f32,
    level: f32,
    /// What `frequency` and `level` are multiplied by on each sample.
    glide: f32,
    decay: f32,
    noise: u32,
}

impl Voice {
    pub fn new(note: Note, semitones_up: i32) -> Voice {
        let Instrument { volume, fade, slide, .. } = note.instrument;
        let rate = RATE as f32;
        Voice {
            note,
            age: 0,
            phase: 0.0,
            frequency: 440.0 * ((note.pitch + semitones_up - 69) as f32 / 12.0).exp2() / rate,
            level: volume,
            glide: (slide / 12.0 / rate).exp2(),
            decay: (-1.0 / (fade * rate)).exp2(),
            noise: note.start ^ 0x9e37_79b9,
        }
    }

    pub fn finished(&self) -> bool {
        self.age >= self.note.length + RELEASE
    }

    pub fn sample(&mut self) -> f32 {
        let samples_left = (self.note.length + RELEASE).saturating_sub(self.age);
        let envelope = (self.age as f32 / ATTACK as f32).min(samples_left as f32 / RELEASE as f32).min(1.0);
        let frequency = (self.frequency * self.vibrato_factor()).min(0.5);
        self.phase += frequency;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        self.age += 1;
        self.frequency *= self.glide;
        self.level *= self.decay;
        self.waveform(frequency) * self.level * envelope
    }

    fn vibrato_factor(&self) -> f32 {
        const SEMITONE: f32 = 0.0595;
        let seconds = self.age as f32 / RATE as f32;
        let depth = self.note.instrument.vibrato * SEMITONE * (seconds / VIBRATO_ONSET).min(1.0);
        if depth == 0.0 { 1.0 } else { 1.0 + depth * triangle(seconds * VIBRATO_HERTZ) }
    }

    fn waveform(&self, frequency: f32) -> f32 {
        let phase = self.phase;
        match self.note.instrument.wave {
            Wave::Pulse(duty) => {
                let (level, since_fall) = if phase < duty { (1.0, phase - duty + 1.0) } else { (-1.0, phase - duty) };
                // Without its mean, a narrow pulse would thump as it starts.
                level + poly_blep(phase, frequency) - poly_blep(since_fall, frequency) - (2.0 * duty - 1.0)
            }
            Wave::Triangle => triangle(phase),
            Wave::Sine => (phase * TAU).sin(),
            Wave::Noise => self.noise.cast_signed() as f32 / i32::MAX as f32,
        }
    }
}

/// A triangle wave that starts at 0 and rises.
fn triangle(cycles: f32) -> f32 {
    let shifted = cycles + 0.75;
    4.0 * (shifted - shifted as u32 as f32 - 0.5).abs() - 1.0
}

/// Spreads a rising edge over two samples (polyBLEP). Sharp edges would add tones that are out of tune.
fn poly_blep(since_edge: f32, frequency: f32) -> f32 {
    if since_edge < frequency {
        -(1.0 - since_edge / frequency).powi(2)
    } else if since_edge > 1.0 - frequency {
        (1.0 - (1.0 - since_edge) / frequency).powi(2)
    } else {
        0.0
    }
}
