//! A small neural network that values bottles.
//!
//! It has two hidden layers with ReLU. The input is mostly sparse (see `input.rs`), so the first layer is a sum of one
//! row of weights for each pattern that is present. The weights are stored as integers, and evaluation only adds and
//! multiplies in a fixed order, so every machine gets the same bits.

use multiversion::multiversion;

use super::features::FeatureCounts;
use super::input::{COUNTS, NetworkInput, PATTERNS};
use crate::engine::Rules;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;

/// The sizes of the two hidden layers. Unit 0 of the first layer skips the second, and is added to the output.
pub const FIRST_UNITS: usize = 48;
pub const SECOND_UNITS: usize = 32;

/// Where each group of weights begins among the rows: first the patterns, then the counts, then the second layer.
pub const COUNT_ROWS: usize = PATTERNS;
pub const SECOND_ROWS: usize = COUNT_ROWS + COUNTS;
/// The second layer has weights from each unit of the first, then its biases, then its weights in the output.
pub const ROWS: usize = SECOND_ROWS + ((FIRST_UNITS + 2) * SECOND_UNITS).div_ceil(FIRST_UNITS);

/// The output is in units of this many frames of `classic`, and is relative to `FRAMES_PER_VIRUS` for each virus.
pub const FRAMES_PER_OUTPUT: f32 = 200.0;
pub const FRAMES_PER_VIRUS: f32 = 70.0;

/// The bottles that have patterns.
pub const STANDARD_BOTTLE: &str = "8 by 16, 3 colours, lines of 4";

/// Scales a feature's count to about 0 to 1, which training needs.
#[inline(always)]
pub fn scaled(feature: usize, count: u8) -> f32 {
    // `viruses`, `halves`, `drop`, `touching` and the others that can reach dozens.
    const LARGE: u64 = 1 | 1 << 1 | 1 << 6 | 1 << 7 | 1 << 8 | 1 << 9 | 1 << 11 | 1 << 21 | 1 << 22 | 1 << 27 | 1 << 32;
    f32::from(count) * if LARGE >> feature & 1 == 1 { 0.0625 } else { 0.25 }
}

pub type WeightRow = [f32; FIRST_UNITS];

#[derive(Clone, Debug, PartialEq)]
pub struct ValueNetwork {
    pub(super) rows: Box<[WeightRow; ROWS]>,
    /// The kind of bottle that it judges, as [`ValueNetwork::bottle_of`] describes it.
    pub(super) bottle: String,
    has_patterns: bool,
    /// False for version 1 of the format, whose values are frames of `classic` in every game.
    pub(super) follows_time_scale: bool,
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

#[inline(always)]
fn relu<const N: usize>(sums: &mut [f32; N]) {
    for sum in sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
}

/// Each layer is a function of its own, because the compiler does not vectorise them once they are inlined. Newer
/// processors get faster copies, which give the same bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
fn first_sums(rows: &[WeightRow; ROWS], input: &NetworkInput) -> WeightRow {
    let mut sums = [0.0; FIRST_UNITS];
    for &pattern in input.patterns() {
        add_scaled(&mut sums, &rows[usize::from(pattern)], 1.0);
    }
    for (feature, &count) in input.counts.iter().enumerate() {
        add_scaled(&mut sums, &rows[COUNT_ROWS + feature], scaled(feature, count));
    }
    sums
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
fn second_sums(mut sums: [f32; SECOND_UNITS], rows: &[[f32; SECOND_UNITS]], first: &[f32]) -> [f32; SECOND_UNITS] {
    for (row, &unit) in rows.iter().zip(first) {
        add_scaled(&mut sums, row, unit);
    }
    sums
}

impl ValueNetwork {
    pub(super) fn blank(bottle: &str) -> ValueNetwork {
        ValueNetwork {
            rows: vec![[0.0; FIRST_UNITS]; ROWS].try_into().expect("it has that many rows"),
            bottle: bottle.into(),
            has_patterns: bottle == STANDARD_BOTTLE,
            follows_time_scale: true,
        }
    }

    pub(super) fn bottle_of(rules: &Rules) -> String {
        let Rules { width, height, colors, run, matching, .. } = rules;
        format!("{width} by {height}, {colors} colours, {} of {run}", matching.name())
    }

    pub fn check_suits(&self, rules: &Rules) -> Result<(), String> {
        let bottle = ValueNetwork::bottle_of(rules);
        if self.bottle == bottle {
            return Ok(());
        }
        Err(format!("the network was trained for a bottle of {}, and this one is {bottle}", self.bottle))
    }

    /// The weights from each unit of the first layer, then the biases, then the weights in the output.
    #[inline(always)]
    pub(super) fn second_layer(&self) -> &[[f32; SECOND_UNITS]] {
        self.rows[SECOND_ROWS..].as_flattened().as_chunks().0
    }

    #[inline(always)]
    pub(super) fn input<B: Bits, const C: usize, const T: usize>(
        &self,
        grid: &Grid<B, C, T>,
        counts: &FeatureCounts,
    ) -> NetworkInput {
        if self.has_patterns { NetworkInput::of(grid, counts) } else { NetworkInput::of_counts(counts) }
    }

    #[inline(always)]
    pub(super) fn forward(&self, input: &NetworkInput) -> Activations {
        let mut first = first_sums(&self.rows, input);
        let direct = first[0];
        let layer = &self.second_layer()[..FIRST_UNITS + 2];
        relu(&mut first);
        let mut second = second_sums(layer[FIRST_UNITS], &layer[1..], &first[1..]);
        relu(&mut second);
        let output = second.iter().zip(layer[FIRST_UNITS + 1]).fold(direct, |sum, (unit, weight)| sum + unit * weight);
        Activations { first, second, output }
    }

    /// Minus the estimated frames to clear the bottle, with later frames discounted. `time_scale` is the game's
    /// [`time_scale_of`](super::timing::time_scale_of).
    #[inline(always)]
    pub(super) fn value(&self, input: &NetworkInput, time_scale: f32) -> f32 {
        let frames = FRAMES_PER_OUTPUT * self.forward(input).output - FRAMES_PER_VIRUS * f32::from(input.counts[0]);
        if self.follows_time_scale { time_scale * frames } else { frames }
    }
}
