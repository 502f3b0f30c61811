//! The round that runs ahead of the confirmed one, on guessed inputs.
//!
//! It keeps one snapshot, of the state just before its first guess. When a guess proves wrong, it restores that snapshot,
//! plays the frames that have been confirmed since, saves again, and plays the rest with new guesses. So it copies its
//! state at most twice in a tick, however many frames it goes back.

use std::time::Duration;

use super::confirmed::ConfirmedRound;
use super::own_inputs::OwnInputs;
use crate::engine::{FRAMES_PER_SECOND, Game};
use crate::lua::ScriptError;
use crate::mods::{Failure, Library};
use crate::net::clock::{TimeSource, frames_in};
use crate::net::wire::FrameInputs;
use crate::round::{Playable, Rewindable, Snapshot, Source};
use crate::script::Setup;

/// After this many right guesses the snapshot is moved forward anyway. That limits the length of a rollback.
const SNAPSHOT_INTERVAL: usize = 30;
const MAX_HEAP_PER_HELD_BYTE: usize = 4;
const MIN_TICKS_BETWEEN_COLLECTIONS: u32 = 2 * FRAMES_PER_SECOND;
/// The wait after a collection is this many times its cost, so that a large heap is collected rarely.
const WAIT_PER_COLLECTION_TIME: u32 = 500;
/// The CPU time that one tick may spend on frames which the confirmed round has played already.
const CATCH_UP_BUDGET: Duration = Duration::from_millis(4);

pub struct Prediction {
    round: Rewindable,
    /// How many actions the mode has.
    actions: usize,
    /// How many frames were played before the first guess. All of them were confirmed.
    certain: usize,
    /// The inputs of the frames after those.
    guesses: Vec<FrameInputs>,
    /// The state after the `certain` frames, while there are guesses. Otherwise it is kept only so that the next
    /// snapshot can share its pages.
    snapshot: Option<Snapshot>,
    ticks_to_collection: u32,
}

impl Prediction {
    pub fn new(setup: &Setup, library: &Library, actions: usize) -> Result<Prediction, Failure> {
        let round = Rewindable::start(setup, Source::ModeOnly(&library.muted()))?;
        Ok(Prediction {
            round,
            actions,
            certain: 0,
            guesses: Vec::new(),
            snapshot: None,
            ticks_to_collection: MIN_TICKS_BETWEEN_COLLECTIONS,
        })
    }

    /// How many frames this round has stepped through, guesses included.
    pub fn stepped(&self) -> usize {
        self.certain + self.guesses.len()
    }

    pub fn game(&self, seat: usize) -> Game {
        self.round.game(seat)
    }

    /// The memory that counts against rollback. A snapshot also copies the free space between allocations, but one
    /// small allocation can keep a heap from shrinking, so that space is forgiven up to a point.
    pub fn held_bytes(&self) -> usize {
        self.round.allocated_bytes().max(self.round.size() / MAX_HEAP_PER_HELD_BYTE)
    }

    /// Collects garbage now and then, since Lua keeps what a mode has let go until it has allocated as much again. Call
    /// this once a tick. There must be no guesses.
    pub fn collect_garbage_when_due(&mut self, clock: &dyn TimeSource) {
        if self.ticks_to_collection > 0 {
            self.ticks_to_collection -= 1;
            return;
        }
        let cost = clock.measure(&mut || self.round.collect_garbage());
        self.ticks_to_collection = frames_in(cost * WAIT_PER_COLLECTION_TIME).max(MIN_TICKS_BETWEEN_COLLECTIONS);
    }

    /// A script's error is ignored, since a wrong guess may have caused it. A real error reaches the confirmed round too.
    fn step(&mut self, inputs: FrameInputs) {
        let _ = self.round.step(&inputs.map(|input| input.unpack(self.actions)));
    }

    /// Plays a frame that can never be taken back. There must be no guesses.
    pub fn play_certain(&mut self, inputs: FrameInputs) {
        self.step(inputs);
        self.certain += 1;
    }

    /// Plays the next frame. Fails if the round has outgrown the memory in which it can be saved.
    pub fn advance(&mut self, confirmed: &ConfirmedRound, own: &OwnInputs) -> Result<(), ScriptError> {
        let inputs = own.best_guess(self.stepped(), confirmed);
        if self.guesses.is_empty() {
            if self.certain < confirmed.frames().len() {
                self.play_certain(inputs);
                return Ok(());
            }
            self.snapshot = Some(self.round.save(self.snapshot.as_ref())?);
        }
        self.step(inputs);
        self.guesses.push(inputs);
        Ok(())
    }

    /// Rolls back and plays up to the same frame again, if a guess has proved wrong. Fails as [`Prediction::advance`] does.
    pub fn correct(&mut self, confirmed: &ConfirmedRound, own: &OwnInputs) -> Result<(), ScriptError> {
        let real = &confirmed.frames()[self.certain..];
        let known = real.len().min(self.guesses.len());
        if known < SNAPSHOT_INTERVAL && real[..known] == self.guesses[..known] {
            return Ok(());
        }
        let stepped = self.stepped();
        self.drop_guesses();
        while self.stepped() < stepped {
            self.advance(confirmed, own)?;
        }
        Ok(())
    }

    pub fn drop_guesses(&mut self) {
        if let Some(snapshot) = &self.snapshot
            && !self.guesses.is_empty()
        {
            self.round.restore(snapshot);
            self.guesses.clear();
        }
    }

    /// Plays frames that the confirmed round has played, within a time budget. There must be no guesses.
    pub fn catch_up(&mut self, confirmed: &ConfirmedRound, clock: &dyn TimeSource) {
        let mut spent = Duration::ZERO;
        while self.certain < confirmed.played() && spent < CATCH_UP_BUDGET {
            spent += clock.measure(&mut || self.play_certain(confirmed.frames()[self.certain]));
        }
    }
}
