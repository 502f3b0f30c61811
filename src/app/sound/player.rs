//! One sound on its way: a score, note by note, or a recording.

use std::sync::Arc;

use super::synth::Voice;
use crate::mods::assets::{RATE, Recording, Score, Sound};

/// How far a gain moves on each sample: all the way in 10 ms, which is too slow to click.
const GAIN_STEP: f32 = 100.0 / RATE as f32;
/// A recording at full scale is then about as loud as the shipped sounds.
const RECORDING_LEVEL: f32 = 0.6 / i16::MAX as f32;
/// A score with more at once loses the later notes, and cannot hold the device up.
const MOST_VOICES: usize = 64;

pub struct Player {
    pub sound: Arc<Sound>,
    pub looping: bool,
    pub gain: f32,
    /// It is fading out, never to return.
    pub dismissed: bool,
    place: Place,
}

#[derive(Default)]
struct Place {
    semitones_up: i32,
    /// Samples played.
    position: u32,
    next_note: usize,
    voices: Vec<Voice>,
    /// In a recording's own samples.
    reached: f64,
}

impl Place {
    fn next_of_score(&mut self, score: &Score, length: u32, looping: bool) -> f32 {
        if looping && self.position == length {
            (self.position, self.next_note) = (0, 0);
        }
        while let Some(&note) = score.notes.get(self.next_note).filter(|note| note.start <= self.position) {
            self.voices.extend((self.voices.len() < MOST_VOICES).then(|| Voice::new(note, self.semitones_up)));
            self.next_note += 1;
        }
        let mut sum = 0.0;
        self.voices.retain_mut(|voice| {
            sum += voice.sample();
            !voice.finished()
        });
        sum
    }

    fn next_of_recording(&mut self, samples: &[i16], stride: f64, looping: bool) -> f32 {
        if looping {
            self.reached %= samples.len() as f64;
        }
        let (index, fraction) = (self.reached as usize, self.reached.fract() as f32);
        let at = |index: usize| {
            samples.get(if looping { index % samples.len() } else { index }).map_or(0.0, |&it| it.into())
        };
        self.reached += stride;
        (at(index) * (1.0 - fraction) + at(index + 1) * fraction) * RECORDING_LEVEL
    }
}

impl Player {
    pub fn new(sound: &Arc<Sound>, semitones_up: i32, looping: bool, gain: f32) -> Player {
        let place = Place { semitones_up, voices: Vec::with_capacity(MOST_VOICES), ..Place::default() };
        Player { sound: sound.clone(), looping, gain, dismissed: false, place }
    }

    /// Adds to `output`, while moving to the gain. It keeps its place while it is silent.
    pub fn play(&mut self, output: &mut [f32], gain: f32) {
        let target = if self.dismissed { 0.0 } else { gain };
        let (length, stride) = match &*self.sound {
            Sound::Score(score) => (score.length(), 0.0),
            &Sound::Recording(Recording { rate, .. }) => {
                (0, f64::from(rate) / f64::from(RATE) * (f64::from(self.place.semitones_up) / 12.0).exp2())
            }
        };
        for sample in output {
            self.gain += (target - self.gain).clamp(-GAIN_STEP, GAIN_STEP);
            if self.gain == 0.0 {
                return;
            }
            let next = match &*self.sound {
                Sound::Score(score) => self.place.next_of_score(score, length, self.looping),
                Sound::Recording(recording) => self.place.next_of_recording(&recording.samples, stride, self.looping),
            };
            *sample += next * self.gain;
            self.place.position = self.place.position.saturating_add(1);
        }
    }

    pub fn has_begun(&self) -> bool {
        self.place.position > 0
    }

    pub fn finished(&self) -> bool {
        let played_out = match &*self.sound {
            Sound::Score(score) => self.place.next_note == score.notes.len() && self.place.voices.is_empty(),
            Sound::Recording(recording) => self.place.reached >= recording.samples.len() as f64,
        };
        (played_out && !self.looping) || (self.dismissed && self.gain == 0.0)
    }
}
