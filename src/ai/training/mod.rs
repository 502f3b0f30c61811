//! Teaches a network, from nothing, by its own games. `docs/expert.md` has the method. The same plan and bottles
//! give the same network on every machine.

mod descent;
mod practice;

use super::ValueNetwork;
use crate::engine::{Bottle, Kicks, Random, Rules};
use descent::Descent;
pub use practice::TrainingStats;
use practice::{Lesson, Practice};

/// The lessons that a generation adds, how many are remembered, and how many of those it studies.
const NEW_LESSONS: usize = 8_000;
const REMEMBERED: usize = 160_000;
const STUDIED: usize = 64_000;
const BATCH: usize = 256;
/// The size of a step falls from the first of these to the second.
const RATES: [f32; 2] = [1e-3, 3e-5];

pub struct Training<'a> {
    pub network: ValueNetwork,
    practice: Practice<'a>,
    descent: Descent,
    lessons: std::collections::VecDeque<Lesson>,
    random: Random,
}

impl<'a> Training<'a> {
    /// Its games begin with these bottles, and the rules must be such that [`ValueNetwork::suits`] them.
    pub fn new(bottles: &'a [Bottle], rules: &'a Rules, kicks: &'a Kicks, seed: u32) -> Training<'a> {
        let mut random = Random::new(seed, 0);
        let (network, practice) = (descent::untaught(&mut random), Practice { bottles, rules, kicks });
        Training { network, practice, descent: Descent::default(), lessons: Default::default(), random }
    }

    /// Plays some games and learns from them. `progress` is from 0 to 1.
    pub fn generation(&mut self, progress: f32, record: &mut TrainingStats) {
        let wanted = self.lessons.len() + NEW_LESSONS;
        while self.lessons.len() < wanted {
            self.lessons.extend(self.practice.play(&self.network, &mut self.random, record));
        }
        self.lessons.drain(..self.lessons.len().saturating_sub(REMEMBERED));
        let rate = RATES[1] + (RATES[0] - RATES[1]) * (1.0 - progress) * (1.0 - progress);
        for _ in 0..STUDIED / BATCH {
            let batch = (0..BATCH).map(|_| &self.lessons[self.random.below(self.lessons.len() as u64) as usize]);
            self.descent.step(&mut self.network, batch, rate);
        }
    }
}
