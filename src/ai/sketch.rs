//! What a network is shown of a standard bottle: the features, and which patterns its columns and highest viruses have.
//! No pattern tells one colour from another, or left from right. A change here makes every network meaningless.

use super::FEATURES;
use super::features::Counts;
use super::masks::{over, sink};
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;

/// Each kind of pattern, and how many there are of it.
#[derive(Clone, Copy)]
enum Kind {
    Height,
    Summit,
    Layers,
    Step,
    Perch,
    Depth,
    FirstVirus,
    SecondVirus,
    Color,
    Stage,
}
const SIZES: [usize; 10] =
    [17 * 4 * 2, 2 * 9 * 9 * 2, 6 * 8, 7 * 7 * 4 * 2, 4 * 4 * 3 * 4, 16 * 3, 14 * 10, 14 * 10, 48, 32];

const fn first_of(kind: usize) -> usize {
    if kind == 0 { 0 } else { first_of(kind - 1) + SIZES[kind - 1] }
}

pub const PATTERNS: usize = first_of(SIZES.len());
const MOST_PATTERNS: usize = 8 * 7 + 7 + 3 + 1;
/// Those about tags come last, and are left out.
pub const COUNTS: usize = FEATURES.len() - 2;

#[derive(Clone)]
pub struct Sketch {
    pub counts: [u8; COUNTS],
    patterns: [u16; MOST_PATTERNS],
    length: u8,
}

/// A bottle by columns, each with its top row in its lowest bit.
struct Columns {
    filled: [u16; 8],
    viruses: [u16; 8],
    /// The highest cell of each stack.
    tops: [u16; 8],
}

/// A bottle by rows, each with its left column in its lowest bit.
struct Rows {
    colors: [[u8; 16]; 3],
    /// The cells that cost a line across one or more, two or more, and so on, unless they have its colour.
    costs: [[u8; 16]; 4],
}

fn by_columns(cells: u128) -> [u16; 8] {
    // Turns 8 by 8 bits about their diagonal.
    let turned = |mut bits: u64| {
        for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)] {
            let swapped = (bits ^ bits >> shift) & mask;
            bits ^= swapped ^ swapped << shift;
        }
        bits.to_le_bytes()
    };
    let (upper, lower) = (turned(cells as u64), turned((cells >> 64) as u64));
    std::array::from_fn(|x| u16::from_le_bytes([upper[x], lower[x]]))
}

/// The highest cell alone.
fn highest(column: u16) -> u16 {
    column & column.wrapping_neg()
}

/// All above the highest cell, and everything if there is none.
fn above(column: u16) -> u16 {
    highest(column).wrapping_sub(1)
}

fn count(cells: u16, most: usize) -> usize {
    const BITS: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        table
    };
    let [low, high] = cells.to_le_bytes();
    usize::from(BITS[usize::from(low)] + BITS[usize::from(high)]).min(most)
}

impl Rows {
    fn color_at(&self, x: usize, y: usize) -> usize {
        usize::from(self.colors[1][y] >> x & 1) + 2 * usize::from(self.colors[2][y] >> x & 1)
    }

    /// What the cheapest line across a cell lacks.
    fn cost_across(&self, x: usize, y: usize) -> usize {
        // Four bits of a row, spread to a sum for each of the five places where a line can begin.
        const SUMS: [u64; 256] = {
            let (mut table, mut at) = ([0; 256], 0_usize);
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

impl Sketch {
    pub fn patterns(&self) -> &[u16] {
        &self.patterns[..self.length.into()]
    }

    /// Each pair is a value and how many it can have.
    #[inline(always)]
    fn add<const N: usize>(&mut self, kind: Kind, digits: [(usize, usize); N]) {
        let number = digits.iter().fold(0, |number, (digit, base)| number * base + digit);
        debug_assert!(number < SIZES[kind as usize]);
        const FIRSTS: [usize; SIZES.len()] = {
            let (mut firsts, mut kind) = ([0; SIZES.len()], 0);
            while kind < SIZES.len() {
                firsts[kind] = first_of(kind);
                kind += 1;
            }
            firsts
        };
        self.patterns[usize::from(self.length)] = (FIRSTS[kind as usize] + number) as u16;
        self.length += 1;
    }

    pub fn of<B: Bits, const C: usize, const T: usize>(grid: &Grid<B, C, T>, counts: &Counts) -> Sketch {
        let small = |cells: B| u128::from_le_bytes(std::array::from_fn(|row| cells.row(row as u32) as u8));
        let colors = [0, 1, 2].map(|color| small(grid.colors()[color]));
        Sketch::of_cells(colors, small(grid.viruses()), std::array::from_fn(|feature| counts[feature] as u8))
    }

    fn of_cells(colors: [u128; 3], viruses: u128, counts: [u8; COUNTS]) -> Sketch {
        let filled = colors[0] | colors[1] | colors[2];
        let joined = colors.iter().fold(0, |all, &color| all | sink(color, !filled).down() & color);
        let supported = !filled & (filled.up() | 0xff << 120);
        let (nearly, sealed) = (!filled & (supported | supported.up()), filled.down() & filled.left() & filled.right());
        let costs = [!0, !supported | sealed, !nearly | sealed, viruses | filled & over(viruses) & filled.down()];
        let rows = Rows { colors: colors.map(u128::to_le_bytes), costs: costs.map(u128::to_le_bytes) };
        let columns =
            Columns { filled: by_columns(filled), viruses: by_columns(viruses), tops: by_columns(filled & !joined) };

        let mut sketch = Sketch { counts, patterns: [0; MOST_PATTERNS], length: 0 };
        // For each colour, the columns where it lies on top: over a virus, and over none.
        let mut landings = [[0; 2]; 3];
        let mut before = (0, 0, 0);
        for x in 0..8 {
            let (height, kind) = sketch.add_column(&columns, &rows, x);
            let color = if height == 0 { 3 } else { rows.color_at(x, 16 - height) };
            if let Some(landing) = landings.get_mut(color) {
                landing[usize::from(columns.viruses[x] == 0)] += 1;
            }
            let here = (height, kind, color);
            if x > 0 {
                let (low, high) = (here.min(before), here.max(before));
                let alike = usize::from(low.2 == high.2);
                sketch.add(Kind::Step, [(low.1, 7), (high.1, 7), ((high.0 - low.0).min(3), 4), (alike, 2)]);
            }
            before = here;
        }
        for (color, [useful, spare]) in colors.into_iter().zip(landings) {
            let left = color & viruses;
            let few = usize::from(left != 0) + usize::from(left & left.wrapping_sub(1) != 0);
            sketch.add(Kind::Color, [(few, 3), (useful.min(3), 4), (spare.min(3), 4)]);
        }
        let left = usize::from(counts[0]);
        sketch.add(Kind::Stage, [(if left < 16 { left } else { (12 + left / 4).min(31) }, 32)]);
        sketch
    }

    /// Gives its height, and what kind of stack is on top.
    #[inline(always)]
    fn add_column(&mut self, columns: &Columns, rows: &Rows, x: usize) -> (usize, usize) {
        let (filled, viruses, tops) = (columns.filled[x], columns.viruses[x], columns.tops[x]);
        let (height, infected) = (16 - filled.trailing_zeros() as usize, usize::from(viruses != 0));
        self.add(Kind::Height, [(height, 17), (x.min(7 - x), 4), (infected, 2)]);
        if filled == 0 {
            return (0, 0);
        }
        let is = |cells: u16, cell: u16| usize::from(cells & cell != 0);
        let (first, rest) = (highest(filled), filled & (filled - 1));
        let [second, third] = [highest(rest), highest(rest & rest.wrapping_sub(1))]
            .map(|cell| usize::from(cell != 0) + is(viruses, cell) + 2 * is(tops, cell) + 4 * is(!(filled << 1), cell));
        self.add(Kind::Summit, [(is(viruses, first), 2), (second, 9), (third, 9), (infected, 2)]);
        let down_to = |cells: u16| count(tops & (above(cells) | highest(cells)), 16);
        self.add(Kind::Layers, [(infected * down_to(viruses).min(5), 6), (count(tops, 7), 8)]);

        let mut left = viruses;
        for kind in [Kind::FirstVirus, Kind::SecondVirus] {
            if left == 0 {
                break;
            }
            let (virus, y) = (highest(left), left.trailing_zeros() as usize);
            let higher = above(virus);
            // The cells of its stack, and the stacks over that.
            let own_top = 1 << (15 - (tops & (higher | virus)).leading_zeros());
            let own = filled & !above(own_top) & above(tops & !higher & !virus);
            let (cover, length) = (count(tops & above(own_top), 3), count(own, 3));
            self.add(kind, [(rows.cost_across(x, y), 14), ((3 * cover + 3 - length).min(9), 10)]);
            if left == viruses {
                let lower = !higher & !virus;
                let gap = count(lower & above(filled & lower), 3);
                self.add(Kind::Perch, [(cover, 4), (count(own & higher, 3), 4), (count(own & lower, 2), 3), (gap, 4)]);
                self.add(Kind::Depth, [(y, 16), (cover.min(2), 3)]);
            }
            left ^= virus;
        }
        let stack = filled & above(tops ^ first);
        (height, 1 + 2 * (infected + is(viruses, stack)) + usize::from(stack != first))
    }
}
