//! What a plain round and a rewindable one have in common.

use super::Round;
use crate::engine::{Input, Status};
use crate::lua::ScriptError;

/// Enough to feed a round inputs and to check where they lead. Each method is as [`Round`]'s of that name.
pub trait Playable {
    fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError>;
    fn frame(&self) -> u32;
    fn hash(&self) -> u64;
    fn checkpoint(&self) -> u64;
    fn status(&self, seat: usize) -> Status;
    fn score(&self, seat: usize) -> i64;

    fn hash_text(&self) -> String {
        format!("{:016x}", self.hash())
    }
}

impl Playable for Round {
    #[inline(always)]
    fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        Round::step(self, inputs)
    }

    fn frame(&self) -> u32 {
        Round::frame(self)
    }

    fn hash(&self) -> u64 {
        Round::hash(self)
    }

    fn checkpoint(&self) -> u64 {
        Round::checkpoint(self)
    }

    fn status(&self, seat: usize) -> Status {
        Round::status(self, seat)
    }

    fn score(&self, seat: usize) -> i64 {
        self.game(seat).score()
    }
}
