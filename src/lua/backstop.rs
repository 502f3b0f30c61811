//! The limit on CPU time, for whatever is slower than its price in instructions.
//!
//! Reading that clock takes longer than most hooks do. So a thread moves a pulse on, Lua compares it before every
//! instruction, and the clock is read only when it has moved.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cpu_time::ThreadTime;

use super::OutsideArena;
use super::limits::TIME_LIMIT;

const BEAT: Duration = Duration::from_millis(100);

unsafe extern "C" {
    /// Defined in C, since link-time optimisation for wasm drops a static that Rust exports.
    #[link_name = "pillbox_pulse"]
    safe static PULSE: AtomicUsize;
}

/// Starts the thread that moves the pulse for all states, unless it is running.
pub fn start_pulse() {
    static STARTED: OutsideArena<()> = OutsideArena::empty();
    let beat = || {
        loop {
            std::thread::sleep(BEAT);
            PULSE.fetch_add(1, Ordering::Relaxed);
        }
    };
    // In a page, which has no threads, Lua moves the pulse itself.
    STARTED.get_or_init(move || drop(std::thread::Builder::new().name("pulse".into()).spawn(beat)));
}

/// It starts when it is first read, which is within a beat of when it should.
pub struct Stopwatch {
    started: Cell<Option<ThreadTime>>,
    pub limit: Cell<Duration>,
}

impl Default for Stopwatch {
    fn default() -> Stopwatch {
        Stopwatch { started: Cell::new(None), limit: Cell::new(TIME_LIMIT) }
    }
}

impl Stopwatch {
    #[inline]
    pub fn reset(&self) {
        self.started.set(None);
    }

    pub fn is_overdue(&self) -> bool {
        let started = self.started.get().unwrap_or_else(ThreadTime::now);
        self.started.set(Some(started));
        started.elapsed() >= self.limit.get()
    }
}
