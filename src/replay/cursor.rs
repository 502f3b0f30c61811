//! Plays a replay's inputs into a round, and holds the round against the recorded hashes.

use std::fmt;

use super::{Replay, SeatSummary};
use crate::engine::Input;
use crate::lua::ScriptError;
use crate::round::{CHECKPOINT_INTERVAL, Playable};
use crate::script::MAX_SEATS;

/// A place in a replay.
#[derive(Clone, Debug, Default)]
pub struct ReplayCursor {
    frame: u32,
    /// For each seat: the current run of its track, and how many of that run's frames are used.
    places: [(usize, u32); MAX_SEATS],
    /// How many of the updates of `game.saved` have been made.
    saved_updates: usize,
}

/// A stretch of frames in which a game left its recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub first: u32,
    pub last: u32,
    /// An error that the recording does not have.
    pub error: Option<Box<ScriptError>>,
}

impl ReplayCursor {
    /// The frames fed so far.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The next frame's inputs alone.
    pub fn inputs(&mut self, replay: &Replay) -> [Input; MAX_SEATS] {
        self.frame += 1;
        let mut inputs = [Input::default(); MAX_SEATS];
        for ((track, (run, used)), input) in replay.input_log.tracks.iter().zip(&mut self.places).zip(&mut inputs) {
            let Some(&(recorded, frames)) = track.get(*run) else { continue };
            *input = recorded;
            (*run, *used) = if *used + 1 < frames { (*run, *used + 1) } else { (*run + 1, 0) };
        }
        inputs
    }

    /// Plays the next frame, with no check.
    pub fn step_unchecked(&mut self, replay: &Replay, round: &mut impl Playable) -> Result<(), ScriptError> {
        let frame = self.frame;
        let inputs = self.inputs(replay);
        while let Some((_, saved)) =
            replay.input_log.saved_updates.get(self.saved_updates).filter(|(at, _)| *at <= frame)
        {
            self.saved_updates += 1;
            round.update_saved(saved)?;
        }
        round.step(&inputs)
    }

    /// Plays the next frame. The error with which the recording ends is no departure from it.
    pub fn step(&mut self, replay: &Replay, round: &mut impl Playable) -> Result<(), Divergence> {
        let last = self.frame + 1 == replay.summary.frames;
        if last && replay.summary.machine_dependent_error().is_some() {
            self.frame += 1;
            return Ok(());
        }
        let error = self.step_unchecked(replay, round).err();
        if error.is_some() != (last && replay.summary.mode_error.is_some()) {
            return Err(self.divergence(error));
        }
        let recorded = self.frame.is_multiple_of(CHECKPOINT_INTERVAL).then(|| self.frame / CHECKPOINT_INTERVAL - 1);
        let recorded = recorded.and_then(|index| replay.input_log.checkpoints.get(index as usize));
        if round.frame() != self.frame || recorded.is_some_and(|&hash| hash != round.checkpoint()) {
            return Err(self.divergence(None));
        }
        self.check_end(replay, round)
    }

    /// Plays on to a frame, or to the end if that comes first.
    pub fn run_to(&mut self, frame: u32, replay: &Replay, round: &mut impl Playable) -> Result<(), Divergence> {
        while self.frame < frame.min(replay.summary.frames) {
            self.step(replay, round)?;
        }
        self.check_end(replay, round)
    }

    fn check_end(&self, replay: &Replay, round: &impl Playable) -> Result<(), Divergence> {
        let summary = &replay.summary;
        let misreported = |(seat, told): (usize, &SeatSummary)| {
            told.status != round.status(seat).name() || told.score != round.score(seat)
        };
        let differs = self.frame == summary.frames
            && summary.machine_dependent_error().is_none()
            && (round.hash_text() != summary.hash || summary.seats.iter().enumerate().any(misreported));
        if differs { Err(self.divergence(None)) } else { Ok(()) }
    }

    fn divergence(&self, error: Option<ScriptError>) -> Divergence {
        let agreed = self.frame.saturating_sub(1) / CHECKPOINT_INTERVAL * CHECKPOINT_INTERVAL;
        Divergence { first: if agreed == 0 { 0 } else { agreed + 1 }, last: self.frame, error: error.map(Box::new) }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the game differs from its recording in frames {} to {}", self.first, self.last)?;
        self.error.as_ref().map_or(Ok(()), |error| write!(formatter, ": {error}"))
    }
}

impl std::error::Error for Divergence {}
