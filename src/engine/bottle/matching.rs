//! Finds the runs in a bottle, under each of the built-in matching rules.

use super::bits::Bits;
use super::grid::Grid;
use crate::engine::{Color, Matching};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunDir {
    Horizontal,
    Vertical,
    Diagonal,
    Group,
}

impl RunDir {
    pub const ALL: [RunDir; 4] = [RunDir::Horizontal, RunDir::Vertical, RunDir::Diagonal, RunDir::Group];

    pub fn name(self) -> &'static str {
        ["h", "v", "diagonal", "group"][self as usize]
    }
}

/// Cells that form a match. A full row has the colour of its first cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub color: Color,
    pub dir: RunDir,
    /// In reading order.
    pub cells: Vec<(i32, i32)>,
}

const LINES: [(RunDir, i32, i32); 4] =
    [(RunDir::Horizontal, 1, 0), (RunDir::Vertical, 0, 1), (RunDir::Diagonal, 1, 1), (RunDir::Diagonal, -1, 1)];

/// Moves every cell by one step in this direction.
#[inline]
fn stepped<B: Bits>(cells: B, dx: i32, dy: i32) -> B {
    let step = |cells, by: i32, less: fn(B) -> B, more: fn(B) -> B| match by {
        0 => cells,
        1.. => more(cells),
        _ => less(cells),
    };
    step(step(cells, dx, B::left, B::right), dy, B::up, B::down)
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    /// A quick test. If it returns false, nothing matches.
    #[inline]
    pub fn may_match(&self) -> bool {
        self.match_rules.matching != Matching::Lines || {
            let (across, down) = self.line_starts();
            (across | down).any()
        }
    }

    /// The cells where a horizontal run starts, and those where a vertical run starts. A run of `n` starts where `n -
    /// 1` cells in a row each have the colour of the next.
    #[inline(always)]
    fn line_starts(&self) -> (B, B) {
        let same_as_next =
            |step: fn(B) -> B| self.colors().iter().fold(B::NONE, |all, &plane| all | plane & step(plane));
        let across = same_as_next(|plane| plane.left_unmasked(1));
        let down = same_as_next(B::up);
        if self.match_rules.run == 4 {
            // The standard length is unrolled, because bots search it millions of times.
            let across =
                across & across.left_unmasked(1) & across.left_unmasked(2) & B::columns(u16::MAX >> (19 - B::STRIDE));
            return (across, down & down.up() & down >> (2 * B::STRIDE));
        }
        let across = across & B::columns(u16::MAX >> (17 - B::STRIDE));
        (2..self.match_rules.run).fold((across, down), |(across, down), _| (across & across.left(), down & down.up()))
    }

    /// The cells of all runs, and the number of runs.
    #[inline(always)]
    pub(super) fn matched(&self) -> (B, u16) {
        if self.match_rules.matching != Matching::Lines {
            return self.matched_by_any_rule();
        }
        let (mut across, mut down) = self.line_starts();
        if !(across | down).any() {
            return (B::NONE, 0);
        }
        // Neighbouring starts share cells, so they are one colour and one longer run.
        let runs = (across & !(across << 1)).positions().count() + (down & !down.down()).positions().count();
        for _ in 1..self.match_rules.run {
            across = across | across << 1;
            down = down | down.down();
        }
        (across | down, runs as u16)
    }

    #[inline(never)]
    fn matched_by_any_rule(&self) -> (B, u16) {
        let mut all = B::NONE;
        let mut runs = 0;
        self.for_each_run(|_, _, cells| {
            all = all | cells;
            runs += 1;
        });
        (all, runs)
    }

    /// Horizontal runs in reading order, then vertical runs column by column, then the rest in reading order.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        if self.may_match() {
            self.for_each_run(|color, dir, cells| runs.push(Run { color, dir, cells: cells.positions().collect() }));
        }
        runs.sort_by_key(|run| match (run.dir, run.cells[0]) {
            (RunDir::Vertical, (x, y)) => (run.dir, x, y),
            (_, (x, y)) => (run.dir, y, x),
        });
        runs
    }

    /// Walls help to fill a row, and stay.
    fn for_each_full_row(&self, mut visit: impl FnMut(Color, RunDir, B)) {
        let filled = self.filled();
        for y in (0..self.height.into()).filter(|&y| filled.row(y) == u16::MAX >> (16 - self.width)) {
            let cells = self.without_walls(filled & B::top_rows(1) << (y * B::STRIDE));
            if let Some(first) = cells.positions().next().and_then(|(x, y)| self.get(x, y)) {
                visit(first.color, RunDir::Horizontal, cells);
            }
        }
    }

    fn for_each_run(&self, mut visit: impl FnMut(Color, RunDir, B)) {
        if self.match_rules.matching == Matching::Rows {
            return self.for_each_full_row(visit);
        }
        let length = u32::from(self.match_rules.run);
        for (&plane, color) in self.colors().iter().zip(Color::all()).filter(|(plane, _)| plane.any()) {
            let lines = match self.match_rules.matching {
                Matching::Lines => &LINES[..2],
                Matching::Diagonals => &LINES,
                Matching::Groups | Matching::None | Matching::Rows => &[],
            };
            for &(dir, dx, dy) in lines {
                let starts = (1..length).fold(plane, |starts, _| plane & stepped(starts, -dx, -dy));
                let mut firsts = starts & !stepped(plane, dx, dy);
                while let Some(first) = firsts.pop() {
                    visit(color, dir, flood_fill(B::bit(first), plane, |cells| stepped(cells, dx, dy)));
                }
            }
            if self.match_rules.matching == Matching::Groups {
                for_each_group(plane, length, |group| visit(color, RunDir::Group, group));
            }
        }
    }
}

/// Extends `cells` by repeating `step`, without leaving `within`.
#[inline]
fn flood_fill<B: Bits>(mut cells: B, within: B, step: impl Fn(B) -> B) -> B {
    loop {
        let more = cells | step(cells) & within;
        if more == cells {
            return cells;
        }
        cells = more;
    }
}

fn for_each_group<B: Bits>(plane: B, min_size: u32, mut visit: impl FnMut(B)) {
    let (left, right, up, down) = (plane.left(), plane.right(), plane.up(), plane.down());
    // A group of three or more has a cell with two neighbours. Starting only from those skips the many smaller groups.
    let mut seeds =
        plane & if min_size > 2 { left & right | up & down | (left | right) & (up | down) } else { left | up };
    while let Some(seed) = seeds.pop() {
        let group = flood_fill(B::bit(seed), plane, |cells| cells.left() | cells.right() | cells.up() | cells.down());
        seeds = seeds & !group;
        if group.count() >= min_size {
            visit(group);
        }
    }
}
