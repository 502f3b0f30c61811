//! Moves a network towards the answers of some lessons, by Adam's method.

use super::practice::Lesson;
use crate::ai::FEATURES;
use crate::ai::network::{COUNT_ROWS, NARROW, Row, SECOND_ROWS, Thought, UNIT, ValueNetwork, WIDE, add_times, scaled};
use crate::ai::sketch::Sketch;
use crate::engine::Random;

/// An error counts as no larger than this, so that a rare disaster does not drown all else.
const LARGEST_ERROR: f32 = 1.0;
/// What a bottle's own error counts for. The rest is in its lead over its rival, which is what decides a move.
const OWN_SHARE: f32 = 0.2;
/// Keeps the weights of rare patterns from wandering.
const DECAY: f32 = 0.02;

/// What a few features are worth at first. With no idea at all, it learns only to survive.
const HUNCHES: [(&str, f32); 8] = [
    ("viruses", 40.0),
    ("halves", -8.0),
    ("virus_stacks", -80.0),
    ("cover_stacks", -90.0),
    ("spare_stacks", -40.0),
    ("two_away", 30.0),
    ("one_away", 20.0),
    ("high", -40.0),
];

pub fn untaught(random: &mut Random) -> ValueNetwork {
    let mut network = ValueNetwork::blank();
    for (index, row) in network.rows.iter_mut().enumerate() {
        let spread = if index < COUNT_ROWS {
            0.05
        } else if index < SECOND_ROWS {
            0.1
        } else {
            0.2
        };
        *row = std::array::from_fn(|_| spread * (2.0 * random.unit() as f32 - 1.0));
        row[0] *= f32::from(index >= SECOND_ROWS);
    }
    for (name, frames) in HUNCHES {
        let feature = FEATURES.iter().position(|known| *known == name).expect("it is a feature");
        network.rows[COUNT_ROWS + feature][0] = frames / UNIT / scaled(feature, 1);
    }
    network
}

pub struct Descent {
    slopes: ValueNetwork,
    /// Running means of the slopes, and of their squares.
    means: ValueNetwork,
    squares: ValueNetwork,
}

impl Default for Descent {
    fn default() -> Descent {
        Descent { slopes: ValueNetwork::blank(), means: ValueNetwork::blank(), squares: ValueNetwork::blank() }
    }
}

impl Descent {
    fn study(&mut self, network: &ValueNetwork, Lesson { sketch, answer, rival }: &Lesson) {
        let (thought, bounded) = (network.think(sketch), |error: f32| error.clamp(-LARGEST_ERROR, LARGEST_ERROR));
        let mut error = OWN_SHARE * bounded(thought.answer - answer);
        if let Some((other, lead)) = rival {
            let other_thought = network.think(other);
            let excess = bounded(thought.answer - other_thought.answer - lead);
            self.add_slopes(network, other, other_thought, -excess);
            error += excess;
        }
        self.add_slopes(network, sketch, thought, error);
    }

    fn add_slopes(
        &mut self,
        network: &ValueNetwork,
        sketch: &Sketch,
        Thought { first, second, .. }: Thought,
        error: f32,
    ) {
        let layer = network.second_layer();
        let by_second: [f32; NARROW] =
            std::array::from_fn(|unit| if second[unit] > 0.0 { error * layer[WIDE + 1][unit] } else { 0.0 });
        let slopes = self.slopes.rows[SECOND_ROWS..].as_flattened_mut().as_chunks_mut::<NARROW>().0;
        add_times(&mut slopes[WIDE + 1], &second, error);
        add_times(&mut slopes[WIDE], &by_second, 1.0);
        let mut by_first: Row = [0.0; WIDE];
        by_first[0] = error;
        for unit in (1..WIDE).filter(|&unit| first[unit] > 0.0) {
            add_times(&mut slopes[unit], &by_second, first[unit]);
            by_first[unit] = layer[unit].iter().zip(by_second).map(|(weight, slope)| weight * slope).sum();
        }
        for &pattern in sketch.patterns() {
            add_times(&mut self.slopes.rows[usize::from(pattern)], &by_first, 1.0);
        }
        for (feature, &count) in sketch.counts.iter().enumerate() {
            add_times(&mut self.slopes.rows[COUNT_ROWS + feature], &by_first, scaled(feature, count));
        }
    }

    pub fn step<'a>(&mut self, network: &mut ValueNetwork, batch: impl Iterator<Item = &'a Lesson>, rate: f32) {
        batch.for_each(|lesson| self.study(network, lesson));
        let [weights, slopes, means, squares] =
            [network, &mut self.slopes, &mut self.means, &mut self.squares].map(|it| it.rows.as_flattened_mut());
        // The tiny terms keep the numbers from becoming subnormal, which is slow.
        for (((weight, slope), mean), square) in weights.iter_mut().zip(slopes).zip(means).zip(squares) {
            let slope = std::mem::take(slope);
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.995 * *square + 0.005 * slope * slope + 1e-20;
            *weight -= rate * (*mean / (square.sqrt() + 0.05) + DECAY * *weight);
        }
    }
}
