//! Plays a tune and effects together. It knows no device and no clock.

use std::sync::Arc;

use super::player::Player;
use super::{AudioState, Cue, Music, TITLE_TUNE};
use crate::mods::assets::Sound;
use crate::store::Settings;

/// More effects at once are only noise.
const MOST_PLAYERS: usize = 32;
/// The sum is untouched up to this level, and is bent above it so that it never reaches `CEILING`.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;

#[derive(Default)]
pub struct Mixer {
    audio_state: AudioState,
    /// The tune that is playing or held.
    tune: Option<Arc<Sound>>,
    players: Vec<Player>,
}

impl Mixer {
    pub fn set(&mut self, audio_state: AudioState) {
        let tune = match &audio_state.music {
            Music::Playing(name) => audio_state.sounds.get(name).cloned(),
            Music::Paused => self.tune.clone(),
            Music::Stopped => None,
        };
        if tune.as_ref().map(Arc::as_ptr) != self.tune.as_ref().map(Arc::as_ptr) {
            self.dismiss(|player| player.looping);
            self.players.extend(tune.as_ref().map(|tune| Player::new(tune, 0, true, 0.0)));
            self.tune = tune;
        }
        if audio_state.effects_volume == 0 {
            self.dismiss(|player| !player.looping);
        }
        self.audio_state = audio_state;
    }

    /// An effect takes the place of its own last playing, so that no number of seats makes it louder.
    pub fn start(&mut self, cue: &Cue) {
        let volume = self.audio_state.effects_volume;
        let Some(sound) = self.audio_state.sounds.get(&cue.name).filter(|_| volume > 0).cloned() else { return };
        let is_same = |player: &Player| !player.looping && Arc::ptr_eq(&player.sound, &sound);
        self.players.retain(|player| !is_same(player) || player.has_begun());
        self.dismiss(is_same);
        if self.players.len() < MOST_PLAYERS {
            self.players.push(Player::new(&sound, cue.semitones_up, false, gain(volume)));
        }
    }

    fn dismiss(&mut self, which: impl Fn(&Player) -> bool) {
        self.players.iter_mut().filter(|player| which(player)).for_each(|player| player.dismissed = true);
        self.players.retain(|player| !player.finished());
    }

    /// Whether anything sounds, or a game is on in which something soon will.
    pub fn busy(&self) -> bool {
        let AudioState { ref music, music_volume, effects_volume, .. } = self.audio_state;
        let expectant =
            matches!(music, Music::Playing(tune) if music_volume > 0 || (effects_volume > 0 && tune != TITLE_TUNE));
        expectant || self.players.iter().any(|player| player.gain > 0.0)
    }

    /// Fills `output` with the next samples of one channel.
    pub fn render(&mut self, output: &mut [f32]) {
        let AudioState { ref music, music_volume, effects_volume, .. } = self.audio_state;
        let music_volume = if *music == Music::Paused { 0 } else { music_volume };
        output.fill(0.0);
        self.players.retain_mut(|player| {
            player.play(output, gain(if player.looping { music_volume } else { effects_volume }));
            !player.finished()
        });
        for sample in output.iter_mut().filter(|sample| sample.abs() > KNEE) {
            let room = CEILING - KNEE;
            *sample = (KNEE + room * ((sample.abs() - KNEE) / room).tanh()).copysign(*sample);
        }
    }
}

/// The curve makes the ten steps sound about even.
fn gain(volume: u8) -> f32 {
    (f32::from(volume) / f32::from(Settings::LOUDEST)).powf(1.5)
}
