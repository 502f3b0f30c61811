//! Plays a replay's inputs into a round, and compares the round with the recorded hashes.

use std::fmt;

use super::{Replay, SeatSummary};
use crate::engine::Input;
use crate::lua::ScriptError;
use crate::round::{CHECKPOINT_INTERVAL, InputCursor, Playable};
use crate::script::MAX_SEATS;

/// A position in a replay. The caller owns the replay and the round, so a cursor is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct ReplayCursor(InputCursor);

/// Playback differed from the recording somewhere in this range of frames. The range is as exact as the checkpoints.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub first: u32,
    pub last: u32,
    /// An error that the recording does not have.
    pub error: Option<Box<ScriptError>>,
}

impl ReplayCursor {
    /// The number of frames played so far.
    pub fn frame(&self) -> u32 {
        self.0.frame()
    }

    /// Advances by a frame and returns its inputs, without stepping any round.
    pub fn inputs(&mut self, replay: &Replay) -> [Input; MAX_SEATS] {
        self.0.inputs(&replay.input_log)
    }

    /// Plays the next frame without comparing hashes.
    pub fn step_unchecked(&mut self, replay: &Replay, round: &mut impl Playable) -> Result<(), ScriptError> {
        self.0.step(&replay.input_log, round)
    }

    /// As [`InputCursor::apply_changes`].
    pub fn apply_changes(&mut self, replay: &Replay, round: &mut impl Playable) -> Result<(), ScriptError> {
        self.0.apply_changes(&replay.input_log, round)
    }

    /// Plays the next frame and compares it with the recording. An error that the recording also has is not a
    /// divergence.
    pub fn step(&mut self, replay: &Replay, round: &mut impl Playable) -> Result<(), Divergence> {
        let is_last = self.frame() + 1 == replay.summary.frames;
        if is_last && replay.summary.machine_dependent_error().is_some() {
            self.inputs(replay);
            return Ok(());
        }
        let error = self.step_unchecked(replay, round).err();
        if error.is_some() != (is_last && replay.summary.mode_error.is_some()) {
            return Err(self.divergence(error));
        }
        if round.frame() != self.frame()
            || self.recorded_checkpoint(replay).is_some_and(|hash| hash != round.checkpoint())
        {
            return Err(self.divergence(None));
        }
        self.check_end(replay, round)
    }

    /// Returns the recorded hash, if the current frame is a checkpoint.
    fn recorded_checkpoint(&self, replay: &Replay) -> Option<u64> {
        if !self.frame().is_multiple_of(CHECKPOINT_INTERVAL) {
            return None;
        }
        replay.input_log.checkpoints.get((self.frame() / CHECKPOINT_INTERVAL - 1) as usize).copied()
    }

    /// Plays up to `frame`, or to the end if that comes first.
    pub fn run_to(&mut self, frame: u32, replay: &Replay, round: &mut impl Playable) -> Result<(), Divergence> {
        while self.frame() < frame.min(replay.summary.frames) {
            self.step(replay, round)?;
        }
        self.check_end(replay, round)
    }

    /// On the last frame, compares the hash, statuses and scores with the summary.
    fn check_end(&self, replay: &Replay, round: &impl Playable) -> Result<(), Divergence> {
        let summary = &replay.summary;
        let misreported = |(seat, recorded): (usize, &SeatSummary)| {
            recorded.status != round.status(seat).name() || recorded.score != round.score(seat)
        };
        let differs = self.frame() == summary.frames
            && summary.machine_dependent_error().is_none()
            && (round.hash_text() != summary.hash || summary.seats.iter().enumerate().any(misreported));
        if differs { Err(self.divergence(None)) } else { Ok(()) }
    }

    fn divergence(&self, error: Option<ScriptError>) -> Divergence {
        let last_good_checkpoint = self.frame().saturating_sub(1) / CHECKPOINT_INTERVAL * CHECKPOINT_INTERVAL;
        Divergence {
            first: if last_good_checkpoint == 0 { 0 } else { last_good_checkpoint + 1 },
            last: self.frame(),
            error: error.map(Box::new),
        }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the game differs from its recording in frames {} to {}", self.first, self.last)?;
        if let Some(error) = &self.error {
            write!(formatter, ": {error}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Divergence {}
