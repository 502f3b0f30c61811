//! What the games have come to, in memory that does not grow with their number.
//!
//! Games of one seed share their viruses and capsules, so the seed, and not the game, is the unit of every interval.

use crate::cli::batch::wilson_interval;

pub enum Ending {
    /// By the bot of this number.
    Won(usize),
    Draw,
    Timeout,
    Error(String),
}

#[derive(Clone, Copy, Default)]
pub struct Pair {
    pub bots: [usize; 2],
    pub wins: [u64; 2],
    pub draws: u64,
    pub timeouts: u64,
    pub errors: u64,
    /// For each bot, the seeds on which it won from both seats.
    sweeps: [u64; 2],
}

pub struct Standings {
    pub bots: usize,
    pub seeds: u64,
    pub pairs: Vec<Pair>,
    /// The seed that is being played, and how many of its games are in.
    current: Vec<Pair>,
    played: usize,
    /// Over the seeds, the sum of the product of each two numbers of the pairs' [`Pair::evidence`].
    products: Vec<f64>,
}

impl Pair {
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.timeouts + self.errors
    }

    /// What a rating rests on: the first bot's points, and the games that were played to an end.
    pub fn evidence(&self) -> [f64; 2] {
        [self.wins[0] as f64 + self.draws as f64 / 2.0, (self.wins[0] + self.wins[1] + self.draws) as f64]
    }

    pub fn win_rate(&self, side: usize) -> f64 {
        self.wins[side] as f64 / self.games() as f64
    }

    /// A seed's two games count as two if they are unrelated, and as one if they always end alike.
    pub fn win_interval(&self, side: usize) -> (f64, f64) {
        let (rate, games) = (self.win_rate(side), self.games() as f64);
        let (swept, variance) = (self.sweeps[side] as f64 / (games / 2.0), rate * (1.0 - rate));
        let correlation = if variance > 0.0 { (swept - rate * rate) / variance } else { 1.0 };
        let trials = games / (1.0 + correlation.clamp(0.0, 1.0));
        wilson_interval(rate * trials, trials)
    }

    fn add_seed(&mut self, seed: &Pair) {
        for side in 0..2 {
            self.wins[side] += seed.wins[side];
            self.sweeps[side] += seed.wins[side] / 2;
        }
        self.draws += seed.draws;
        self.timeouts += seed.timeouts;
        self.errors += seed.errors;
    }
}

impl Standings {
    pub fn new(bots: usize) -> Standings {
        let opponents = |first| (first + 1..bots).map(move |second| Pair { bots: [first, second], ..Pair::default() });
        let pairs: Vec<_> = (0..bots).flat_map(opponents).collect();
        let products = vec![0.0; (2 * pairs.len()).pow(2)];
        Standings { bots, seeds: 0, current: pairs.clone(), pairs, played: 0, products }
    }

    /// Who sits where in each game of a seed, in the order in which [`Standings::add`] takes them.
    pub fn seatings(&self) -> Vec<[usize; 2]> {
        self.pairs.iter().flat_map(|&Pair { bots: [first, second], .. }| [[first, second], [second, first]]).collect()
    }

    pub fn add(&mut self, ending: &Ending) {
        let pair = &mut self.current[self.played / 2];
        match ending {
            Ending::Won(bot) => pair.wins[usize::from(*bot == pair.bots[1])] += 1,
            Ending::Draw => pair.draws += 1,
            Ending::Timeout => pair.timeouts += 1,
            Ending::Error(_) => pair.errors += 1,
        }
        self.played += 1;
        if self.played == 2 * self.pairs.len() {
            self.close_seed();
        }
    }

    fn close_seed(&mut self) {
        let evidence: Vec<f64> = self.current.iter().flat_map(Pair::evidence).collect();
        for (row, first) in self.products.chunks_mut(evidence.len()).zip(&evidence) {
            row.iter_mut().zip(&evidence).for_each(|(sum, second)| *sum += first * second);
        }
        for (total, seed) in self.pairs.iter_mut().zip(&mut self.current) {
            total.add_seed(seed);
            *seed = Pair { bots: seed.bots, ..Pair::default() };
        }
        (self.seeds, self.played) = (self.seeds + 1, 0);
    }

    /// Over the seeds, the sum of the square of a weighted sum of the pairs' evidence.
    pub fn sum_of_squares(&self, weights: &[f64]) -> f64 {
        let weighted = |row: &[f64]| row.iter().zip(weights).map(|(sum, weight)| sum * weight).sum::<f64>();
        self.products.chunks(weights.len()).zip(weights).map(|(row, weight)| weighted(row) * weight).sum()
    }
}
