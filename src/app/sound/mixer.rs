//! Mixes a tune and effects into one channel of samples. The mixer has no device and no clock: time passes only as
//! samples are requested.
//!
//! Each sound that is playing is a [`MixerTrack`] with its own gain. A gain never jumps, because a jump is heard as a
//! click. So a track is stopped by fading it out, and is removed once it is silent. A track at gain 0 does not advance,
//! which is how music pauses. The tracks are added together, and a soft limiter keeps the sum from clipping.

use std::sync::Arc;

use super::track::MixerTrack;
use super::{AudioState, Cue, Music};
use crate::mods::assets::{RATE, Sound};
use crate::mods::catalogue;
use crate::store::Settings;

/// More effects at once are only noise.
const MAX_TRACKS: usize = 32;
/// The limiter leaves samples up to this level alone, and compresses louder ones so that none reaches `CEILING`.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;
/// A tune of the rotation gives way to the next when it comes to its end after this many samples.
const TURN_LENGTH: u32 = 100 * RATE;

#[derive(Default)]
pub struct Mixer {
    state: AudioState,
    /// The tune that was asked for, whether it is playing or paused.
    tune: Option<Arc<Sound>>,
    /// How many times the rotation has moved on from `tune`.
    turns: usize,
    tracks: Vec<MixerTrack>,
}

impl Mixer {
    pub fn set(&mut self, state: AudioState) {
        let tune = match &state.music {
            Music::Rotation(_) if state.sounds.has_chosen_tune() => state.sounds.get(&catalogue().play_tune).cloned(),
            Music::Playing(name) | Music::Rotation(name) => state.sounds.get(name).cloned(),
            Music::Paused => self.tune.clone(),
            Music::Stopped => None,
        };
        if tune.as_ref().map(Arc::as_ptr) != self.tune.as_ref().map(Arc::as_ptr) {
            self.fade_out(|track| track.looping);
            if let Some(tune) = &tune {
                self.tracks.push(MixerTrack::looping(tune));
            }
            self.tune = tune;
            self.turns = 0;
        }
        if state.effects_volume == 0 {
            self.fade_out(|track| !track.looping);
        }
        self.state = state;
    }

    /// Starts an effect. It replaces any earlier copy of itself, so that more seats do not make it louder.
    pub fn start(&mut self, cue: &Cue) {
        let volume = self.state.effects_volume;
        if volume == 0 {
            return;
        }
        let Some(sound) = self.state.sounds.get(&cue.name).cloned() else { return };
        let is_same = |track: &MixerTrack| !track.looping && Arc::ptr_eq(&track.sound, &sound);
        self.tracks.retain(|track| !is_same(track) || track.has_begun());
        self.fade_out(is_same);
        if self.tracks.len() < MAX_TRACKS {
            self.tracks.push(MixerTrack::once(&sound, cue.semitones_up, gain(volume)));
        }
    }

    /// Starts the rotation's next tune, if the current one has had its turn.
    fn rotate(&mut self) {
        let Music::Rotation(first) = &self.state.music else { return };
        let is_due = self.tracks.iter().any(|track| !track.stopping && track.looped_samples() >= TURN_LENGTH);
        if !is_due || self.state.sounds.has_chosen_tune() {
            return;
        }
        self.turns += 1;
        let rotation = &catalogue().tune_rotation;
        let start = rotation.iter().position(|name| name == first).unwrap_or(0);
        let name = rotation.get((start + self.turns) % rotation.len().max(1));
        if let Some(next) = name.and_then(|name| self.state.sounds.get(name)).cloned() {
            self.fade_out(|track| track.looping);
            self.tracks.push(MixerTrack::looping(&next));
        }
    }

    fn fade_out(&mut self, should_stop: impl Fn(&MixerTrack) -> bool) {
        for track in &mut self.tracks {
            if should_stop(track) {
                track.stopping = true;
            }
        }
        self.tracks.retain(|track| !track.finished());
    }

    /// Returns true if anything is audible, or if a game is running that will soon make a sound.
    pub fn busy(&self) -> bool {
        let AudioState { ref music, music_volume, effects_volume, .. } = self.state;
        let expects_sound = match music {
            Music::Playing(tune) | Music::Rotation(tune) => {
                music_volume > 0 || (effects_volume > 0 && *tune != catalogue().menu_tune)
            }
            Music::Paused | Music::Stopped => false,
        };
        expects_sound || self.tracks.iter().any(|track| track.gain > 0.0)
    }

    /// Fills `output` with the next samples of one channel.
    pub fn render(&mut self, output: &mut [f32]) {
        self.rotate();
        let AudioState { ref music, music_volume, effects_volume, .. } = self.state;
        let music_volume = if *music == Music::Paused { 0 } else { music_volume };
        output.fill(0.0);
        self.tracks.retain_mut(|track| {
            track.play(output, gain(if track.looping { music_volume } else { effects_volume }));
            !track.finished()
        });
        for sample in output.iter_mut().filter(|sample| sample.abs() > KNEE) {
            let headroom = CEILING - KNEE;
            *sample = (KNEE + headroom * ((sample.abs() - KNEE) / headroom).tanh()).copysign(*sample);
        }
    }
}

/// Converts a volume to a gain, on a curve that makes the ten steps sound about even.
fn gain(volume: u8) -> f32 {
    (f32::from(volume) / f32::from(Settings::LOUDEST)).powf(1.5)
}
