//! Fits plain weights for the features to a network's values, by least squares. Weights suit bottles of any size, so bots
//! use them where they have no network.

use crate::ai::FEATURES;
use crate::ai::input::COUNTS;

/// A feature has a weight for each of these numbers of viruses in eight columns, as in `scripts/lib/strategy.lua`.
pub const STAGES: [f64; 4] = [2.0, 10.0, 30.0, 70.0];
const UNKNOWNS: usize = COUNTS * STAGES.len();
/// Pulls each weight towards 0, and more strongly towards the same feature's weight at the next stage.
const RIDGE: f64 = 3.0;
const SMOOTHING: f64 = 100.0;
/// A placement that is this many frames behind the best counts half as much in the fit.
const HALF_WEIGHT_LOSS: f64 = 70.0;
const SWEEPS: usize = 5000;

/// One placement of a capsule.
pub struct Alternative {
    /// The features of the bottle that it leaves, and the network's value of that bottle in frames.
    pub counts: [u8; COUNTS],
    pub value: f64,
    /// How far the whole move is behind the capsule's best.
    pub loss: f64,
}

/// The normal equations: `products` times the weights is `targets`.
pub struct LinearFit {
    products: Vec<[f64; UNKNOWNS]>,
    targets: [f64; UNKNOWNS],
}

/// The two stages that a bottle is between, each with its share.
fn stages_of(viruses: f64) -> [(usize, f64); 2] {
    let stage = STAGES[1..STAGES.len() - 1].iter().filter(|&&limit| viruses > limit).count();
    let share = ((viruses - STAGES[stage]) / (STAGES[stage + 1] - STAGES[stage])).clamp(0.0, 1.0);
    [(stage, 1.0 - share), (stage + 1, share)]
}

impl Default for LinearFit {
    fn default() -> LinearFit {
        let mut products = vec![[0.0; UNKNOWNS]; UNKNOWNS];
        for row in 0..UNKNOWNS {
            products[row][row] += RIDGE;
            if row % STAGES.len() > 0 {
                for (one, other) in [(row, row - 1), (row - 1, row)] {
                    products[one][one] += SMOOTHING;
                    products[one][other] -= SMOOTHING;
                }
            }
        }
        LinearFit { products, targets: [0.0; UNKNOWNS] }
    }
}

impl LinearFit {
    /// Only the differences between one capsule's placements matter, so each is compared with their mean.
    pub fn add_capsule(&mut self, alternatives: &[Alternative], viruses_in_eight_columns: f64) {
        let importance = |it: &Alternative| 1.0 / (1.0 + (it.loss / HALF_WEIGHT_LOSS) * (it.loss / HALF_WEIGHT_LOSS));
        let total: f64 = alternatives.iter().map(importance).sum();
        let mean = |of: &dyn Fn(&Alternative) -> f64| {
            alternatives.iter().map(|it| importance(it) * of(it)).sum::<f64>() / total
        };
        let mean_value = mean(&|it| it.value);
        let mean_counts: [f64; COUNTS] = std::array::from_fn(|feature| mean(&|it| it.counts[feature].into()));
        let stages = stages_of(viruses_in_eight_columns);
        for alternative in alternatives {
            let staged = |feature: usize| {
                let more = f64::from(alternative.counts[feature]) - mean_counts[feature];
                stages.map(|(stage, share)| (feature * STAGES.len() + stage, share * more))
            };
            let terms = Vec::from_iter((0..COUNTS).flat_map(staged));
            for &(row, term) in &terms {
                let term = term * importance(alternative);
                self.targets[row] += term * (alternative.value - mean_value);
                for &(column, other_term) in &terms {
                    self.products[row][column] += term * other_term;
                }
            }
        }
    }

    /// Each feature's weight at each stage, by the Gauss-Seidel method.
    pub fn solve(&self) -> Vec<(&'static str, [f64; STAGES.len()])> {
        let mut weights = [0.0; UNKNOWNS];
        for row in (0..UNKNOWNS).cycle().take(SWEEPS * UNKNOWNS) {
            let fitted: f64 = self.products[row].iter().zip(&weights).map(|(product, weight)| product * weight).sum();
            weights[row] += (self.targets[row] - fitted) / self.products[row][row];
        }
        FEATURES.iter().copied().zip(weights.as_chunks().0.iter().copied()).collect()
    }
}
