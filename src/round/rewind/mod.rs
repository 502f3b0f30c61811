//! A round that can be saved and restored completely, whatever its scripts keep in locals, upvalues or coroutines.
//!
//! Lua cannot copy a state, so we copy its memory. The round is built and stepped inside an *arena*, a private heap
//! that the global allocator uses for as long as the round's code runs. Lua's states, every `Rc` and the heap's own
//! bookkeeping are all in there. A snapshot is a copy of those bytes, and a restore writes them back to the same
//! addresses, so every pointer between them is valid again. No destructor runs.
//!
//! That is sound only while no ownership crosses the arena's boundary. So [`Rewindable`] returns copies, never a
//! reference into the arena, and it runs none of its caller's code. The code that a round runs follows these rules:
//!
//! | Rule | Enforced by |
//! |---|---|
//! | A value that goes in or comes out is cloned, and has no `Rc` or `Arc` in it. | The compiler: `crossing.rs`, and `Game::detached` |
//! | A static keeps memory only through [`OutsideArena`](crate::lua::OutsideArena). | Clippy for our code (`.ci/clippy.toml`). A debug build for any crate's: it aborts if memory is left once a round is dropped |
//! | Memory is freed on the side that allocated it. | A debug build aborts: `checks.rs` |
//! | A round owns only memory, and so keeps no file open. | A debug build aborts: [`OpenFile`](crate::mods::OpenFile) |
#![allow(unsafe_code)]

mod allocator;
mod arena;
#[cfg(debug_assertions)]
mod checks;
mod crossing;
mod inspection;
mod regions;
mod snapshot;
#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use serde_json::Value as Json;

use super::{InputLog, Playable, Progress, Recordable, Round, Source};
use crate::engine::{Event, Game, Input, Status, Unshared};
use crate::lua::ScriptError;
use crate::mods::{Bundle, Failure, Library, Stamps};
use crate::script::{ModeInfo, Occupant, OptionValue, Player, Saved, Setup};
use arena::Arena;
use crossing::require_unshared;
use regions::MAX_REGIONS;
pub use snapshot::Snapshot;

/// A mode that holds more than this, or whose frames take longer on average, is too heavy to roll back online.
pub const HEAVY_BYTES: usize = 4 << 20;
pub const HEAVY_FRAME: Duration = Duration::from_micros(500);

const ARENA_FULL: &str = "out of memory: the game has outgrown the room in which it can be rewound";

/// A debug build checks a round's restores only until they add up to this many bytes, since each check drops the round.
#[cfg(debug_assertions)]
const BYTES_TO_CHECK: usize = 32 << 20;

/// A round with snapshots. Use a plain [`Round`] where nothing is rewound.
pub struct Rewindable {
    arena: Rc<Arena>,
    /// A box in the arena, at the same address in every snapshot.
    round: *mut Round,
    /// A copy outside the arena, which callers can borrow.
    mode: Rc<ModeInfo>,
    #[cfg(debug_assertions)]
    bytes_checked: usize,
}

impl Rewindable {
    /// As [`Round::start`]. The files that this round reads are not added to the library's `files_read`.
    pub fn start<'a>(setup: &Setup, source: impl Into<Source<'a>>) -> Result<Rewindable, Failure> {
        let mut round = Rewindable::load(setup, source.into())?;
        round.begin(setup.seed, &Json::Null, &Json::Null)?;
        Ok(round)
    }

    /// As [`Round::load`]. Any round can be restored to this state, so there is no separate type for a loaded one.
    pub(super) fn load(setup: &Setup, source: Source) -> Result<Rewindable, Failure> {
        let setup = require_unshared(setup);
        let load = || {
            let loaded = match source {
                Source::Library(library) => Round::load(setup, Source::Library(&library.detached())),
                Source::ModeOnly(library) => Round::load(setup, Source::ModeOnly(&library.detached())),
                Source::Recorded(bundle, printing) => {
                    Round::load(setup, Source::Recorded(require_unshared(bundle), printing))
                }
            };
            loaded.map(|loaded| loaded.0)
        };
        // SAFETY: the round copies the setup and the bundle, which have no shared parts, and its library is made
        // inside.
        unsafe { Rewindable::build(MAX_REGIONS, load) }
    }

    /// For a round that has not begun, returns the stamps of the files that it read. Returns `None` if the round cannot
    /// be reused with another seed, because a script drew a random number as it loaded.
    pub(super) fn stamps_if_reusable(&self) -> Option<Stamps> {
        let programs = || self.round().programs();
        if programs().any(|program| program.sandbox.has_drawn()) {
            return None;
        }
        let files = programs().flat_map(|program| program.loader.borrow().files_read()).collect();
        Stamps::of(files)
    }

    /// Runs the first hooks. `seed` may differ from the setup's only if [`Rewindable::stamps_if_reusable`] returns
    /// stamps. `bottle` and `capsules` have the form that a scenario gives them, or are null.
    pub(super) fn begin(&mut self, seed: u32, bottle: &Json, capsules: &Json) -> Result<(), ScriptError> {
        let begin = |round: &mut Round| {
            if round.setup.seed != seed {
                round.reseed(seed);
            }
            if !bottle.is_null() || !capsules.is_null() {
                round.host.open_with_json(require_unshared(bottle), require_unshared(capsules))?;
            }
            round.run_first_hooks()
        };
        // SAFETY: the JSON is copied, an error is only text, and nothing else has the round borrowed.
        unsafe { run_in_arena(&self.arena, || begin(&mut *self.round)) }.and(self.check_not_poisoned())
    }

    /// Loads a bot, and lets it play the seat from the next frame on.
    pub fn seat_bot(&mut self, seat: usize, request: &str, library: &Library) -> Result<(), Failure> {
        let load_bot = |round: &mut Round| {
            round.seat_player(seat, Player::Bot(request.into()), &library.detached(), Path::new(""))
        };
        // SAFETY: as in `load` and `begin`.
        unsafe { run_in_arena(&self.arena, || load_bot(&mut *self.round)) }
    }

    /// # Safety
    /// `start` must follow the rules of [`Arena::enter`].
    unsafe fn build(regions: usize, start: impl FnOnce() -> Result<Round, Failure>) -> Result<Rewindable, Failure> {
        let arena = Arena::new(regions);
        // SAFETY: as promised. A failure is only text, and the round stays inside.
        let round = unsafe { run_in_arena(&arena, || start().map(|round| Box::into_raw(Box::new(round)))) }?;
        // SAFETY: the round has just been made, and nothing else has it borrowed.
        let mode = Rc::new(unsafe { &*round }.mode().deep_clone());
        let rewindable = Rewindable {
            arena,
            round,
            mode,
            #[cfg(debug_assertions)]
            bytes_checked: 0,
        };
        rewindable.check_not_poisoned()?;
        Ok(rewindable)
    }

    /// This reference must stay private: a caller could clone an `Rc` or change a cell through it.
    fn round(&self) -> &Round {
        // SAFETY: the round is alive, and changes only through `&mut self`.
        unsafe { &*self.round }
    }

    fn check_not_poisoned(&self) -> Result<(), ScriptError> {
        if self.arena.is_poisoned() { Err(self.round().new_error(ARENA_FULL.into())) } else { Ok(()) }
    }

    /// Fails if the arena is poisoned. Pages that have not changed are shared with `previous`, so pass the latest
    /// snapshot if you keep many.
    pub fn save(&self, previous: Option<&Snapshot>) -> Result<Snapshot, ScriptError> {
        self.arena.save(previous).ok_or_else(|| self.round().new_error(ARENA_FULL.into()))
    }

    /// Restores any snapshot, earlier or later, any number of times. This also undoes an error.
    ///
    /// # Panics
    /// If another round saved the snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert!(self.arena.made(snapshot), "a snapshot can be restored only by the round that saved it");
        // SAFETY: the snapshot is this arena's, nothing is borrowed from `&mut self`, and a dropped round is restored
        // at once.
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

    /// Frees everything that the round owns, including what a poisoned round has outside the arena.
    ///
    /// # Safety
    /// The round must not be used again, unless it is restored.
    unsafe fn drop_round(&mut self) {
        // SAFETY: the box was made inside. If a destructor panics, the panic hook reports it, and memory only leaks.
        let _ =
            panic::catch_unwind(AssertUnwindSafe(|| unsafe { self.arena.enter(|| drop(Box::from_raw(self.round))) }));
    }

    /// The size in bytes of a snapshot that shares no pages.
    pub fn size(&self) -> usize {
        self.arena.size()
    }

    /// The bytes that are allocated, including Lua's garbage. Free space between them adds to [`Rewindable::size`].
    pub fn allocated_bytes(&self) -> usize {
        self.arena.live_bytes()
    }

    /// Frees the mode's garbage. No script can observe that.
    pub fn collect_garbage(&mut self) {
        let collect = |round: &Round| round.host.program().sandbox.collect_garbage();
        // SAFETY: nothing crosses the boundary, and nothing else has the round borrowed.
        unsafe { self.arena.enter(|| collect(&*self.round)) }
    }

    /// Returns a copy, which a later step or restore does not change.
    pub fn game(&self, seat: usize) -> Game {
        self.round().game(seat).detached()
    }

    pub fn progress(&self, seat: usize) -> Progress {
        Progress::of(&self.round().game(seat))
    }

    /// Copies of the last frame's events.
    pub fn events(&self, seat: usize) -> Vec<Event> {
        self.round().game(seat).detached_events()
    }

    pub fn shared_mode(&self) -> Rc<ModeInfo> {
        self.mode.clone()
    }

    pub fn over(&self) -> bool {
        self.round().over()
    }
}

impl Playable for Rewindable {
    fn step(&mut self, inputs: &[Input]) -> Result<(), ScriptError> {
        self.check_not_poisoned()?;
        // SAFETY: inputs own nothing, an error is only text, and nothing else has the round borrowed.
        let stepped = unsafe { run_in_arena(&self.arena, || (*self.round).step(inputs)) };
        stepped.and(self.check_not_poisoned())
    }

    fn update_saved(&mut self, saved: &Saved) -> Result<(), ScriptError> {
        self.check_not_poisoned()?;
        // SAFETY: the table is copied and has no shared parts. The rest is as in `step`.
        let updated = unsafe { run_in_arena(&self.arena, || (*self.round).update_saved(require_unshared(saved))) };
        updated.and(self.check_not_poisoned())
    }

    fn edit(&mut self, seat: usize, code: &str) -> Result<(), ScriptError> {
        self.check_not_poisoned()?;
        // SAFETY: the code is only borrowed, and is copied. The rest is as in `step`.
        let edited = unsafe { run_in_arena(&self.arena, || (*self.round).edit(seat, code)) };
        edited.and(self.check_not_poisoned())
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

    fn occupants(&self) -> Vec<Occupant> {
        self.round().occupants(&[])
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

/// Runs `body` in the arena, and returns a copy of its error that is allocated outside.
///
/// # Safety
/// As for [`Arena::enter`].
unsafe fn run_in_arena<T: Copy, E: Unshared>(arena: &Arena, body: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    // SAFETY: as promised. The error that was made inside is dropped inside.
    unsafe {
        arena.enter(body).map_err(|error| {
            let copy = error.clone();
            arena.enter(|| drop(error));
            copy
        })
    }
}
