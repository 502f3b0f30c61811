//! Plays a tune and effects together. It knows no device and no clock.

use super::notation::Piece;
use super::synth::{RATE, Voice};
use super::{Ambience, Cue, Music, Tune, repertoire};
use crate::store::Settings;

/// How far a gain moves on each sample: all the way in 10 ms, which is too slow to click.
const GAIN_STEP: f32 = 100.0 / RATE as f32;
/// The sum is untouched up to this level, and is bent above it so that it never reaches `CEILING`.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;

/// A piece on its way.
struct Player {
    piece: &'static Piece,
    semitones_up: i32,
    looping: bool,
    position: u32,
    next_note: usize,
    voices: Vec<Voice>,
    gain: f32,
    /// It is fading out, never to return.
    dismissed: bool,
}

impl Player {
    fn new(name: &str, semitones_up: i32, looping: bool, gain: f32) -> Player {
        let (piece, voices) = (repertoire::piece(name), Vec::with_capacity(16));
        Player { piece, semitones_up, looping, position: 0, next_note: 0, voices, gain, dismissed: false }
    }

    /// Adds to `output`, while moving to the gain. It keeps its place while it is silent.
    fn play(&mut self, output: &mut [f32], gain: f32) {
        let (target, length) = (if self.dismissed { 0.0 } else { gain }, self.piece.length());
        for sample in output {
            self.gain += (target - self.gain).clamp(-GAIN_STEP, GAIN_STEP);
            if self.gain == 0.0 {
                return;
            }
            if self.looping && self.position == length {
                (self.position, self.next_note) = (0, 0);
            }
            while let Some(&note) = self.piece.notes.get(self.next_note).filter(|note| note.start <= self.position) {
                self.voices.push(Voice::new(note, self.semitones_up));
                self.next_note += 1;
            }
            self.position += 1;
            self.voices.retain_mut(|voice| {
                *sample += voice.sample() * self.gain;
                !voice.finished()
            });
        }
    }

    fn finished(&self) -> bool {
        let played_out = !self.looping && self.next_note == self.piece.notes.len() && self.voices.is_empty();
        played_out || (self.dismissed && self.gain == 0.0)
    }
}

#[derive(Default)]
pub struct Mixer {
    ambience: Ambience,
    /// The tune that is playing or held.
    tune: Option<Tune>,
    players: Vec<Player>,
}

impl Mixer {
    pub fn set(&mut self, ambience: Ambience) {
        self.ambience = ambience;
        let tune = match ambience.music {
            Music::Playing(tune) => Some(tune),
            Music::Held => self.tune,
            Music::Stopped => None,
        };
        if tune != self.tune {
            self.tune = tune;
            self.dismiss(|player| player.looping);
            self.players.extend(tune.map(|tune| Player::new(tune.name(), 0, true, 0.0)));
        }
        if ambience.effects_volume == 0 {
            self.dismiss(|player| !player.looping);
        }
    }

    /// An effect takes the place of its own last playing, so that no number of seats makes it louder.
    pub fn start(&mut self, cue: Cue) {
        if self.ambience.effects_volume > 0 {
            self.players.retain(|player| player.piece.name != cue.name || player.position > 0);
            self.dismiss(|player| player.piece.name == cue.name);
            self.players.push(Player::new(cue.name, cue.semitones_up, false, gain(self.ambience.effects_volume)));
        }
    }

    fn dismiss(&mut self, which: impl Fn(&Player) -> bool) {
        self.players.iter_mut().filter(|player| which(player)).for_each(|player| player.dismissed = true);
        self.players.retain(|player| !player.finished());
    }

    /// Whether anything sounds, or a game is on in which something soon will.
    pub fn busy(&self) -> bool {
        let Ambience { music, music_volume, effects_volume } = self.ambience;
        let expectant =
            matches!(music, Music::Playing(tune) if music_volume > 0 || (effects_volume > 0 && tune != Tune::Title));
        expectant || self.players.iter().any(|player| player.gain > 0.0)
    }

    /// Fills `output` with the next samples of one channel.
    pub fn render(&mut self, output: &mut [f32]) {
        let Ambience { music, music_volume, effects_volume } = self.ambience;
        let music_volume = if music == Music::Held { 0 } else { music_volume };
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
