//! What a plain round and a rewindable one have in common.

use super::{InputLog, Round};
use crate::engine::{Game, Input, Status};
use crate::lua::ScriptError;
use crate::mods::Bundle;
use crate::script::{ModeInfo, Occupant, OptionValue, Saved, Setup};

/// Steps a round and reads the result. [`Round`]'s methods of the same names have the documentation.
pub trait Playable {
    fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError>;
    fn update_saved(&mut self, saved: &Saved) -> Result<(), ScriptError>;
    fn edit(&mut self, seat: usize, code: &str) -> Result<(), ScriptError>;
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

    fn edit(&mut self, seat: usize, code: &str) -> Result<(), ScriptError> {
        Round::edit(self, seat, code)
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

/// Everything that a replay is made from. The values are copies, so a later step or restore does not change them.
pub trait Recordable: Playable {
    fn setup(&self) -> Setup;
    /// This is borrowed, because a round's mode never changes.
    fn mode(&self) -> &ModeInfo;
    fn options(&self, seat: usize) -> Vec<OptionValue>;
    /// The people among them have no names.
    fn occupants(&self) -> Vec<Occupant>;
    fn games(&self) -> Vec<Game>;
    fn input_log(&self) -> Option<InputLog>;
    fn bundle(&self) -> Bundle;
    fn mode_error(&self) -> Option<ScriptError>;
    fn bot_error(&self) -> Option<ScriptError>;
}

impl Recordable for Round {
    fn setup(&self) -> Setup {
        self.setup.clone()
    }

    fn mode(&self) -> &ModeInfo {
        self.host.info()
    }

    fn options(&self, seat: usize) -> Vec<OptionValue> {
        self.seats[seat].options.clone()
    }

    fn occupants(&self) -> Vec<Occupant> {
        Round::occupants(self, &[])
    }

    fn games(&self) -> Vec<Game> {
        (0..self.seats()).map(|seat| self.game(seat).detached()).collect()
    }

    fn input_log(&self) -> Option<InputLog> {
        self.input_log.clone()
    }

    fn bundle(&self) -> Bundle {
        self.host.bundle()
    }

    fn mode_error(&self) -> Option<ScriptError> {
        Round::mode_error(self).cloned()
    }

    fn bot_error(&self) -> Option<ScriptError> {
        Round::bot_error(self).cloned()
    }
}
