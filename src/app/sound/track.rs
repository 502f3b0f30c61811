//! One sound that is playing: a score, which is synthesised note by note, or a recording.

use std::sync::Arc;

use super::synth::Voice;
use crate::mods::assets::{RATE, Recording, Score, Sound};

/// How far a gain moves on each sample: the whole range in 10 ms, which is slow enough not to click.
const GAIN_STEP: f32 = 100.0 / RATE as f32;
/// Makes a recording at full scale about as loud as the shipped sounds.
const RECORDING_LEVEL: f32 = 0.6 / i16::MAX as f32;
/// A score with more notes at once loses the later ones, so that it cannot make the device wait.
const MAX_VOICES: usize = 64;

pub struct MixerTrack {
    pub sound: Arc<Sound>,
    pub looping: bool,
    pub gain: f32,
    /// True if the track is fading out and will then be removed.
    pub stopping: bool,
    playhead: TrackPosition,
}

#[derive(Default)]
struct TrackPosition {
    semitones_up: i32,
    /// Samples played.
    position: u32,
    /// Samples played up to the last time that a tune began again.
    looped: u32,
    next_note: usize,
    voices: Vec<Voice>,
    /// The position in a recording, counted in the recording's own samples.
    recording_position: f64,
}

impl TrackPosition {
    fn next_of_score(&mut self, score: &Score, length: u32, looping: bool) -> f32 {
        if looping && self.position == length {
            self.looped = self.looped.saturating_add(length);
            self.position = 0;
            self.next_note = 0;
        }
        while let Some(&note) = score.notes.get(self.next_note).filter(|note| note.start <= self.position) {
            if self.voices.len() < MAX_VOICES {
                self.voices.push(Voice::new(note, self.semitones_up));
            }
            self.next_note += 1;
        }
        let mut sum = 0.0;
        self.voices.retain_mut(|voice| {
            sum += voice.sample();
            !voice.finished()
        });
        sum
    }

    fn next_of_recording(&mut self, samples: &[i16], step: f64, looping: bool) -> f32 {
        if looping && self.recording_position >= samples.len() as f64 {
            self.looped = self.position;
            self.recording_position %= samples.len() as f64;
        }
        let index = self.recording_position as usize;
        let fraction = self.recording_position.fract() as f32;
        let at = |index: usize| {
            samples.get(if looping { index % samples.len() } else { index }).map_or(0.0, |&value| value.into())
        };
        self.recording_position += step;
        (at(index) * (1.0 - fraction) + at(index + 1) * fraction) * RECORDING_LEVEL
    }
}

impl MixerTrack {
    /// Returns a tune's track, which fades in from silence.
    pub fn looping(sound: &Arc<Sound>) -> MixerTrack {
        MixerTrack::new(sound, 0, true, 0.0)
    }

    /// Returns an effect's track, which starts at its full gain.
    pub fn once(sound: &Arc<Sound>, semitones_up: i32, gain: f32) -> MixerTrack {
        MixerTrack::new(sound, semitones_up, false, gain)
    }

    fn new(sound: &Arc<Sound>, semitones_up: i32, looping: bool, gain: f32) -> MixerTrack {
        let playhead =
            TrackPosition { semitones_up, voices: Vec::with_capacity(MAX_VOICES), ..TrackPosition::default() };
        MixerTrack { sound: sound.clone(), looping, gain, stopping: false, playhead }
    }

    /// Adds samples to `output`, while moving towards `gain`. The track does not advance while it is silent.
    pub fn play(&mut self, output: &mut [f32], gain: f32) {
        let target = if self.stopping { 0.0 } else { gain };
        let (length, step) = match &*self.sound {
            Sound::Score(score) => (score.length(), 0.0),
            &Sound::Recording(Recording { rate, .. }) => {
                (0, f64::from(rate) / f64::from(RATE) * (f64::from(self.playhead.semitones_up) / 12.0).exp2())
            }
        };
        for sample in output {
            self.gain += (target - self.gain).clamp(-GAIN_STEP, GAIN_STEP);
            if self.gain == 0.0 {
                return;
            }
            let next = match &*self.sound {
                Sound::Score(score) => self.playhead.next_of_score(score, length, self.looping),
                Sound::Recording(recording) => self.playhead.next_of_recording(&recording.samples, step, self.looping),
            };
            *sample += next * self.gain;
            self.playhead.position = self.playhead.position.saturating_add(1);
        }
    }

    /// The length of all the whole repeats that a tune has played, in samples.
    pub fn looped_samples(&self) -> u32 {
        self.playhead.looped
    }

    pub fn has_begun(&self) -> bool {
        self.playhead.position > 0
    }

    pub fn finished(&self) -> bool {
        let at_end = match &*self.sound {
            Sound::Score(score) => self.playhead.next_note == score.notes.len() && self.playhead.voices.is_empty(),
            Sound::Recording(recording) => self.playhead.recording_position >= recording.samples.len() as f64,
        };
        (at_end && !self.looping) || (self.stopping && self.gain == 0.0)
    }
}
