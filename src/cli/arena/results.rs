//! The results so far, in memory that does not grow with their number.
//!
//! Games of one seed share their viruses and capsules, so the seed, and not the game, is the unit of every interval.

use crate::cli::batch::wilson_interval;

pub enum ArenaOutcome {
    /// The bot with this number won.
    Won(usize),
    Draw,
    Timeout,
    Error(String),
}

impl ArenaOutcome {
    /// A game that nobody has won counts as a draw.
    pub fn half_points_of(&self, bot: usize) -> usize {
        if let ArenaOutcome::Won(winner) = self { 2 * usize::from(*winner == bot) } else { 1 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct BotPair {
    pub bots: [usize; 2],
    pub wins: [u64; 2],
    pub draws: u64,
    pub timeouts: u64,
    pub errors: u64,
    /// For each bot, the seeds on which it won from both seats.
    sweeps: [u64; 2],
}

pub struct ArenaResults {
    pub bots: usize,
    pub seeds: u64,
    pub pairs: Vec<BotPair>,
    /// The results of the seed that is being played.
    current: Vec<BotPair>,
    /// How many of that seed's games have been added.
    played: usize,
    /// A square matrix, row by row. Each seed gives a vector: the [`BotPair::points_and_games`] of every pair. This is
    /// the sum of each such vector's outer product with itself.
    products: Vec<f64>,
}

impl BotPair {
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.timeouts + self.errors
    }

    /// Returns what the ratings are fitted to: the first bot's points, and the games that were played to an end.
    pub fn points_and_games(&self) -> [f64; 2] {
        [self.wins[0] as f64 + self.draws as f64 / 2.0, (self.wins[0] + self.wins[1] + self.draws) as f64]
    }

    pub fn win_rate(&self, side: usize) -> f64 {
        self.wins[side] as f64 / self.games() as f64
    }

    /// The 95% interval of the win rate. A seed's two games count as two trials if their results are independent, and
    /// as one if they are always the same.
    pub fn win_interval(&self, side: usize) -> (f64, f64) {
        let rate = self.win_rate(side);
        let games = self.games() as f64;
        let swept = self.sweeps[side] as f64 / (games / 2.0);
        let variance = rate * (1.0 - rate);
        let correlation = if variance > 0.0 { (swept - rate * rate) / variance } else { 1.0 };
        let trials = games / (1.0 + correlation.clamp(0.0, 1.0));
        wilson_interval(rate * trials, trials)
    }

    fn add_seed(&mut self, seed: &BotPair) {
        for side in 0..2 {
            self.wins[side] += seed.wins[side];
            self.sweeps[side] += seed.wins[side] / 2;
        }
        self.draws += seed.draws;
        self.timeouts += seed.timeouts;
        self.errors += seed.errors;
    }
}

impl ArenaResults {
    pub fn new(bots: usize) -> ArenaResults {
        let opponents =
            |first| (first + 1..bots).map(move |second| BotPair { bots: [first, second], ..BotPair::default() });
        let pairs: Vec<_> = (0..bots).flat_map(opponents).collect();
        let products = vec![0.0; (2 * pairs.len()).pow(2)];
        ArenaResults { bots, seeds: 0, current: pairs.clone(), pairs, played: 0, products }
    }

    /// Who sits where in each game of a seed, in the order in which [`ArenaResults::add`] takes them.
    pub fn seatings(&self) -> Vec<[usize; 2]> {
        self.pairs
            .iter()
            .flat_map(|&BotPair { bots: [first, second], .. }| [[first, second], [second, first]])
            .collect()
    }

    pub fn add(&mut self, outcome: &ArenaOutcome) {
        let pair = &mut self.current[self.played / 2];
        match outcome {
            ArenaOutcome::Won(bot) if *bot == pair.bots[0] => pair.wins[0] += 1,
            ArenaOutcome::Won(_) => pair.wins[1] += 1,
            ArenaOutcome::Draw => pair.draws += 1,
            ArenaOutcome::Timeout => pair.timeouts += 1,
            ArenaOutcome::Error(_) => pair.errors += 1,
        }
        self.played += 1;
        if self.played == 2 * self.pairs.len() {
            self.close_seed();
        }
    }

    fn close_seed(&mut self) {
        let points_and_games: Vec<f64> = self.current.iter().flat_map(BotPair::points_and_games).collect();
        for (row, first) in self.products.chunks_mut(points_and_games.len()).zip(&points_and_games) {
            for (sum, second) in row.iter_mut().zip(&points_and_games) {
                *sum += first * second;
            }
        }
        for (total, seed) in self.pairs.iter_mut().zip(&mut self.current) {
            total.add_seed(seed);
            *seed = BotPair { bots: seed.bots, ..BotPair::default() };
        }
        self.seeds += 1;
        self.played = 0;
    }

    /// For each seed, takes the weighted sum of the pairs' points and games, and squares it. Returns the total of those
    /// squares.
    pub fn sum_of_squares(&self, weights: &[f64]) -> f64 {
        let weighted = |row: &[f64]| row.iter().zip(weights).map(|(sum, weight)| sum * weight).sum::<f64>();
        self.products.chunks(weights.len()).zip(weights).map(|(row, weight)| weighted(row) * weight).sum()
    }
}
