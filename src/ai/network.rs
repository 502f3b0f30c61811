//! A small neural network that values standard bottles.
//!
//! It has two hidden layers with ReLU. The input is mostly sparse (see `input.rs`), so the first layer is a sum of one
//! row of weights for each pattern that is present. The weights are stored as integers, and evaluation only adds and
//! multiplies in a fixed order, so every machine gets the same bits.

use super::input::{COUNTS, NetworkInput, PATTERNS};
use crate::engine::{Matching, Rules};

/// The sizes of the two hidden layers. Unit 0 of the first layer skips the second, and is added to the output.
pub const FIRST_UNITS: usize = 32;
pub const SECOND_UNITS: usize = 16;

/// Where each group of weights begins among the rows: first the patterns, then the counts, then the second layer. A row
/// of the second layer holds the weights from two units of the first.
pub const COUNT_ROWS: usize = PATTERNS;
pub const SECOND_ROWS: usize = COUNT_ROWS + COUNTS;
/// The second layer's biases, and then its weights in the output.
pub const LAST_ROW: usize = SECOND_ROWS + FIRST_UNITS * SECOND_UNITS / FIRST_UNITS;
const ROWS: usize = LAST_ROW + 1;

/// The output is in units of this many frames, and is relative to `FRAMES_PER_VIRUS` for each virus.
pub const FRAMES_PER_OUTPUT: f32 = 200.0;
pub const FRAMES_PER_VIRUS: f32 = 70.0;

/// Scales a feature's count to about 0 to 1, which training needs.
pub fn scaled(feature: usize, count: u8) -> f32 {
    // `viruses`, `halves`, `drop`, `touching` and the others that can reach dozens.
    const LARGE: u64 = 1 | 1 << 1 | 1 << 6 | 1 << 7 | 1 << 8 | 1 << 9 | 1 << 11 | 1 << 21 | 1 << 22 | 1 << 27 | 1 << 32;
    f32::from(count) * if LARGE >> feature & 1 == 1 { 0.0625 } else { 0.25 }
}

/// A weight is written as two of these digits, and is a whole multiple of `1 / STEPS`.
const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/";
const STEPS: f32 = 512.0;
const HEADER: &str = "pillbox network 1\n";

pub type WeightRow = [f32; FIRST_UNITS];

#[derive(Clone, Debug, PartialEq)]
pub struct ValueNetwork {
    pub(super) rows: Box<[WeightRow; ROWS]>,
}

/// The output of each layer for one input.
pub struct Activations {
    pub first: WeightRow,
    pub second: [f32; SECOND_UNITS],
    pub output: f32,
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

impl ValueNetwork {
    pub(super) fn blank() -> ValueNetwork {
        ValueNetwork { rows: vec![[0.0; FIRST_UNITS]; ROWS].try_into().expect("it has that many rows") }
    }

    pub fn suits(rules: &Rules) -> bool {
        (rules.width, rules.height, rules.colors, rules.run, rules.matching) == (8, 16, 3, 4, Matching::Lines)
    }

    /// The weights from each unit of the first layer, and then the two halves of the last row.
    pub(super) fn second_layer(&self) -> &[[f32; SECOND_UNITS]] {
        self.rows[SECOND_ROWS..].as_flattened().as_chunks().0
    }

    #[inline]
    pub(super) fn forward(&self, input: &NetworkInput) -> Activations {
        let mut first = [0.0; FIRST_UNITS];
        for &pattern in input.patterns() {
            add_scaled(&mut first, &self.rows[usize::from(pattern)], 1.0);
        }
        for (feature, &count) in input.counts.iter().enumerate() {
            add_scaled(&mut first, &self.rows[COUNT_ROWS + feature], scaled(feature, count));
        }
        let direct = first[0];
        let layer = &self.second_layer()[..FIRST_UNITS + 2];
        let first = first.map(|sum| if sum > 0.0 { sum } else { 0.0 });
        let mut second = layer[FIRST_UNITS];
        for unit in 1..FIRST_UNITS {
            add_scaled(&mut second, &layer[unit], first[unit]);
        }
        let second = second.map(|sum| if sum > 0.0 { sum } else { 0.0 });
        let output = second.iter().zip(layer[FIRST_UNITS + 1]).fold(direct, |sum, (unit, weight)| sum + unit * weight);
        Activations { first, second, output }
    }

    /// Minus the estimated frames to clear the bottle, with later frames discounted.
    #[inline(never)]
    pub(super) fn value(&self, input: &NetworkInput) -> f32 {
        FRAMES_PER_OUTPUT * self.forward(input).output - FRAMES_PER_VIRUS * f32::from(input.counts[0])
    }

    /// The stored form: a header, and a line for each row of weights.
    pub fn to_text(&self) -> String {
        let digits = |&number: &f32| {
            let whole = ((number * STEPS).round() as i32 + 2048).clamp(0, 4095) as usize;
            [whole / 64, whole % 64].map(|digit| char::from(DIGITS[digit]))
        };
        HEADER.chars().chain(self.rows.iter().flat_map(|row| row.iter().flat_map(digits).chain(['\n']))).collect()
    }

    pub fn from_text(text: &[u8]) -> Result<ValueNetwork, String> {
        let bad_header = || format!("it must begin with the line '{}'", HEADER.trim_end());
        let (lines, rest) =
            text.strip_prefix(HEADER.as_bytes()).ok_or_else(bad_header)?.as_chunks::<{ 2 * FIRST_UNITS + 1 }>();
        if lines.len() != ROWS || !rest.is_empty() {
            return Err(format!("after its first line it must have {ROWS} lines of {} characters", 2 * FIRST_UNITS));
        }
        let mut values = [-1_i32 << 16; 256];
        for (&digit, value) in DIGITS.iter().zip(0..) {
            values[usize::from(digit)] = value;
        }
        let mut network = ValueNetwork::blank();
        for (index, (row, line)) in network.rows.iter_mut().zip(lines).enumerate() {
            let whole: [i32; FIRST_UNITS] = std::array::from_fn(|at| {
                64 * values[usize::from(line[2 * at])] + values[usize::from(line[2 * at + 1])]
            });
            if whole.iter().any(|&number| number < 0) || line[2 * FIRST_UNITS] != b'\n' {
                return Err(format!("its line {} is damaged", index + 2));
            }
            *row = whole.map(|number| (number - 2048) as f32 / STEPS);
        }
        Ok(network)
    }
}
