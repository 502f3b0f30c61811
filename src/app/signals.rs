//! Ctrl-C, SIGTERM and SIGHUP ask the window or a headless match to close, so that its game is kept.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use super::warn;

/// A closing terminal sends two signals at once, and the second must not cut the saving short.
const GRACE: Duration = Duration::from_secs(2);

static RECEIVED: AtomicBool = AtomicBool::new(false);

/// A second signal ends a process that is stuck.
pub fn listen() {
    let listening = ctrlc::set_handler(|| {
        if RECEIVED.swap(true, Ordering::Relaxed) {
            thread::sleep(GRACE);
            process::exit(1);
        }
    });
    if let Err(error) = listening {
        warn(format_args!("pillbox: a signal will end the game without saving it: {error}"));
    }
}

/// Has the same effect as a signal.
#[cfg(feature = "desktop")]
pub fn ask_to_close() {
    RECEIVED.store(true, Ordering::Relaxed);
}

pub fn received() -> bool {
    RECEIVED.load(Ordering::Relaxed)
}
