//! A separable natural evolution strategy.
//!
//! It keeps a normal distribution for each number. A generation draws candidates from those, and then moves each mean
//! and standard deviation towards the better candidates. It uses only their ranks, so it tolerates noise and outliers.

use std::f64::consts::TAU;

use crate::engine::Random;

pub struct EvolutionStrategy {
    /// The best guess so far.
    pub mean: Vec<f64>,
    /// The standard deviation of each number.
    spread: Vec<f64>,
    /// Each candidate's distance from the mean, in standard deviations.
    deviations: Vec<Vec<f64>>,
    random: Random,
}

impl EvolutionStrategy {
    /// `step` is the first standard deviation, as a share of each number's size.
    pub fn new(start: Vec<f64>, step: f64, random: Random) -> EvolutionStrategy {
        // A share of zero would never move, so a zero is treated like the smallest other number.
        let sizes = || start.iter().map(|number| number.abs());
        let smallest = sizes().filter(|&size| size > 0.0).min_by(f64::total_cmp).unwrap_or(1.0);
        let spread = sizes().map(|size| step * size.max(smallest)).collect();
        EvolutionStrategy { mean: start, spread, deviations: Vec::new(), random }
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.random.unit())).sqrt() * libm::cos(TAU * self.random.unit())
    }

    /// Candidates come in opposite pairs, so that with no evidence the mean has no reason to move.
    pub fn propose(&mut self, pairs: usize) -> Vec<Vec<f64>> {
        self.deviations.clear();
        for _ in 0..pairs {
            let deviation: Vec<_> = (0..self.mean.len()).map(|_| self.normal()).collect();
            self.deviations.extend([deviation.iter().map(|distance| -distance).collect(), deviation]);
        }
        let candidate = |deviation: &Vec<f64>| {
            self.mean.iter().zip(&self.spread).zip(deviation).map(|((mean, spread), by)| mean + spread * by).collect()
        };
        self.deviations.iter().map(candidate).collect()
    }

    /// Moves towards the last candidates that had the highest fitness.
    pub fn learn(&mut self, fitnesses: &[f64]) {
        let count = fitnesses.len() as f64;
        let size = self.mean.len() as f64;
        // A candidate's share depends on its rank, from -2 / count to 2 / count. Equal candidates get equal shares.
        let share = |fitness: &f64| {
            let lead: f64 = fitnesses.iter().map(|other| f64::from(fitness.total_cmp(other) as i8)).sum();
            2.0 * lead / (count * count)
        };
        let shares: Vec<_> = fitnesses.iter().map(share).collect();
        let spread_rate = (3.0 + libm::log(size)) / (10.0 * size.sqrt());
        for (index, (mean, spread)) in self.mean.iter_mut().zip(&mut self.spread).enumerate() {
            let pulls = || shares.iter().zip(&self.deviations).map(|(share, deviation)| (share, deviation[index]));
            *mean += *spread * pulls().map(|(share, by)| share * by).sum::<f64>();
            *spread *= libm::exp(spread_rate * pulls().map(|(share, by)| share * by * by).sum::<f64>());
        }
    }
}
