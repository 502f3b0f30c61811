//! Values that are made on first use and last as long as the process.

use std::cell::Cell;
use std::sync::OnceLock;

thread_local! {
    static MAKING: Cell<bool> = const { Cell::new(false) };
}

/// The one kind of lazy static that a round may reach. Any other could be made in the memory of a rewindable round,
/// and be rewound with it.
pub struct Lasting<T>(OnceLock<T>);

impl<T> Lasting<T> {
    pub const fn empty() -> Lasting<T> {
        Lasting(OnceLock::new())
    }

    /// The bounds keep `make` from bringing along anything that a round owns.
    pub fn get_or_make(&'static self, make: impl FnOnce() -> T + Copy + 'static) -> &'static T {
        self.0.get_or_init(|| {
            let _outer = Making(MAKING.replace(true));
            make()
        })
    }
}

/// Whether what this thread allocates now is for a [`Lasting`].
pub fn is_making_lasting() -> bool {
    MAKING.get()
}

/// Puts the flag back, even after a panic.
struct Making(bool);

impl Drop for Making {
    fn drop(&mut self) {
        MAKING.set(self.0);
    }
}
