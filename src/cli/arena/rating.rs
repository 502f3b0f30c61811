//! Elo ratings: a Bradley-Terry fit, with error bars from a sandwich estimate that is clustered by seed.
//!
//! In that model each bot has a strength, and the log of the odds that one beats another is the difference of their
//! strengths. [`fit`] finds the strengths that make the results most likely. The games of one seed are not independent,
//! so [`variance`] adds up each seed's effect on a strength, and not each game's.
//!
//! Every pair is given one more game, a draw, which keeps the rating of a bot that never loses finite.

use super::results::{ArenaResults, BotPair};

/// 400 points are odds of ten to one.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_STEPS: usize = 500;

/// A rating is measured from the first bot, which is therefore at 0 exactly.
#[derive(Clone, Copy)]
pub struct Rating {
    pub elo: f64,
    /// Half of the 95% interval.
    pub margin: f64,
}

pub fn ratings(results: &ArenaResults) -> Vec<Rating> {
    let strengths = fit(results);
    let influences = inverse_information(results, &strengths);
    let rating = |(strength, influence): (&f64, &Vec<f64>)| Rating {
        elo: ELO_PER_LOGIT * strength,
        margin: ELO_PER_LOGIT * 1.96 * variance(results, &strengths, influence).max(0.0).sqrt(),
    };
    strengths.iter().zip(&influences).map(rating).collect()
}

/// The share of the points that the pair's first bot is expected to take.
pub(super) fn expected(pair: &BotPair, strengths: &[f64]) -> f64 {
    1.0 / (1.0 + libm::exp(strengths[pair.bots[1]] - strengths[pair.bots[0]]))
}

/// Newton's method, in short steps so that it does not overshoot where the results are one-sided.
fn fit(results: &ArenaResults) -> Vec<f64> {
    let mut strengths = vec![0.0; results.bots];
    for _ in 0..MAX_STEPS {
        let mut surplus = vec![0.0; results.bots];
        for pair in &results.pairs {
            let [points, games] = pair.points_and_games();
            let unexpected = points + 0.5 - (games + 1.0) * expected(pair, &strengths);
            surplus[pair.bots[0]] += unexpected;
            surplus[pair.bots[1]] -= unexpected;
        }
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(weight, surplus)| weight * surplus).sum();
        let steps: Vec<f64> = inverse_information(results, &strengths).iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

/// The inverse of the Fisher information matrix. Row `i`, column `j` is how far bot `i`'s strength moves if bot `j`
/// scores one more point. The first bot's strength is fixed at 0.
fn inverse_information(results: &ArenaResults, strengths: &[f64]) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![0.0; results.bots]; results.bots];
    for pair in &results.pairs {
        let [first, second] = pair.bots;
        let share = expected(pair, strengths);
        let information = (pair.points_and_games()[1] + 1.0) * share * (1.0 - share);
        for (row, column) in [(first, second), (second, first)] {
            matrix[row][row] += information;
            matrix[row][column] -= information;
        }
    }
    matrix[0].fill(0.0);
    for row in &mut matrix {
        row[0] = 0.0;
    }
    // Gauss-Jordan in place. The rest of the matrix is positive definite, so it needs no pivoting.
    for pivot in 1..results.bots {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let scaled: Vec<f64> = matrix[pivot].iter().map(|value| value / divisor).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            for (value, scaled) in row.iter_mut().zip(&scaled) {
                *value -= factor * scaled;
            }
        }
        matrix[pivot] = scaled;
    }
    matrix
}

/// The variance of one bot's strength: the sum of the squared effects on it of each seed and of each added draw.
/// `influence` is that bot's row of [`inverse_information`].
fn variance(results: &ArenaResults, strengths: &[f64], influence: &[f64]) -> f64 {
    let mut weights = Vec::new();
    let mut from_added_draws = 0.0;
    for pair in &results.pairs {
        let effect = influence[pair.bots[0]] - influence[pair.bots[1]];
        let share = expected(pair, strengths);
        weights.extend([effect, -effect * share]);
        // The draw counts as half a win and half a loss, so that results which never vary still have an error bar.
        from_added_draws += effect * effect * (share * share + (1.0 - share) * (1.0 - share)) / 2.0;
    }
    results.sum_of_squares(&weights) + from_added_draws
}
