//! Time, as the lobby and the match see it.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::engine::FRAMES_PER_SECOND;

pub trait TimeSource: Send + Sync {
    /// The time since a fixed moment.
    fn now(&self) -> Duration;

    /// Runs `work`, and returns the CPU time that it took.
    fn measure(&self, work: &mut dyn FnMut()) -> Duration;

    /// How long an update waits for a [`Task`](crate::mods::Task) that it has just started. Real time does not wait.
    /// Simulated time waits for the result, so that a run does not depend on the speed of a thread.
    fn task_timeout(&self) -> Duration;
}

pub struct SystemClock {
    started: Instant,
}

impl SystemClock {
    pub fn start() -> SystemClock {
        SystemClock { started: Instant::now() }
    }
}

impl TimeSource for SystemClock {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn measure(&self, work: &mut dyn FnMut()) -> Duration {
        let began = ThreadTime::now();
        work();
        began.elapsed()
    }

    fn task_timeout(&self) -> Duration {
        Duration::ZERO
    }
}

/// The number of whole frames in a time.
pub fn frames_in(time: Duration) -> u32 {
    time.saturating_mul(FRAMES_PER_SECOND).as_secs().try_into().unwrap_or(u32::MAX)
}
