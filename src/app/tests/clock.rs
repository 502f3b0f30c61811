use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::app::clock::{Clock, FRAME};

#[test]
fn every_monitor_gets_sixty_frames_a_second() {
    for rate in [24, 30, 50, 60, 75, 144, 1000] {
        let start = Instant::now();
        let mut clock = Clock::default();
        let frames: u32 = (0..=10 * rate).map(|wake| clock.due(start + Duration::from_secs(1) * wake / rate)).sum();
        assert_eq!(frames, 601, "at {rate} Hz");
    }
}

#[test]
fn a_stall_is_followed_by_one_frame() {
    for stall in [70, 500, 3_600_000].map(Duration::from_millis) {
        let start = Instant::now();
        let mut clock = Clock::default();
        let wakes = [start, start + stall, start + stall + FRAME / 2, start + stall + FRAME];
        assert_eq!(wakes.map(|now| clock.due(now)), [1, 1, 0, 1]);
    }
}

#[test]
fn only_quick_frames_catch_up() {
    for (cost, frames) in [(FRAME / 4, 3), (FRAME * 2, 1)] {
        let now = Cell::new(Instant::now());
        let mut clock = Clock::default();
        clock.due(now.get());
        now.set(now.get() + FRAME * 3);
        assert_eq!(clock.run_due(|| now.get(), || now.set(now.get() + cost)), frames);
    }
}
