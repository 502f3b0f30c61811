//! Elo ratings: a Bradley-Terry fit, with error bars from a sandwich estimate that is clustered by seed.
//!
//! Every pair is given one more game, a draw, which keeps the rating of a bot that never loses finite.

use super::standings::{Pair, Standings};

/// 400 points are odds of ten to one.
pub(super) const ELO_A_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const MOST_STEPS: usize = 500;

/// Measured from the first bot, which is therefore at 0 exactly.
#[derive(Clone, Copy)]
pub struct Rating {
    pub elo: f64,
    /// Half of the 95% interval.
    pub margin: f64,
}

pub fn ratings(standings: &Standings) -> Vec<Rating> {
    let strengths = fit(standings);
    let influences = inverse_information(standings, &strengths);
    let rating = |(strength, influence): (&f64, &Vec<f64>)| Rating {
        elo: ELO_A_LOGIT * strength,
        margin: ELO_A_LOGIT * 1.96 * variance(standings, &strengths, influence).max(0.0).sqrt(),
    };
    strengths.iter().zip(&influences).map(rating).collect()
}

/// The share of the points that the pair's first bot is expected to take.
pub(super) fn expected(pair: &Pair, strengths: &[f64]) -> f64 {
    1.0 / (1.0 + libm::exp(strengths[pair.bots[1]] - strengths[pair.bots[0]]))
}

/// Newton's method, in short steps so that it does not overshoot where the results are one-sided.
fn fit(standings: &Standings) -> Vec<f64> {
    let mut strengths = vec![0.0; standings.bots];
    for _ in 0..MOST_STEPS {
        let mut surplus = vec![0.0; standings.bots];
        for pair in &standings.pairs {
            let [points, games] = pair.evidence();
            let unexpected = points + 0.5 - (games + 1.0) * expected(pair, &strengths);
            surplus[pair.bots[0]] += unexpected;
            surplus[pair.bots[1]] -= unexpected;
        }
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(weight, surplus)| weight * surplus).sum();
        let steps: Vec<f64> = inverse_information(standings, &strengths).iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

/// How far each bot's strength moves for a point more to each bot. The first is held still.
fn inverse_information(standings: &Standings, strengths: &[f64]) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![0.0; standings.bots]; standings.bots];
    for pair in &standings.pairs {
        let ([first, second], share) = (pair.bots, expected(pair, strengths));
        let information = (pair.evidence()[1] + 1.0) * share * (1.0 - share);
        for (row, column) in [(first, second), (second, first)] {
            matrix[row][row] += information;
            matrix[row][column] -= information;
        }
    }
    matrix[0].fill(0.0);
    matrix.iter_mut().for_each(|row| row[0] = 0.0);
    // Gauss-Jordan in place. The rest of the matrix is positive definite, so it needs no pivoting.
    for pivot in 1..standings.bots {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let scaled: Vec<f64> = matrix[pivot].iter().map(|value| value / divisor).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&scaled).for_each(|(value, scaled)| *value -= factor * scaled);
        }
        matrix[pivot] = scaled;
    }
    matrix
}

/// The sum of the squares of how far each seed, and each added draw, pulls one bot's strength.
fn variance(standings: &Standings, strengths: &[f64], influence: &[f64]) -> f64 {
    let (mut weights, mut from_added_draws) = (Vec::new(), 0.0);
    for pair in &standings.pairs {
        let (pull, share) = (influence[pair.bots[0]] - influence[pair.bots[1]], expected(pair, strengths));
        weights.extend([pull, -pull * share]);
        // As half a win and half a loss, so that results which never vary still leave some doubt.
        from_added_draws += pull * pull * (share * share + (1.0 - share) * (1.0 - share)) / 2.0;
    }
    standings.sum_of_squares(&weights) + from_added_draws
}
