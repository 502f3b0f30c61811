//! Looks into a rewindable round, for the window's debugger.

use std::collections::BTreeSet;

use super::Rewindable;
use crate::engine::Unshared;
use crate::lua::ScriptError;
use crate::round::{ConsoleReply, Round, VariableRow};

impl Rewindable {
    /// As [`Round::variables`].
    pub fn variables(&mut self, seat: usize, open: &BTreeSet<String>) -> Vec<VariableRow> {
        // SAFETY: the paths are only read.
        unsafe { self.copy_out(|round| round.variables(seat, open)) }
    }

    /// Runs code from a console, and then undoes whatever it did. To keep a change, pass the code to [`Round::edit`].
    pub fn try_code(&mut self, seat: usize, code: &str) -> Result<ConsoleReply, ScriptError> {
        let before = self.save(None)?;
        // SAFETY: the code is only read.
        let reply = unsafe { self.copy_out(|round| round.evaluate(seat, code)) };
        self.restore(&before);
        Ok(reply)
    }

    /// Runs `read` in the arena, and returns a copy of its result that is allocated outside.
    ///
    /// # Safety
    /// `read` must follow the rules of [`Arena::enter`](super::arena::Arena::enter).
    unsafe fn copy_out<T: Unshared>(&mut self, read: impl FnOnce(&Round) -> T) -> T {
        // SAFETY: as promised. Nothing else has the round borrowed, and the original is dropped inside.
        unsafe {
            let inside = self.arena.enter(|| read(&*self.round));
            let copy = inside.deep_clone();
            self.arena.enter(|| drop(inside));
            copy
        }
    }
}
