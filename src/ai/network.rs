//! A small learned judge of standard bottles. Its numbers are kept whole, and are worked on in one fixed order with
//! nothing but sums and products, so every machine gets the same bits.

use super::sketch::{COUNTS, PATTERNS, Sketch};
use crate::engine::{Matching, Rules};

/// The units of its two hidden layers. The first unit of the first goes straight to the answer.
pub const WIDE: usize = 32;
pub const NARROW: usize = 16;

/// Where each part begins among the rows. The second layer has two of the first's units in a row.
pub const COUNT_ROWS: usize = PATTERNS;
pub const SECOND_ROWS: usize = COUNT_ROWS + COUNTS;
/// The second layer's biases, and then its weights in the answer.
pub const LAST_ROW: usize = SECOND_ROWS + WIDE * NARROW / WIDE;
const ROWS: usize = LAST_ROW + 1;

/// The answer is in so many frames, and comes on top of what the viruses usually take.
pub const UNIT: f32 = 200.0;
pub const FRAMES_A_VIRUS: f32 = 70.0;

/// Brings the counts near 0 and 1, which learning needs.
pub fn scaled(feature: usize, count: u8) -> f32 {
    // `viruses`, `halves`, `drop`, `touching` and the others that can reach dozens.
    const LARGE: u64 = 1 | 1 << 1 | 1 << 6 | 1 << 7 | 1 << 8 | 1 << 9 | 1 << 11 | 1 << 21 | 1 << 22 | 1 << 27 | 1 << 32;
    f32::from(count) * if LARGE >> feature & 1 == 1 { 0.0625 } else { 0.25 }
}

/// A number is written as two of these, and is a whole multiple of `1 / STEPS`.
const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/";
const STEPS: f32 = 512.0;
const OPENING: &str = "pillbox network 1\n";

pub type Row = [f32; WIDE];

#[derive(Clone, Debug, PartialEq)]
pub struct ValueNetwork {
    pub(super) rows: Box<[Row; ROWS]>,
}

/// What each layer made of a sketch.
pub struct Thought {
    pub first: Row,
    pub second: [f32; NARROW],
    pub answer: f32,
}

#[inline(always)]
pub fn add_times<const N: usize>(sums: &mut [f32; N], row: &[f32; N], times: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * times);
}

impl ValueNetwork {
    pub(super) fn blank() -> ValueNetwork {
        ValueNetwork { rows: vec![[0.0; WIDE]; ROWS].try_into().expect("it has that many rows") }
    }

    pub fn suits(rules: &Rules) -> bool {
        (rules.width, rules.height, rules.colors, rules.run, rules.matching) == (8, 16, 3, 4, Matching::Lines)
    }

    /// The weights from each unit of the first layer, and then the two halves of the last row.
    pub(super) fn second_layer(&self) -> &[[f32; NARROW]] {
        self.rows[SECOND_ROWS..].as_flattened().as_chunks().0
    }

    #[inline]
    pub(super) fn think(&self, sketch: &Sketch) -> Thought {
        let mut first = [0.0; WIDE];
        for &pattern in sketch.patterns() {
            add_times(&mut first, &self.rows[usize::from(pattern)], 1.0);
        }
        for (feature, &count) in sketch.counts.iter().enumerate() {
            add_times(&mut first, &self.rows[COUNT_ROWS + feature], scaled(feature, count));
        }
        let (direct, layer) = (first[0], &self.second_layer()[..WIDE + 2]);
        let (first, mut second) = (first.map(|sum| if sum > 0.0 { sum } else { 0.0 }), layer[WIDE]);
        for unit in 1..WIDE {
            add_times(&mut second, &layer[unit], first[unit]);
        }
        let second = second.map(|sum| if sum > 0.0 { sum } else { 0.0 });
        let answer = second.iter().zip(layer[WIDE + 1]).fold(direct, |sum, (unit, weight)| sum + unit * weight);
        Thought { first, second, answer }
    }

    /// Minus the frames that the bottle still needs, with the later ones counting for less.
    #[inline(never)]
    pub(super) fn worth(&self, sketch: &Sketch) -> f32 {
        UNIT * self.think(sketch).answer - FRAMES_A_VIRUS * f32::from(sketch.counts[0])
    }

    /// A line for each row.
    pub fn to_text(&self) -> String {
        let digits = |&number: &f32| {
            let whole = ((number * STEPS).round() as i32 + 2048).clamp(0, 4095) as usize;
            [whole / 64, whole % 64].map(|digit| char::from(DIGITS[digit]))
        };
        OPENING.chars().chain(self.rows.iter().flat_map(|row| row.iter().flat_map(digits).chain(['\n']))).collect()
    }

    pub fn from_text(text: &[u8]) -> Result<ValueNetwork, String> {
        let opening = || format!("it must begin with the line '{}'", OPENING.trim_end());
        let (lines, rest) = text.strip_prefix(OPENING.as_bytes()).ok_or_else(opening)?.as_chunks::<{ 2 * WIDE + 1 }>();
        if lines.len() != ROWS || !rest.is_empty() {
            return Err(format!("after its first line it must have {ROWS} lines of {} characters", 2 * WIDE));
        }
        let mut values = [-1_i32 << 16; 256];
        DIGITS.iter().zip(0..).for_each(|(&digit, value)| values[usize::from(digit)] = value);
        let mut network = ValueNetwork::blank();
        for (index, (row, line)) in network.rows.iter_mut().zip(lines).enumerate() {
            let whole: [i32; WIDE] = std::array::from_fn(|at| {
                64 * values[usize::from(line[2 * at])] + values[usize::from(line[2 * at + 1])]
            });
            if whole.iter().any(|&number| number < 0) || line[2 * WIDE] != b'\n' {
                return Err(format!("its line {} is damaged", index + 2));
            }
            *row = whole.map(|number| (number - 2048) as f32 / STEPS);
        }
        Ok(network)
    }
}
