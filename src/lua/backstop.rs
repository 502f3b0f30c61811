//! The backstop: a limit on CPU time, which stops code that is much slower than its price in instructions.
//!
//! Reading the CPU clock takes longer than most hooks do, so it must be rare. A background thread increments a counter,
//! the *pulse*, ten times a second. Lua compares the pulse with the last value it saw before every instruction, and in
//! its own long loops (see `c/config.h`). Only when the pulse has changed does it call `Meter::check_time`, which reads the
//! clock. Unlike the instruction limit, this limit depends on the machine.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cpu_time::ThreadTime;

use super::limits::TIME_LIMIT;
use super::{OutsideArena, Tracing};

const PULSE_INTERVAL: Duration = Duration::from_millis(100);
/// Traced code is several times slower, and must not reach a limit that it would not reach untraced.
const TRACED_TIME_FACTOR: u32 = 20;

unsafe extern "C" {
    /// Defined in C, since link-time optimisation for wasm drops a static that Rust exports.
    #[link_name = "pillbox_pulse"]
    safe static PULSE: AtomicUsize;
}

/// Starts the one thread that advances the pulse for all states, unless it is already running.
pub fn start_pulse_thread() {
    static STARTED: OutsideArena<()> = OutsideArena::empty();
    let advance_pulse = || {
        loop {
            std::thread::sleep(PULSE_INTERVAL);
            PULSE.fetch_add(1, Ordering::Relaxed);
        }
    };
    // Spawning fails in a web page, which has no threads. Lua advances the pulse itself there.
    STARTED.get_or_init(move || drop(std::thread::Builder::new().name("pulse".into()).spawn(advance_pulse)));
}

/// Measures CPU time from the first check after a reset, which is at most one pulse late.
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

    pub fn is_expired(&self) -> bool {
        let started = self.started.get().unwrap_or_else(ThreadTime::now);
        self.started.set(Some(started));
        started.elapsed() >= self.limit.get() * if Tracing::is_on() { TRACED_TIME_FACTOR } else { 1 }
    }
}
