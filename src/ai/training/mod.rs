//! Trains a value network from scratch, by temporal-difference learning on its own games.
//!
//! Each *generation* plays games with the current network (`self_play.rs`), and adds a sample for each bottle to a
//! replay buffer. It then fits the network to random batches from that buffer (`optimizer.rs`). A sample also has a
//! *rival*: the bottle that another good placement would have left. Training aims mostly at the gap between the two,
//! since gaps decide moves. The same seed, bottles and generations give the same network on every machine. See also
//! `docs/expert.md`.

mod optimizer;
mod self_play;

use std::collections::VecDeque;

use super::ValueNetwork;
use crate::engine::{Bottle, Kicks, Random, Rules};
use optimizer::Optimizer;
pub use self_play::TrainingStats;
use self_play::{SelfPlay, TrainingSample};

/// How many samples a generation adds, how many the buffer holds, and how many a generation trains on.
const NEW_SAMPLES: usize = 8_000;
const BUFFER_SAMPLES: usize = 160_000;
const TRAINED_SAMPLES: usize = 64_000;
const BATCH: usize = 256;
/// The learning rate falls from the first of these to the second.
const LEARNING_RATES: [f32; 2] = [1e-3, 3e-5];

pub struct Training<'a> {
    pub network: ValueNetwork,
    self_play: SelfPlay<'a>,
    optimizer: Optimizer,
    samples: VecDeque<TrainingSample>,
    random: Random,
}

impl<'a> Training<'a> {
    /// Training games start from `bottles`. [`ValueNetwork::suits`] must be true of `rules`.
    pub fn new(bottles: &'a [Bottle], rules: &'a Rules, kicks: &'a Kicks, seed: u32) -> Training<'a> {
        let mut random = Random::new(seed, 0);
        Training {
            network: optimizer::initial_network(&mut random),
            self_play: SelfPlay { bottles, rules, kicks },
            optimizer: Optimizer::default(),
            samples: VecDeque::new(),
            random,
        }
    }

    /// Plays some games and learns from them. `progress` is from 0 to 1.
    pub fn generation(&mut self, progress: f32, stats: &mut TrainingStats) {
        let wanted = self.samples.len() + NEW_SAMPLES;
        while self.samples.len() < wanted {
            self.samples.extend(self.self_play.play(&self.network, &mut self.random, stats));
        }
        self.samples.drain(..self.samples.len().saturating_sub(BUFFER_SAMPLES));
        let rate = LEARNING_RATES[1] + (LEARNING_RATES[0] - LEARNING_RATES[1]) * (1.0 - progress) * (1.0 - progress);
        for _ in 0..TRAINED_SAMPLES / BATCH {
            let batch = (0..BATCH).map(|_| &self.samples[self.random.below(self.samples.len() as u64) as usize]);
            self.optimizer.step(&mut self.network, batch, rate);
        }
    }
}
