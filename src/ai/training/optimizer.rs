//! Fits a network to the targets of samples, by gradient descent with Adam.

use multiversion::multiversion;

use super::self_play::TrainingSample;
use crate::ai::FEATURES;
use crate::ai::input::NetworkInput;
use crate::ai::network::{
    Activations, COUNT_ROWS, FIRST_UNITS, FRAMES_PER_OUTPUT, SECOND_ROWS, SECOND_UNITS, ValueNetwork, WeightRow,
    add_scaled, scaled,
};
use crate::engine::{Random, Rules};

/// Errors are clipped to this, so that a rare disaster does not dominate a batch.
const MAX_ERROR: f32 = 1.0;
/// The weight of a bottle's own error. The error in its lead over its rival has weight 1, since the lead decides a
/// move.
const OWN_SHARE: f32 = 0.2;
/// Weight decay, which keeps the weights of rare patterns from drifting.
const DECAY: f32 = 0.02;

/// Starting values of a few features, in frames. Without them, the network learns only to survive.
const INITIAL_VALUES: [(&str, f32); 8] = [
    ("viruses", 40.0),
    ("halves", -8.0),
    ("virus_stacks", -80.0),
    ("cover_stacks", -90.0),
    ("spare_stacks", -40.0),
    ("two_away", 30.0),
    ("one_away", 20.0),
    ("high", -40.0),
];

/// The weights of patterns start at 0, so that those of patterns that never occur take no room in a file.
pub fn initial_network(rules: &Rules, random: &mut Random) -> ValueNetwork {
    let mut network = ValueNetwork::blank(&ValueNetwork::bottle_of(rules));
    for (index, row) in network.rows.iter_mut().enumerate().skip(COUNT_ROWS) {
        let spread = if index < SECOND_ROWS { 0.15 } else { 0.2 };
        *row = std::array::from_fn(|_| spread * (2.0 * random.unit() as f32 - 1.0));
        row[0] *= f32::from(index >= SECOND_ROWS);
    }
    for (name, frames) in INITIAL_VALUES {
        let feature = FEATURES.iter().position(|known| *known == name).expect("it is a feature");
        network.rows[COUNT_ROWS + feature][0] = frames / FRAMES_PER_OUTPUT / scaled(feature, 1);
    }
    network
}

pub struct Optimizer {
    gradients: ValueNetwork,
    /// Running means of the gradients, and of their squares.
    means: ValueNetwork,
    squares: ValueNetwork,
}

impl Default for Optimizer {
    fn default() -> Optimizer {
        Optimizer {
            gradients: ValueNetwork::blank(""),
            means: ValueNetwork::blank(""),
            squares: ValueNetwork::blank(""),
        }
    }
}

impl Optimizer {
    #[inline(always)]
    fn add_sample(&mut self, network: &ValueNetwork, TrainingSample { input, target, rival }: &TrainingSample) {
        let activations = network.forward(input);
        let bounded = |error: f32| error.clamp(-MAX_ERROR, MAX_ERROR);
        let mut error = OWN_SHARE * bounded(activations.output - target);
        if let Some((other, lead)) = rival {
            let other_activations = network.forward(other);
            let excess = bounded(activations.output - other_activations.output - lead);
            self.backpropagate(network, other, other_activations, -excess);
            error += excess;
        }
        self.backpropagate(network, input, activations, error);
    }

    #[inline(always)]
    fn backpropagate(
        &mut self,
        network: &ValueNetwork,
        input: &NetworkInput,
        Activations { first, second, .. }: Activations,
        error: f32,
    ) {
        let layer = network.second_layer();
        let by_second: [f32; SECOND_UNITS] =
            std::array::from_fn(|unit| if second[unit] > 0.0 { error * layer[FIRST_UNITS + 1][unit] } else { 0.0 });
        let gradients = self.gradients.rows[SECOND_ROWS..].as_flattened_mut().as_chunks_mut::<SECOND_UNITS>().0;
        add_scaled(&mut gradients[FIRST_UNITS + 1], &second, error);
        add_scaled(&mut gradients[FIRST_UNITS], &by_second, 1.0);
        let mut by_first: WeightRow = [0.0; FIRST_UNITS];
        by_first[0] = error;
        for unit in (1..FIRST_UNITS).filter(|&unit| first[unit] > 0.0) {
            add_scaled(&mut gradients[unit], &by_second, first[unit]);
            by_first[unit] = layer[unit].iter().zip(by_second).map(|(weight, gradient)| weight * gradient).sum();
        }
        for &pattern in input.patterns() {
            add_scaled(&mut self.gradients.rows[usize::from(pattern)], &by_first, 1.0);
        }
        for (feature, &count) in input.counts.iter().enumerate() {
            add_scaled(&mut self.gradients.rows[COUNT_ROWS + feature], &by_first, scaled(feature, count));
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn step(optimizer: &mut Optimizer, network: &mut ValueNetwork, batch: &[&TrainingSample], rate: f32) {
    for sample in batch {
        optimizer.add_sample(network, sample);
    }
    let [weights, gradients, means, squares] =
        [network, &mut optimizer.gradients, &mut optimizer.means, &mut optimizer.squares]
            .map(|network| network.rows.as_flattened_mut());
    // The tiny terms keep the numbers from becoming subnormal, which is slow.
    for (((weight, gradient), mean), square) in weights.iter_mut().zip(gradients).zip(means).zip(squares) {
        let gradient = std::mem::take(gradient);
        *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
        *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-20;
        *weight -= rate * (*mean / (square.sqrt() + 0.05) + DECAY * *weight);
    }
}
