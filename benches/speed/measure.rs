//! Timing and printing.

use std::time::{Duration, Instant};

pub struct Bench {
    word: String,
}

impl Bench {
    pub fn from_arguments() -> Bench {
        Bench { word: std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default() }
    }

    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.word)
    }

    /// Prints a figure, if it is wanted.
    pub fn figure(&self, name: &str, measure: impl FnOnce() -> String) {
        if self.wants(name) {
            println!("{name:52}{}", measure());
        }
    }
}

/// The fastest of many passes: the one that other programs disturbed least.
pub fn best_seconds(mut pass: impl FnMut()) -> f64 {
    let (began, mut best, mut passes) = (Instant::now(), Duration::MAX, 0);
    while passes < 3 || began.elapsed() < Duration::from_secs(2) {
        let start = Instant::now();
        pass();
        best = best.min(start.elapsed());
        passes += 1;
    }
    best.as_secs_f64()
}

/// In millions a second.
pub fn rate(count: usize, pass: impl FnMut()) -> f64 {
    count as f64 / best_seconds(pass) / 1e6
}
