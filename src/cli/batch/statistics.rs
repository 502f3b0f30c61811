//! Summaries whose memory does not grow with the number of games.

use std::collections::BTreeMap;

/// How often each value came up.
#[derive(Clone, Default)]
pub struct Histogram {
    pub(super) counts: BTreeMap<i64, u64>,
    /// How many low bits are dropped from each value, to limit the number of different values.
    dropped_bits: u32,
}

impl Histogram {
    /// Medians are exact up to this many different values.
    pub(super) const MAX_VALUES: usize = 1 << 16;

    pub fn add(&mut self, value: impl Into<i64>) {
        *self.counts.entry(value.into() >> self.dropped_bits).or_default() += 1;
        while self.counts.len() > Histogram::MAX_VALUES {
            self.dropped_bits += 1;
            for (value, count) in std::mem::take(&mut self.counts) {
                *self.counts.entry(value >> 1).or_default() += count;
            }
        }
    }

    pub fn median(&self) -> Option<f64> {
        let total: u64 = self.counts.values().sum();
        let nth = |place: u64| {
            let mut seen = 0;
            let found = self.counts.iter().find(|&(_, count)| {
                seen += count;
                seen > place
            });
            found.map(|(&value, _)| (value << self.dropped_bits) as f64)
        };
        Some((nth(total.checked_sub(1)? / 2)? + nth(total / 2)?) / 2.0)
    }
}

/// The 95% confidence interval of a rate. Wilson's method stays accurate near 0 and 1, where good bots are.
pub fn wilson_interval(successes: f64, trials: f64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let spread = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    let bound = |spread: f64| ((successes + Z * Z / 2.0 + spread) / (trials + Z * Z)).clamp(0.0, 1.0);
    (bound(-spread), bound(spread))
}
