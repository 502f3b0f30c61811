//! Catches the panics of libraries that have no other way to report a failure.
#![allow(clippy::disallowed_macros, reason = "a flag allocates nothing")]

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::lua::OutsideArena;

thread_local!(static EXPECTED: Cell<bool> = const { Cell::new(false) });

/// Catches a panic in `attempt`, and keeps it off stderr. Panics on other threads are reported as usual.
pub fn catch_quietly<T>(attempt: impl FnOnce() -> T) -> Result<T, Box<dyn Any + Send>> {
    // A process has one hook, so threads that swapped it for a while would race. Nothing else may set it.
    static HOOK: OutsideArena<()> = OutsideArena::empty();
    HOOK.get_or_init(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !EXPECTED.get() {
                usual(panic);
            }
        }));
    });
    let outer = EXPECTED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
    EXPECTED.set(outer);
    outcome
}
