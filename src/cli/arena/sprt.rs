//! A sequential probability ratio test: is the first bot a given number of Elo points stronger, or no stronger at all?
//!
//! The two games of a seed are alike, so a seed is one trial, with five possible scores. The likelihood of a mean score is
//! that of the likeliest distribution which has that mean. Chess engines are tested in the same way.

use serde::Serialize;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
const BISECTIONS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Stronger,
    NotStronger,
    Undecided,
}

#[derive(Clone, Copy, Serialize)]
pub struct Sprt {
    pub elo: u32,
    pub verdict: Verdict,
    /// The log of the likelihood ratio. The test ends when it reaches `bound` or minus `bound`.
    pub llr: f64,
    pub bound: f64,
    /// How many seeds gave the first bot 0, 1, 2, 3 and 4 half points.
    #[serde(skip)]
    seeds: [u64; 5],
}

impl Sprt {
    pub fn new(elo: u32) -> Sprt {
        let bound = libm::log((1.0 - ERROR_RATE) / ERROR_RATE);
        Sprt { elo, verdict: Verdict::Undecided, llr: 0.0, bound, seeds: [0; 5] }
    }

    pub fn add_seed(&mut self, half_points: usize) {
        self.seeds[half_points] += 1;
        let stronger = 1.0 / (1.0 + libm::pow(10.0, -f64::from(self.elo) / 400.0));
        self.llr = self.log_likelihood(stronger) - self.log_likelihood(0.5);
        if self.llr.abs() >= self.bound {
            self.verdict = if self.llr > 0.0 { Verdict::Stronger } else { Verdict::NotStronger };
        }
    }

    /// It is relative to the likelihood of the observed distribution. The likeliest distribution with this mean divides
    /// each observed share by `1 + tilt * (score - mean)`, for the tilt that bisection finds.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let terms = || {
            let seen = (0..5).zip(self.seeds).filter(|&(_, count)| count > 0);
            seen.map(|(half_points, count)| (f64::from(half_points) / 4.0 - mean, count as f64))
        };
        let mut range = [-1.0 / (1.0 - mean), 1.0 / mean];
        let mut tilt = 0.0;
        for _ in 0..BISECTIONS {
            tilt = (range[0] + range[1]) / 2.0;
            let slope: f64 = terms().map(|(excess, count)| count * excess / (1.0 + tilt * excess)).sum();
            range[usize::from(slope < 0.0)] = tilt;
        }
        -terms().map(|(excess, count)| count * libm::log(1.0 + tilt * excess)).sum::<f64>()
    }
}
