//! The network's input for a standard bottle: the feature counts, and a list of *patterns*.
//!
//! A pattern is a one-hot input. It combines a few small facts, such as a column's height and its distance from the
//! wall, into one index. Patterns are the same if the bottle is mirrored or its colours are exchanged. Any change in
//! this file invalidates every trained network.

use super::FEATURES;
use super::features::FeatureCounts;
use super::masks::{over, sink};
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;

/// The kinds of pattern. `SIZES` has the number of patterns of each kind.
#[derive(Clone, Copy)]
enum PatternKind {
    Height,
    TopCells,
    StackCounts,
    Neighbours,
    VirusStack,
    Depth,
    FirstVirus,
    SecondVirus,
    Color,
    VirusesLeft,
}
const SIZES: [usize; 10] =
    [17 * 4 * 2, 2 * 9 * 9 * 2, 6 * 8, 7 * 7 * 4 * 2, 4 * 4 * 3 * 4, 16 * 3, 14 * 10, 14 * 10, 48, 32];

const fn first_of(kind: usize) -> usize {
    if kind == 0 { 0 } else { first_of(kind - 1) + SIZES[kind - 1] }
}

pub const PATTERNS: usize = first_of(SIZES.len());
const MAX_PATTERNS: usize = 8 * 7 + 7 + 3 + 1;
/// The number of feature counts. The last two features are about tags, and are left out.
pub const COUNTS: usize = FEATURES.len() - 2;

#[derive(Clone)]
pub struct NetworkInput {
    pub counts: [u8; COUNTS],
    patterns: [u16; MAX_PATTERNS],
    length: u8,
}

/// A bottle by columns, each with its top row in its lowest bit.
struct ByColumn {
    filled: [u16; 8],
    viruses: [u16; 8],
    /// The highest cell of each stack.
    tops: [u16; 8],
}

/// A bottle by rows, each with its left column in its lowest bit.
struct ByRow {
    colors: [[u8; 16]; 3],
    /// The cells that add at least 1, 2, 3 and 4 to the cost of a horizontal line, unless they have the line's colour.
    costs: [[u8; 16]; 4],
}

fn by_columns(cells: u128) -> [u16; 8] {
    // Transposes a matrix of 8 by 8 bits.
    let transposed = |mut bits: u64| {
        for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)] {
            let swapped = (bits ^ bits >> shift) & mask;
            bits ^= swapped ^ swapped << shift;
        }
        bits.to_le_bytes()
    };
    let upper = transposed(cells as u64);
    let lower = transposed((cells >> 64) as u64);
    std::array::from_fn(|x| u16::from_le_bytes([upper[x], lower[x]]))
}

/// The highest cell alone.
fn highest(column: u16) -> u16 {
    column & column.wrapping_neg()
}

/// The cells above the highest cell, or all cells if the column is empty.
fn above(column: u16) -> u16 {
    highest(column).wrapping_sub(1)
}

fn count(cells: u16, limit: usize) -> usize {
    const BITS: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        table
    };
    let [low, high] = cells.to_le_bytes();
    usize::from(BITS[usize::from(low)] + BITS[usize::from(high)]).min(limit)
}

impl ByRow {
    fn color_at(&self, x: usize, y: usize) -> usize {
        usize::from(self.colors[1][y] >> x & 1) + 2 * usize::from(self.colors[2][y] >> x & 1)
    }

    /// The cost of the cheapest horizontal line through a cell.
    fn cost_across(&self, x: usize, y: usize) -> usize {
        // For each row of bits, one byte for each of the five places where a line can begin: how many of its bits are
        // set.
        const SUMS: [u64; 256] = {
            let mut table = [0; 256];
            let mut at = 0_usize;
            while at < 256 * 5 {
                table[at / 5] |= (((at / 5) >> (at % 5) & 15).count_ones() as u64) << (8 * (at % 5));
                at += 1;
            }
            table
        };
        let other = !self.colors[self.color_at(x, y)][y];
        let sums = self.costs.iter().map(|cost| SUMS[usize::from(cost[y] & other)]).sum::<u64>().to_le_bytes();
        sums[x.saturating_sub(3)..=x.min(4)].iter().fold(13, |least, &sum| least.min(sum.into()))
    }
}

impl NetworkInput {
    pub fn patterns(&self) -> &[u16] {
        &self.patterns[..self.length.into()]
    }

    /// Adds a pattern. Each digit of its index is given as a value and the number of possible values.
    #[inline(always)]
    fn add<const N: usize>(&mut self, kind: PatternKind, digits: [(usize, usize); N]) {
        let number = digits.iter().fold(0, |number, (digit, base)| number * base + digit);
        debug_assert!(number < SIZES[kind as usize]);
        const FIRSTS: [usize; SIZES.len()] = {
            let mut firsts = [0; SIZES.len()];
            let mut kind = 0;
            while kind < SIZES.len() {
                firsts[kind] = first_of(kind);
                kind += 1;
            }
            firsts
        };
        self.patterns[usize::from(self.length)] = (FIRSTS[kind as usize] + number) as u16;
        self.length += 1;
    }

    pub fn of<B: Bits, const C: usize, const T: usize>(grid: &Grid<B, C, T>, counts: &FeatureCounts) -> NetworkInput {
        let small = |cells: B| u128::from_le_bytes(std::array::from_fn(|row| cells.row(row as u32) as u8));
        let colors = [0, 1, 2].map(|color| small(grid.colors()[color]));
        NetworkInput::of_cells(colors, small(grid.viruses()), std::array::from_fn(|feature| counts[feature] as u8))
    }

    fn of_cells(colors: [u128; 3], viruses: u128, counts: [u8; COUNTS]) -> NetworkInput {
        let filled = colors[0] | colors[1] | colors[2];
        let joined = colors.iter().fold(0, |all, &color| all | sink(color, !filled).down() & color);
        let supported = !filled & (filled.up() | 0xff << 120);
        let nearly = !filled & (supported | supported.up());
        let sealed = filled.down() & filled.left() & filled.right();
        let costs = [!0, !supported | sealed, !nearly | sealed, viruses | filled & over(viruses) & filled.down()];
        let rows = ByRow { colors: colors.map(u128::to_le_bytes), costs: costs.map(u128::to_le_bytes) };
        let columns =
            ByColumn { filled: by_columns(filled), viruses: by_columns(viruses), tops: by_columns(filled & !joined) };

        let mut input = NetworkInput { counts, patterns: [0; MAX_PATTERNS], length: 0 };
        // For each colour, how many columns have it on top: those with a virus, and those without.
        let mut landings = [[0; 2]; 3];
        let mut before = (0, 0, 0);
        for x in 0..8 {
            let (height, kind) = input.add_column(&columns, &rows, x);
            let color = if height == 0 { 3 } else { rows.color_at(x, 16 - height) };
            if let Some(landing) = landings.get_mut(color) {
                landing[usize::from(columns.viruses[x] == 0)] += 1;
            }
            let here = (height, kind, color);
            if x > 0 {
                // Sorting the two columns makes the pattern the same when they are mirrored.
                let (low_height, low_kind, low_color) = here.min(before);
                let (high_height, high_kind, high_color) = here.max(before);
                let step = (high_height - low_height).min(3);
                let same_color = usize::from(low_color == high_color);
                input.add(PatternKind::Neighbours, [(low_kind, 7), (high_kind, 7), (step, 4), (same_color, 2)]);
            }
            before = here;
        }
        for (color, [useful, spare]) in colors.into_iter().zip(landings) {
            let left = color & viruses;
            let few = usize::from(left != 0) + usize::from(left & left.wrapping_sub(1) != 0);
            input.add(PatternKind::Color, [(few, 3), (useful.min(3), 4), (spare.min(3), 4)]);
        }
        let left = usize::from(counts[0]);
        input.add(PatternKind::VirusesLeft, [(if left < 16 { left } else { (12 + left / 4).min(31) }, 32)]);
        input
    }

    /// Adds a column's patterns. Returns its height, and the kind of its top stack.
    #[inline(always)]
    fn add_column(&mut self, columns: &ByColumn, rows: &ByRow, x: usize) -> (usize, usize) {
        let filled = columns.filled[x];
        let viruses = columns.viruses[x];
        let tops = columns.tops[x];
        let height = 16 - filled.trailing_zeros() as usize;
        let infected = usize::from(viruses != 0);
        self.add(PatternKind::Height, [(height, 17), (x.min(7 - x), 4), (infected, 2)]);
        if filled == 0 {
            return (0, 0);
        }
        let is = |cells: u16, cell: u16| usize::from(cells & cell != 0);
        let first = highest(filled);
        let rest = filled & (filled - 1);
        let [second, third] = [highest(rest), highest(rest & rest.wrapping_sub(1))]
            .map(|cell| usize::from(cell != 0) + is(viruses, cell) + 2 * is(tops, cell) + 4 * is(!(filled << 1), cell));
        self.add(PatternKind::TopCells, [(is(viruses, first), 2), (second, 9), (third, 9), (infected, 2)]);
        let down_to = |cells: u16| count(tops & (above(cells) | highest(cells)), 16);
        self.add(PatternKind::StackCounts, [(infected * down_to(viruses).min(5), 6), (count(tops, 7), 8)]);

        let mut left = viruses;
        for kind in [PatternKind::FirstVirus, PatternKind::SecondVirus] {
            if left == 0 {
                break;
            }
            let virus = highest(left);
            let y = left.trailing_zeros() as usize;
            let higher = above(virus);
            // `own` is the cells of the virus's stack, and `cover` counts the stacks above that.
            let own_top = 1 << (15 - (tops & (higher | virus)).leading_zeros());
            let own = filled & !above(own_top) & above(tops & !higher & !virus);
            let cover = count(tops & above(own_top), 3);
            let length = count(own, 3);
            self.add(kind, [(rows.cost_across(x, y), 14), ((3 * cover + 3 - length).min(9), 10)]);
            if left == viruses {
                let lower = !higher & !virus;
                let gap = count(lower & above(filled & lower), 3);
                self.add(
                    PatternKind::VirusStack,
                    [(cover, 4), (count(own & higher, 3), 4), (count(own & lower, 2), 3), (gap, 4)],
                );
                self.add(PatternKind::Depth, [(y, 16), (cover.min(2), 3)]);
            }
            left ^= virus;
        }
        let stack = filled & above(tops ^ first);
        (height, 1 + 2 * (infected + is(viruses, stack)) + usize::from(stack != first))
    }
}
