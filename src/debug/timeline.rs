//! Shows any frame of a game that has been played, without disturbing that game.

use std::time::{Duration, Instant};

use crate::mods::Failure;
use crate::replay::{Playhead, Replay};
use crate::round::{Rewindable, Round};

/// A frame includes the console's edits that were made on it. Nothing is printed, and no hash is compared.
pub struct Timeline {
    replay: Replay,
    playhead: Playhead,
}

impl Timeline {
    pub fn new(replay: Replay) -> Result<Timeline, Failure> {
        Ok(Timeline { playhead: Playhead::muted(&replay)?, replay })
    }

    /// The round must be recording.
    pub fn of(round: &Round) -> Result<Timeline, Failure> {
        Timeline::new(replay_of(round)?)
    }

    /// Takes in the frames that the same round has played since.
    pub fn follow(&mut self, round: &Round) -> Result<(), Failure> {
        if round.input_log() == Some(self.replay.input_log()) {
            return Ok(());
        }
        let replay = replay_of(round)?;
        // The playhead's round can require only what its own replay had.
        let requires = |replay: &Replay| replay.bundle().links.len() + replay.bundle().refusals.len();
        if requires(&replay) == requires(&self.replay) {
            self.replay = replay;
        } else {
            *self = Timeline::new(replay)?;
        }
        Ok(())
    }

    pub fn frame(&self) -> u32 {
        self.playhead.frame()
    }

    pub fn round(&mut self) -> &mut Rewindable {
        self.playhead.round_mut()
    }

    /// Goes towards a frame for about `budget`. Returns true once it has arrived, or has reached the end.
    pub fn seek(&mut self, frame: u32, budget: Duration) -> Result<bool, Failure> {
        let began = Instant::now();
        let summary = &self.replay.summary;
        // A frame that ran out of time or memory is never played again.
        let frame = frame.min(summary.frames.saturating_sub(summary.machine_dependent_error().is_some().into()));
        self.playhead.seek_towards(frame, 0, &self.replay)?;
        while self.frame() < frame {
            self.playhead.step_unchecked(&self.replay);
            if self.frame() < frame && began.elapsed() >= budget {
                return Ok(false);
            }
        }
        self.playhead.apply_changes(&self.replay);
        Ok(true)
    }
}

fn replay_of(round: &Round) -> Result<Replay, Failure> {
    Replay::with_edits(round).ok_or_else(|| Failure::Usage("this game is not being recorded".into()))
}
