//! A round that can be saved and restored whole, whatever its scripts keep in locals, upvalues or coroutines.
//!
//! Lua cannot copy a state, so we copy its memory. The round is built and stepped inside an *arena*, a private heap that
//! the global allocator uses for as long as the round's code runs. Lua's states, every `Rc` and the heap's own records
//! are all in there. A snapshot is a copy of those bytes, and a restore writes them back to the same addresses, so every
//! pointer between them is valid again. No destructor runs.
//!
//! That is sound only while no ownership crosses the arena's edge. So [`Rewindable`] never lends its `Round` and runs
//! none of its caller's code, and the code of a round keeps these rules:
//!
//! | Rule | Held by |
//! |---|---|
//! | A value that goes in or comes out is cloned, and has no `Rc` or `Arc` in it. | The compiler: `crossing.rs`, and `Game::detached` |
//! | A static keeps memory only through [`OutsideArena`](crate::lua::OutsideArena). | Clippy for our code (`.ci/clippy.toml`). A debug build for any crate's: it aborts if memory is left once a round is dropped |
//! | Memory is freed on the side that allocated it. | A debug build aborts: `checks.rs` |
//! | A round owns only memory, and so keeps no file open. | A debug build aborts: [`OpenFile`](crate::mods::OpenFile) |
#![allow(unsafe_code)]

mod allocator;
mod arena;
mod blocks;
#[cfg(debug_assertions)]
mod checks;
mod crossing;
mod snapshot;
#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;

use serde_json::Value as Json;

use super::{InputLog, Playable, Recordable, Round, Source};
use crate::engine::{Game, Input, Status, Unshared};
use crate::lua::ScriptError;
use crate::mods::{Bundle, Failure, Library, Stamps};
use crate::script::{ModeInfo, OptionValue, Player, Saved, Setup};
use arena::Arena;
use blocks::BLOCKS;
use crossing::crossing;
pub use snapshot::Snapshot;

const NO_ROOM: &str = "out of memory: the game has outgrown the room in which it can be rewound";

/// A debug build checks a round's restores until they come to this many bytes, since each check drops the whole round.
#[cfg(debug_assertions)]
const BYTES_TO_CHECK: usize = 32 << 20;

/// Use a plain [`Round`] where nothing is rewound.
pub struct Rewindable {
    arena: Rc<Arena>,
    /// A box in the arena, at the same place in every snapshot.
    round: *mut Round,
    /// A copy outside the arena, which callers can borrow.
    mode: Box<ModeInfo>,
    #[cfg(debug_assertions)]
    bytes_checked: usize,
}

impl Rewindable {
    /// As [`Round::start`]. A library does not note the files that this round reads.
    pub fn start<'a>(setup: &Setup, source: impl Into<Source<'a>>) -> Result<Rewindable, Failure> {
        let mut round = Rewindable::load(setup, source.into())?;
        round.begin(setup.seed, &Json::Null, &Json::Null)?;
        Ok(round)
    }

    /// As [`Round::load`]. A snapshot can go back to this state, so it has no type of its own.
    pub(super) fn load(setup: &Setup, source: Source) -> Result<Rewindable, Failure> {
        let setup = crossing(setup);
        let load = || {
            let loaded = match source {
                Source::Library(library) => Round::load(setup, Source::Library(&library.detached())),
                Source::ModeOnly(library) => Round::load(setup, Source::ModeOnly(&library.detached())),
                Source::Recorded(bundle, printing) => Round::load(setup, Source::Recorded(crossing(bundle), printing)),
            };
            loaded.map(|loaded| loaded.0)
        };
        // SAFETY: the round copies the setup and the bundle, which have no shared parts, and its library is made inside.
        unsafe { Rewindable::build(BLOCKS, load) }
    }

    /// Of a round that is only loaded: the files that it has read, unless it would be another with another seed.
    pub(super) fn stamps(&self) -> Option<Stamps> {
        let programs = || self.round().programs();
        let files = programs().flat_map(|program| program.loader.borrow().files_read()).collect();
        Stamps::of(files).filter(|_| programs().all(|program| !program.sandbox.has_drawn()))
    }

    /// The seed must be the one that it was loaded with, unless it has [`stamps`](Rewindable::stamps).
    /// `bottle` and `capsules` are as a scenario would give them, or null.
    pub(super) fn begin(&mut self, seed: u32, bottle: &Json, capsules: &Json) -> Result<(), ScriptError> {
        let begin = |round: &mut Round| {
            if round.setup.seed != seed {
                round.reseed(seed);
            }
            if !bottle.is_null() || !capsules.is_null() {
                round.host.open_with_json(crossing(bottle), crossing(capsules))?;
            }
            round.run_first_hooks()
        };
        // SAFETY: the JSON is copied, an error is only text, and nothing else has the round borrowed.
        unsafe { attempt(&self.arena, || begin(&mut *self.round)) }.and(self.check_room())
    }

    /// From now on a bot plays the seat.
    pub fn seat_bot(&mut self, seat: usize, request: &str, library: &Library) -> Result<(), Failure> {
        let seat = |round: &mut Round| {
            round.seat_player(seat, Player::Bot(request.into()), &library.detached(), Path::new(""))
        };
        // SAFETY: as in `load` and `begin`.
        unsafe { attempt(&self.arena, || seat(&mut *self.round)) }
    }

    /// # Safety
    /// `start` must keep the rules of [`Arena::enter`].
    unsafe fn build(blocks: usize, start: impl FnOnce() -> Result<Round, Failure>) -> Result<Rewindable, Failure> {
        let arena = Arena::new(blocks);
        // SAFETY: as promised. A failure is only text, and the round stays inside.
        let round = unsafe { attempt(&arena, || start().map(|round| Box::into_raw(Box::new(round)))) }?;
        // SAFETY: the round has just been made, and nothing else has it borrowed.
        let mode = Box::new(unsafe { &*round }.mode().deep_clone());
        let rewindable = Rewindable {
            arena,
            round,
            mode,
            #[cfg(debug_assertions)]
            bytes_checked: 0,
        };
        rewindable.check_room()?;
        Ok(rewindable)
    }

    /// Nothing that has an `Rc` or a cell in it may be passed on from here.
    fn round(&self) -> &Round {
        // SAFETY: the round is alive, and changes only through `&mut self`.
        unsafe { &*self.round }
    }

    fn check_room(&self) -> Result<(), ScriptError> {
        if self.arena.is_poisoned() { Err(self.round().new_error(NO_ROOM.into())) } else { Ok(()) }
    }

    /// Fails if the round has run out of room. Memory is shared with `like` where the two are the same, so give the
    /// latest snapshot when many are kept.
    pub fn save(&self, like: Option<&Snapshot>) -> Result<Snapshot, ScriptError> {
        self.arena.save(like).ok_or_else(|| self.round().new_error(NO_ROOM.into()))
    }

    /// Goes to any snapshot, earlier or later, as often as is wanted. That also undoes an error.
    ///
    /// # Panics
    /// If another round saved it.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert!(self.arena.made(snapshot), "a snapshot can be restored only by the round that saved it");
        // SAFETY: the snapshot is this arena's, nothing is borrowed from `&mut self`, and the round is back at once.
        unsafe {
            if self.arena.is_poisoned() {
                self.drop_round();
            } else {
                #[cfg(debug_assertions)]
                self.check_for_outside_owners();
            }
            self.arena.restore(snapshot);
        }
    }

    /// A restore would hide that a static owns memory in the arena, so this looks for such memory first.
    ///
    /// # Safety
    /// As for [`Rewindable::drop_round`].
    #[cfg(debug_assertions)]
    unsafe fn check_for_outside_owners(&mut self) {
        if self.bytes_checked < BYTES_TO_CHECK {
            self.bytes_checked += self.size();
            // SAFETY: as promised.
            unsafe { self.drop_round() };
            self.arena.abort_unless_empty();
        }
    }

    /// Frees what the round has, outside the arena too.
    ///
    /// # Safety
    /// The round must not be used again, unless it is restored.
    unsafe fn drop_round(&mut self) {
        // SAFETY: the box was made inside. A panic has been reported by then, and only leaks.
        let _ =
            panic::catch_unwind(AssertUnwindSafe(|| unsafe { self.arena.enter(|| drop(Box::from_raw(self.round))) }));
    }

    /// The bytes that a snapshot takes if it shares none.
    pub fn size(&self) -> usize {
        self.arena.size()
    }

    /// A copy, which stays as it is whatever becomes of the round.
    pub fn game(&self, seat: usize) -> Game {
        self.round().game(seat).detached()
    }

    pub fn over(&self) -> bool {
        self.round().over()
    }
}

impl Playable for Rewindable {
    fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.check_room()?;
        // SAFETY: inputs own nothing, an error is only text, and nothing else has the round borrowed.
        let stepped = unsafe { attempt(&self.arena, || (*self.round).step(inputs)) };
        stepped.and(self.check_room())
    }

    fn update_saved(&mut self, saved: &Saved) -> Result<(), ScriptError> {
        self.check_room()?;
        // SAFETY: the table is copied and has no shared parts. The rest is as in `step`.
        let updated = unsafe { attempt(&self.arena, || (*self.round).update_saved(crossing(saved))) };
        updated.and(self.check_room())
    }

    fn frame(&self) -> u32 {
        self.round().frame()
    }

    fn hash(&self) -> u64 {
        self.round().hash()
    }

    fn checkpoint(&self) -> u64 {
        self.round().checkpoint()
    }

    fn status(&self, seat: usize) -> Status {
        self.round().status(seat)
    }

    fn score(&self, seat: usize) -> i64 {
        self.round().game(seat).score()
    }
}

impl Recordable for Rewindable {
    fn setup(&self) -> Setup {
        self.round().setup().deep_clone()
    }

    fn mode(&self) -> &ModeInfo {
        &self.mode
    }

    fn options(&self, seat: usize) -> Vec<OptionValue> {
        self.round().seat(seat).options.deep_clone()
    }

    fn games(&self) -> Vec<Game> {
        Recordable::games(self.round())
    }

    fn input_log(&self) -> Option<InputLog> {
        self.round().input_log().map(Unshared::deep_clone)
    }

    fn bundle(&self) -> Bundle {
        self.round().host.program().loader.borrow().bundle().deep_clone()
    }

    fn mode_error(&self) -> Option<ScriptError> {
        self.round().mode_error().map(Unshared::deep_clone)
    }

    fn bot_error(&self) -> Option<ScriptError> {
        self.round().bot_error().map(Unshared::deep_clone)
    }
}

impl Drop for Rewindable {
    fn drop(&mut self) {
        // SAFETY: this is the round's last use.
        unsafe { self.drop_round() };
    }
}

/// Runs `body` in the arena, and gives a copy of its error.
///
/// # Safety
/// As for [`Arena::enter`].
unsafe fn attempt<T: Copy, E: Unshared>(arena: &Arena, body: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    // SAFETY: as promised. The error that was made inside is dropped inside.
    unsafe {
        arena.enter(body).map_err(|error| {
            let copy = error.clone();
            arena.enter(|| drop(error));
            copy
        })
    }
}
