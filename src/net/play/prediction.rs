//! The round that runs ahead on guessed inputs, and whether a mode is light enough to have one.

use std::rc::Rc;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::timeline::Inputs;
use crate::engine::Game;
use crate::mods::Library;
use crate::round::{Playable, Recordable, Rewindable, Snapshot, Source};
use crate::script::Setup;

/// Each frame saves this much, and a rewind saves it and steps once more for each frame that it goes back.
const HEAVY_BYTES: usize = 4 << 20;
const HEAVY_FRAME: Duration = Duration::from_micros(500);
const TRIAL_FRAMES: u32 = 120;

pub struct Prediction {
    round: Rewindable,
    /// How many frames it has been given, with those that were taken back.
    pub caught_up: usize,
    latest: Option<Rc<Snapshot>>,
    /// It outgrew its room, and so a frame to go back to was never saved.
    lost: bool,
}

impl Prediction {
    pub fn new(setup: &Setup, library: &Library) -> Result<Prediction, String> {
        let round =
            Rewindable::start(setup, Source::ModeOnly(&library.muted())).map_err(|failure| failure.summary())?;
        Ok(Prediction { round, caught_up: 0, latest: None, lost: false })
    }

    /// By how its first two seconds go.
    pub fn is_too_heavy(setup: &Setup, library: &Library) -> bool {
        let Ok(mut trial) = Prediction::new(setup, library) else { return true };
        let began = ThreadTime::now();
        let is_slow = (0..TRIAL_FRAMES).any(|_| {
            trial.play(Inputs::default());
            began.elapsed() > HEAVY_FRAME * TRIAL_FRAMES
        });
        is_slow || trial.round.size() > HEAVY_BYTES
    }

    /// An error here may come of a wrong guess. A real one reaches the confirmed round too.
    pub fn play(&mut self, inputs: Inputs) {
        let actions = self.round.mode().actions.len();
        if !self.lost {
            let _ = self.round.step(&inputs.map(|input| input.unpacked(actions)));
        }
        self.caught_up += 1;
    }

    pub fn save(&mut self) -> Option<Rc<Snapshot>> {
        self.latest = self.round.save(self.latest.as_deref()).ok().map(Rc::new);
        self.lost |= self.latest.is_none();
        self.latest.clone()
    }

    pub fn restore(&mut self, snapshot: Option<Rc<Snapshot>>) {
        match snapshot {
            Some(snapshot) => self.round.restore(&snapshot),
            None => self.lost = true,
        }
    }

    pub fn game(&self, seat: usize) -> Option<Game> {
        (!self.lost).then(|| self.round.game(seat))
    }
}
