mod digest;
mod random;

use proptest::test_runner::{Config, RngSeed};

use super::{Bottle, Capsule, Outcome};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

impl Bottle {
    pub(super) fn place(&mut self, capsule: &Capsule) -> Option<Outcome> {
        let (after, outcome) = self.after(capsule)?;
        *self = after;
        Some(outcome)
    }
}
