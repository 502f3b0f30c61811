//! The network's input: the feature counts, and for a standard bottle a list of *patterns*.
//!
//! A pattern is a one-hot input. It combines a few small facts, such as a column's height and its distance from the
//! wall, into one index. Patterns are the same if the bottle is mirrored or its colours are exchanged. A trained network
//! depends on every pattern's index, so a new kind of pattern goes at the end, and needs a new version of the format.

use super::FEATURES;
use super::features::FeatureCounts;
use super::lines::Lines;
use super::masks::{beside, over, rise, sink, under};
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
    TopStacks,
    LevelTops,
    Row,
    HangingHalf,
}
const SIZES: [usize; 14] = [
    17 * 4 * 2,
    2 * 9 * 9 * 2,
    6 * 8,
    7 * 7 * 4 * 2,
    4 * 4 * 3 * 4,
    16 * 3,
    14 * 10,
    14 * 10,
    48,
    32,
    3 * 2 * 2 * 4 * 2 * 3,
    6 * 6 * 2 * 2,
    4 * 4 * 5 * 3 * 2,
    3 * 4 * 3 * 2 * 3 * 2,
];

const fn first_of(kind: usize) -> usize {
    if kind == 0 { 0 } else { first_of(kind - 1) + SIZES[kind - 1] }
}

pub const PATTERNS: usize = first_of(SIZES.len());
/// The patterns that version 1 of the format has.
pub const PATTERNS_V1: usize = first_of(PatternKind::TopStacks as usize);
/// Real games seldom have more rows and hanging halves than these. The rest are left out.
const MAX_ROWS: usize = 32;
const MAX_HANGING_HALVES: usize = 12;
const MAX_PATTERNS: usize = 8 * 7 + 2 * 7 + 3 + 1 + MAX_ROWS + MAX_HANGING_HALVES;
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

/// The top of a column.
#[derive(Clone, Copy, Default)]
struct ColumnTop {
    height: usize,
    /// What the top stack is for, and whether it has more than one cell.
    kind: usize,
    /// The top stack's length up to 3, and whether it has a virus.
    stack: usize,
}

/// A bottle by rows, each with its left column in its lowest bit.
struct ByRow {
    colors: [[u8; 16]; 3],
    /// The cells that add at least 1, 2, 3 and 4 to the cost of a horizontal line, unless they have the line's colour.
    costs: [[u8; 16]; 4],
}

#[inline(always)]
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

#[inline(always)]
fn count(cells: u16, limit: usize) -> usize {
    (cells.count_ones() as usize).min(limit)
}

impl ByColumn {
    /// The cells of the stack that has this cell.
    #[inline(always)]
    fn stack_of(&self, x: usize, cell: u16) -> u16 {
        let higher = above(cell) | cell;
        let top = 1 << (15 - (self.tops[x] & higher).leading_zeros());
        self.filled[x] & !above(top) & above(self.tops[x] & !higher)
    }
}

impl ByRow {
    #[inline(always)]
    fn color_at(&self, x: usize, y: usize) -> usize {
        usize::from(self.colors[1][y] >> x & 1) + 2 * usize::from(self.colors[2][y] >> x & 1)
    }

    /// The cost of the cheapest horizontal line through a cell.
    #[inline(always)]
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

    /// The input for a bottle of any other size or rules, which has no patterns.
    #[inline(always)]
    pub fn of_counts(counts: &FeatureCounts) -> NetworkInput {
        let counts = std::array::from_fn(|feature| counts[feature].min(u8::MAX.into()) as u8);
        NetworkInput { counts, patterns: [0; MAX_PATTERNS], length: 0 }
    }

    #[inline(always)]
    pub fn of<B: Bits, const C: usize, const T: usize>(grid: &Grid<B, C, T>, counts: &FeatureCounts) -> NetworkInput {
        let small = |cells: B| u128::from_le_bytes(std::array::from_fn(|row| cells.row(row as u32) as u8));
        let planes = grid.colors();
        let colors = [small(planes[0]), small(planes[1]), small(planes[2])];
        let mut input = NetworkInput::of_counts(counts);
        input.add_patterns(colors, small(grid.viruses()), small(grid.left_ends));
        input
    }

    #[inline(always)]
    fn add_patterns(&mut self, colors: [u128; 3], viruses: u128, left_ends: u128) {
        let filled = colors[0] | colors[1] | colors[2];
        let joined = colors.iter().fold(0, |all, &color| all | sink(color, !filled).down() & color);
        let supported = !filled & (filled.up() | 0xff << 120);
        let nearly = !filled & (supported | supported.up());
        let sealed = filled.down() & filled.left() & filled.right();
        let costs = [!0, !supported | sealed, !nearly | sealed, viruses | filled & over(viruses) & filled.down()];
        let rows = ByRow { colors: colors.map(u128::to_le_bytes), costs: costs.map(u128::to_le_bytes) };
        let columns =
            ByColumn { filled: by_columns(filled), viruses: by_columns(viruses), tops: by_columns(filled & !joined) };

        // For each colour, how many columns have it on top: those with a virus, and those without.
        let mut landings = [[0; 2]; 3];
        let mut before = (ColumnTop::default(), 0);
        for x in 0..8 {
            let top = self.add_column(&columns, &rows, x);
            let color = if top.height == 0 { 3 } else { rows.color_at(x, 16 - top.height) };
            if let Some(landing) = landings.get_mut(color) {
                landing[usize::from(columns.viruses[x] == 0)] += 1;
            }
            if x > 0 {
                self.add_neighbours([before.0, top], before.1 == color);
            }
            before = (top, color);
        }
        for (color, [useful, spare]) in colors.into_iter().zip(landings) {
            let left = color & viruses;
            let few = usize::from(left != 0) + usize::from(left & left.wrapping_sub(1) != 0);
            self.add(PatternKind::Color, [(few, 3), (useful.min(3), 4), (spare.min(3), 4)]);
        }
        let left = usize::from(self.counts[0]);
        self.add(PatternKind::VirusesLeft, [(if left < 16 { left } else { (12 + left / 4).min(31) }, 32)]);
        self.add_rows(colors, viruses, [supported, nearly]);
        self.add_hanging_halves(&columns, left_ends, !filled);
    }

    /// Sorting the two columns makes the patterns the same when they are mirrored.
    #[inline(always)]
    fn add_neighbours(&mut self, [left, right]: [ColumnTop; 2], same_color: bool) {
        let order = |top: ColumnTop| (top.height * 8 + top.kind) * 8 + top.stack;
        let (low, high) = if order(left) < order(right) { (left, right) } else { (right, left) };
        let step = (high.height - low.height).min(3);
        let same_color = usize::from(same_color);
        self.add(PatternKind::Neighbours, [(low.kind, 7), (high.kind, 7), (step, 4), (same_color, 2)]);
        if step < 2 && low.height > 0 {
            self.add(PatternKind::LevelTops, [(low.stack, 6), (high.stack, 6), (step, 2), (same_color, 2)]);
        }
    }

    /// Adds each horizontal line that can still be completed, and has a virus or two halves.
    #[inline(always)]
    fn add_rows(&mut self, colors: [u128; 3], viruses: u128, [supported, nearly]: [u128; 2]) {
        let filled = colors[0] | colors[1] | colors[2];
        let empty = !filled;
        let sky = empty & !under(filled);
        let open = sink(sky | beside(sky) & empty, empty);
        let across = Lines::across(4);
        let begun = (across.with_few(empty)[1] | across.touching(viruses)) & across.touching(empty);
        // The cells where a half would cover a virus's column with another colour.
        let mut harmful = [[0; 16]; 3];
        let mut lines = [0; 3];
        for (index, color) in colors.into_iter().enumerate() {
            lines[index] = across.within(color | open) & begun;
            harmful[index] = (empty & over(viruses) & !rise(color, empty)).to_le_bytes();
        }
        let mut all = lines[0] | lines[1] | lines[2];
        let halves = (filled & !viruses).to_le_bytes();
        let unsupported = (empty & !supported).to_le_bytes();
        let far = (empty & !nearly).to_le_bytes();
        let loaded = (filled & (filled & !viruses).down()).to_le_bytes();
        let viruses = viruses.to_le_bytes();
        for _ in 0..MAX_ROWS {
            let Some(start) = all.pop() else { break };
            let color = usize::from(lines[1].has(start)) + 2 * usize::from(lines[2].has(start));
            let cells = |rows: &[u8; 16]| (rows[start as usize / 8 % 16] >> (start % 8) & 15).count_ones() as usize;
            self.add(
                PatternKind::Row,
                [
                    (cells(&viruses), 4),
                    (cells(&halves), 4),
                    ((cells(&unsupported) + cells(&far)).min(4), 5),
                    (cells(&harmful[color]).min(2), 3),
                    (cells(&loaded).min(1), 2),
                ],
            );
        }
    }

    /// Adds each half that only its partner holds up. It falls when the partner is cleared, which costs time and may
    /// start a chain.
    #[inline(always)]
    fn add_hanging_halves(&mut self, columns: &ByColumn, left_ends: u128, empty: u128) {
        let mut hanging = (left_ends | left_ends << 1) & empty.up();
        for _ in 0..MAX_HANGING_HALVES {
            let Some(at) = hanging.pop() else { break };
            let x = at as usize % 8;
            let cell = 1 << (at / 8);
            let lower = !(above(cell) | cell);
            let gap = count(lower & above(columns.filled[x] & lower), 5);
            let own = columns.stack_of(x, cell);
            let infected = usize::from(own & columns.viruses[x] != 0) + usize::from(columns.viruses[x] != 0);
            let beside = if left_ends.has(at) { x + 1 } else { x.wrapping_sub(1) } % 8;
            let partner = columns.stack_of(beside, cell);
            self.add(
                PatternKind::HangingHalf,
                [
                    (gap / 2, 3),
                    (count(own, 4) - 1, 4),
                    (infected, 3),
                    (usize::from(own & lower != 0), 2),
                    (count(partner, 3) - 1, 3),
                    (usize::from(columns.filled[beside] & above(partner) == 0), 2),
                ],
            );
        }
    }

    #[inline(always)]
    fn add_column(&mut self, columns: &ByColumn, rows: &ByRow, x: usize) -> ColumnTop {
        let filled = columns.filled[x];
        let viruses = columns.viruses[x];
        let tops = columns.tops[x];
        let height = 16 - filled.trailing_zeros() as usize;
        let infected = usize::from(viruses != 0);
        self.add(PatternKind::Height, [(height, 17), (x.min(7 - x), 4), (infected, 2)]);
        if filled == 0 {
            return ColumnTop::default();
        }
        let is = |cells: u16, cell: u16| usize::from(cells & cell != 0);
        let first = highest(filled);
        let rest = filled & (filled - 1);
        let kind_of =
            |cell: u16| usize::from(cell != 0) + is(viruses, cell) + 2 * is(tops, cell) + 4 * is(!(filled << 1), cell);
        let second = kind_of(highest(rest));
        let third = kind_of(highest(rest & rest.wrapping_sub(1)));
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
            let own = columns.stack_of(x, virus);
            let cover = count(tops & above(own), 3);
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
        let later_tops = (tops ^ first) & (tops ^ first).wrapping_sub(1);
        let second = filled & !stack & above(later_tops);
        let color_of = |cells: u16| rows.color_at(x, cells.trailing_zeros() as usize % 16);
        let third = if later_tops == 0 { 0 } else { 1 + usize::from(color_of(later_tops) == color_of(first)) };
        let has_gap = !filled & !above(first) & above(tops ^ first) != 0;
        let length = count(stack, 3) - 1;
        self.add(
            PatternKind::TopStacks,
            [
                (length, 3),
                (is(viruses, stack), 2),
                (usize::from(has_gap), 2),
                (count(second, 3), 4),
                (is(viruses, second), 2),
                (third, 3),
            ],
        );
        ColumnTop {
            height,
            kind: 1 + 2 * (infected + is(viruses, stack)) + usize::from(stack != first),
            stack: 2 * length + is(viruses, stack),
        }
    }
}
