//! The lazy static for code that a round may run.
//!
//! While a rewindable round runs, every allocation goes to the round's arena (see `round/rewind`). A `LazyLock` that
//! was first reached then would keep its value there, and a restore would overwrite it. This module is here because
//! `lua` is the lowest layer that needs a static.
#![allow(clippy::disallowed_types, clippy::disallowed_macros, reason = "this is the replacement for them")]

use std::cell::Cell;
use std::sync::OnceLock;

thread_local! {
    static INITIALIZING: Cell<bool> = const { Cell::new(false) };
}

/// A value that is made on first use, in the system's heap, and lasts as long as the process.
pub struct OutsideArena<T>(OnceLock<T>);

impl<T> OutsideArena<T> {
    pub const fn empty() -> OutsideArena<T> {
        OutsideArena(OnceLock::new())
    }

    /// The bounds keep `make` from capturing anything that a round owns.
    pub fn get_or_init(&'static self, make: impl FnOnce() -> T + Copy + 'static) -> &'static T {
        self.0.get_or_init(|| {
            let _guard = FlagGuard { before: INITIALIZING.replace(true) };
            make()
        })
    }
}

/// Returns true while this thread makes the value of an [`OutsideArena`].
pub fn is_initializing_static() -> bool {
    INITIALIZING.get()
}

/// Puts the flag back, even after a panic.
struct FlagGuard {
    before: bool,
}

impl Drop for FlagGuard {
    fn drop(&mut self) {
        INITIALIZING.set(self.before);
    }
}
