//! Slows an offline game by stepping it on only some of the window's frames.
//!
//! The round sees the same frames at any speed, so replays and hashes do not change. Presses wait in the seats' input
//! queues until the next step.

use crate::store::Settings;

#[derive(Default)]
pub struct SpeedLimiter {
    /// How much of a step has built up, in percent.
    progress: u8,
}

impl SpeedLimiter {
    /// Call this on each of the window's frames. Returns true on `percent` of them, evenly spread.
    pub fn is_step_due(&mut self, percent: u8) -> bool {
        self.progress += percent;
        let is_due = self.progress >= Settings::FULL_SPEED;
        self.progress %= Settings::FULL_SPEED;
        is_due
    }
}
