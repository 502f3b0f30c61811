//! Sixty frames a second, whatever the monitor's rate.

use std::time::{Duration, Instant};

use crate::engine::FRAMES_PER_SECOND;

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// How often the screens look at files.
pub const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Enough to keep time on a 24 Hz monitor. A longer gap is a stall, and its frames are dropped.
const MOST_AT_ONCE: u32 = 3;

#[derive(Default)]
pub struct Clock {
    /// When the next frame is due. `None` while stopped.
    next: Option<Instant>,
}

impl Clock {
    pub fn next(&self) -> Option<Instant> {
        self.next
    }

    pub fn stop(&mut self) {
        self.next = None;
    }

    /// Runs the frames that are due, and says how many. It does not catch up by slow frames, which would keep the
    /// window from answering for several in a row.
    pub fn run_due(&mut self, now: impl Fn() -> Instant, mut frame: impl FnMut()) -> usize {
        let began = now();
        (0..self.due(began)).take_while(|&done| done == 0 || now() < began + FRAME).map(|_| frame()).count()
    }

    /// A stopped clock starts.
    pub(super) fn due(&mut self, now: Instant) -> u32 {
        let next = self.next.filter(|&next| now < next + FRAME * MOST_AT_ONCE).unwrap_or(now);
        let frames = now.checked_duration_since(next).map_or(0, |late| (late.as_nanos() / FRAME.as_nanos()) as u32 + 1);
        self.next = Some(next + FRAME * frames);
        frames
    }
}
