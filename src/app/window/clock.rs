//! Sixty frames a second, whatever the monitor's rate.

use std::time::{Duration, Instant};

use crate::engine::FRAMES_PER_SECOND;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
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

    /// How many frames to step now. A stopped clock starts.
    pub fn due(&mut self, now: Instant) -> u32 {
        let next = self.next.filter(|&next| now < next + FRAME * MOST_AT_ONCE).unwrap_or(now);
        let frames = now.checked_duration_since(next).map_or(0, |late| (late.as_nanos() / FRAME.as_nanos()) as u32 + 1);
        self.next = Some(next + FRAME * frames);
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_monitor_gets_sixty_frames_a_second() {
        for rate in [24, 30, 50, 60, 75, 144, 1000] {
            let (start, mut clock) = (Instant::now(), Clock::default());
            let frames: u32 = (0..=10 * rate).map(|wake| clock.due(start + Duration::from_secs(1) * wake / rate)).sum();
            assert_eq!(frames, 601, "at {rate} Hz");
        }
    }

    #[test]
    fn a_stall_is_followed_by_one_frame() {
        for stall in [70, 500, 3_600_000].map(Duration::from_millis) {
            let (start, mut clock) = (Instant::now(), Clock::default());
            let wakes = [start, start + stall, start + stall + FRAME / 2, start + stall + FRAME];
            assert_eq!(wakes.map(|now| clock.due(now)), [1, 1, 0, 1]);
        }
    }
}
