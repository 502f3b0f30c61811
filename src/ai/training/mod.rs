//! Trains a value network by temporal-difference learning on its own games.
//!
//! Each *generation* plays games with the current network (`self_play.rs`), and adds a sample for each bottle to a
//! replay buffer. It then fits the network to random batches from that buffer (`optimizer.rs`). A sample also has a
//! *rival*: the bottle that another good placement would have left. Training aims mostly at the gap between the two,
//! since gaps decide moves. The same game, seed and generations give the same network on every machine. See also
//! `docs/expert.md`.

mod linear;
mod optimizer;
mod self_play;

use std::collections::VecDeque;

use super::ValueNetwork;
use crate::engine::{Bottle, Kicks, Random, Rules};
use linear::LinearFit;
pub use linear::STAGES;
use optimizer::Optimizer;
use self_play::TrainingSample;
pub use self_play::TrainingStats;

/// How many samples one share of a generation adds, how many the buffer holds, and how many a generation trains on.
const SHARE_SAMPLES: usize = 1_000;
const BUFFER_SAMPLES: usize = 32_000;
const TRAINED_SAMPLES: usize = 48_000;
const BATCH: usize = 256;
/// The learning rate falls from the first of these to the second.
const LEARNING_RATES: [f32; 2] = [2e-3, 3e-5];
const LINEAR_GAMES: usize = 400;

/// The garbage that one opponent sent in one real game.
pub struct Attacks {
    /// The frame of each attack, in order, and its number of halves.
    pub halves: Vec<(u32, usize)>,
    /// The game's length. In a longer game the attacks repeat.
    pub frames: u32,
}

/// What the trainer knows of a mode.
pub struct TrainingGame {
    pub rules: Rules,
    /// Training games start from these.
    pub bottles: Vec<Bottle>,
    /// Each training game meets one of these, if there are any.
    pub opponents: Vec<Attacks>,
    /// What a combo of two runs is worth, in typical capsules.
    pub attack: f32,
}

/// One share of a generation's games. Shares can be played at the same time.
#[derive(Default)]
pub struct Experience {
    samples: Vec<TrainingSample>,
    stats: TrainingStats,
}

pub struct Training<'a> {
    pub network: ValueNetwork,
    /// The totals of the games that have been learnt from.
    pub stats: TrainingStats,
    game: &'a TrainingGame,
    optimizer: Optimizer,
    samples: VecDeque<TrainingSample>,
    seed: u32,
    generation: u64,
}

impl<'a> Training<'a> {
    pub const SHARES: u64 = 8;

    /// A network to `start` from must suit the game's rules.
    pub fn new(game: &'a TrainingGame, start: Option<ValueNetwork>, seed: u32) -> Training<'a> {
        let mut network = start.unwrap_or_else(|| optimizer::initial_network(&game.rules, &mut Random::new(seed, 0)));
        network.follows_time_scale = true;
        Training {
            network,
            stats: TrainingStats::default(),
            game,
            optimizer: Optimizer::default(),
            samples: VecDeque::new(),
            seed,
            generation: 0,
        }
    }

    /// Each share has a stream, and learning has the one after them.
    fn random(&self, share: u64) -> Random {
        Random::new(self.seed, 1 + self.generation * (Training::SHARES + 1) + share)
    }

    /// Plays one share of this generation's games. Threads cannot share the game's `kicks`, so each brings a copy.
    pub fn play(&self, share: u64, kicks: &Kicks) -> Experience {
        let mut random = self.random(share);
        let mut experience = Experience::default();
        while experience.samples.len() < SHARE_SAMPLES {
            experience.samples.extend(self_play::play(
                self.game,
                kicks,
                &self.network,
                &mut random,
                &mut experience.stats,
            ));
        }
        experience
    }

    /// Learns from every share, and ends the generation. `progress` is from 0 to 1.
    pub fn learn(&mut self, shares: Vec<Experience>, progress: f32) {
        for share in shares {
            self.samples.extend(share.samples);
            self.stats.add(&share.stats);
        }
        self.samples.drain(..self.samples.len().saturating_sub(BUFFER_SAMPLES));
        let mut random = self.random(Training::SHARES);
        let rate = LEARNING_RATES[1] + (LEARNING_RATES[0] - LEARNING_RATES[1]) * (1.0 - progress) * (1.0 - progress);
        for _ in 0..TRAINED_SAMPLES / BATCH {
            let batch = (0..BATCH).map(|_| &self.samples[random.below(self.samples.len() as u64) as usize]);
            optimizer::step(&mut self.optimizer, &mut self.network, &Vec::from_iter(batch), rate);
        }
        self.generation += 1;
    }

    /// For each feature, its weight at each of [`STAGES`] that best imitates the network.
    pub fn linear_weights(&self, kicks: &Kicks) -> Vec<(&'static str, [f64; STAGES.len()])> {
        let mut fit = LinearFit::default();
        let mut random = Random::new(self.seed, u64::MAX);
        for _ in 0..LINEAR_GAMES {
            self_play::demonstrate(self.game, kicks, &self.network, &mut random, &mut fit);
        }
        fit.solve()
    }
}
