//! What a plain round and a rewindable one have in common.

use super::{Round, Tape};
use crate::engine::{Game, Input, Status};
use crate::lua::ScriptError;
use crate::mods::Bundle;
use crate::script::{ModeInfo, OptionValue, Saved, Setup};

/// Enough to feed a round inputs and to check where they lead. Each method is as [`Round`]'s of that name.
pub trait Playable {
    fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError>;
    fn update_saved(&mut self, saved: &Saved) -> Result<(), ScriptError>;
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

    fn update_saved(&mut self, saved: &Saved) -> Result<(), ScriptError> {
        Round::update_saved(self, saved)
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

/// All that a replay is made from, as plain data.
pub trait Recordable: Playable {
    fn setup(&self) -> &Setup;
    fn mode(&self) -> &ModeInfo;
    fn options(&self, seat: usize) -> &[OptionValue];
    /// Copies, which stay as they are whatever becomes of the round.
    fn games(&self) -> Vec<Game>;
    fn tape(&self) -> Option<&Tape>;
    fn bundle(&self) -> Bundle;
    /// The mode's, and a bot's.
    fn errors(&self) -> [Option<&ScriptError>; 2];
}

impl Recordable for Round {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn mode(&self) -> &ModeInfo {
        self.host.info()
    }

    fn options(&self, seat: usize) -> &[OptionValue] {
        &self.seats[seat].options
    }

    fn games(&self) -> Vec<Game> {
        (0..self.seats()).map(|seat| self.game(seat).detached()).collect()
    }

    fn tape(&self) -> Option<&Tape> {
        self.tape.as_ref()
    }

    fn bundle(&self) -> Bundle {
        self.host.bundle()
    }

    fn errors(&self) -> [Option<&ScriptError>; 2] {
        [self.mode_error(), self.bot_error()]
    }
}
