//! The fewest capsules, of a list, that clear a bottle's viruses. Time is ignored, and the kick policy is not.

use super::Turns;
use crate::engine::bottle::Storage;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::{Bottle, Capsule, Cell, Color, Kicks, Matching};

/// Up to 8 by 16 with every kind of cell, which a bottle itself keeps in its slowest storage.
type Small = Grid<u128, { Color::COUNT + 1 }, 0>;

/// What a placement counts for, so that a bound is about the same time in any bottle.
const SMALL_WORK: u64 = 2;
const LARGE_WORK: u64 = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A placement for each of the first capsules.
    Found(Vec<Capsule>),
    Impossible,
    /// The work ran out.
    Unknown,
}

impl Solution {
    pub const MOST_CAPSULES: usize = 16;
    /// The bound on work for a caller who can wait a few seconds.
    pub const THOROUGH: u64 = 60_000_000;
}

struct Solver<'a> {
    kicks: &'a Kicks,
    capsules: &'a [Capsule],
    wanted: &'a dyn Fn() -> bool,
    work_left: &'a mut u64,
    work_a_placement: u64,
    /// The placements of every capsule on the way to the bottle in hand.
    open: Vec<Capsule>,
    /// The solution, from its last placement back.
    found: Vec<Capsule>,
}

/// How many of each colour.
type Halves = [u32; Color::COUNT + 1];

struct OutOfWork;

impl Bottle {
    /// Tries at most `work` placements, and leaves there how many more it might have.
    pub fn solve(&self, kicks: &Kicks, capsules: &[Capsule], work: &mut u64) -> Solution {
        self.solve_while(kicks, capsules, work, &|| true)
    }

    /// Gives up as soon as the answer is no longer `wanted`.
    pub fn solve_while(
        &self,
        kicks: &Kicks,
        capsules: &[Capsule],
        work: &mut u64,
        wanted: &dyn Fn() -> bool,
    ) -> Solution {
        let capsules: Vec<_> = capsules.iter().map(|capsule| capsule.untagged()).collect();
        let colors = capsules.iter().flat_map(|capsule| capsule.cells()).map(|placed| placed.cell.color);
        let bottle = self.for_search(colors.max().unwrap_or(Color::NONE));
        let is_small = Bottle::is_small(self.width(), self.height(), 1);
        let work_a_placement = match bottle.0 {
            _ if !is_small || capsules.iter().any(Capsule::is_piece) => LARGE_WORK,
            Storage::Full(_) => SMALL_WORK,
            Storage::Compact(_) => 1,
        };
        let (open, found) = Default::default();
        let solver = Solver { kicks, capsules: &capsules, wanted, work_left: work, work_a_placement, open, found };
        match &bottle.0 {
            Storage::Compact(grid) => solver.shortest(grid, kicks.as_ref()),
            Storage::Full(grid) if is_small => {
                let mut small = Small::new(grid.width, grid.height, grid.laws);
                bottle.cells().for_each(|at| small.set(at.x, at.y, Some(Cell { tag: 0, ..at.cell })));
                solver.shortest(&small, kicks.as_ref())
            }
            Storage::Full(grid) => solver.shortest(grid, kicks.as_ref()),
        }
    }
}

impl Solver<'_> {
    fn shortest<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
        mut self,
        grid: &Grid<B, COLORS, TAG_BITS>,
        turns: &Turns<B>,
    ) -> Solution {
        if !grid.viruses().any() {
            return Solution::Found(Vec::new());
        }
        let (capsules, mut coming) = (self.capsules, Halves::default());
        for (last, capsule) in capsules.iter().enumerate() {
            capsule.cells().for_each(|placed| coming[placed.cell.color.number()] += 1);
            match self.clears(grid, turns, &capsules[..=last], coming) {
                Ok(false) => {}
                Ok(true) => return Solution::Found(self.found.into_iter().rev().collect()),
                Err(OutOfWork) => return Solution::Unknown,
            }
        }
        Solution::Impossible
    }

    /// There is a virus and a capsule. `coming` is the halves of all the capsules.
    fn clears<B: Bits, const COLORS: usize, const TAG_BITS: usize>(
        &mut self,
        grid: &Grid<B, COLORS, TAG_BITS>,
        turns: &Turns<B>,
        capsules: &[Capsule],
        mut coming: Halves,
    ) -> Result<bool, OutOfWork> {
        if grid.lacks_halves(&coming) {
            return Ok(false);
        }
        let (first, rest, start) = (&capsules[0], &capsules[1..], self.open.len());
        first.cells().for_each(|placed| coming[placed.cell.color.number()] -= 1);
        grid.reach(self.kicks, turns, first, |placement| self.open.push(placement));
        let cost = (1 + self.open.len() - start) as u64 * self.work_a_placement;
        *self.work_left = self.work_left.checked_sub(cost).filter(|_| (self.wanted)()).ok_or(OutOfWork)?;
        for index in start..self.open.len() {
            let (placement, mut after) = (self.open[index], *grid);
            if after.place(&placement).is_some()
                && (!after.viruses().any() || (!rest.is_empty() && self.clears(&after, turns, rest, coming)?))
            {
                self.found.push(placement);
                return Ok(true);
            }
        }
        self.open.truncate(start);
        Ok(false)
    }
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    /// Whether some virus needs more halves of its colour than are coming. A virus never moves, and a half only moves
    /// down, so a line can use only the halves that are in its columns already, and not below it.
    fn lacks_halves(&self, coming: &Halves) -> bool {
        let viruses = self.viruses();
        self.laws.matching() == Matching::Lines
            && self.colors().iter().zip(coming).any(|(&own, &coming)| {
                let (fixed, loose, needed) = (own & viruses, own & !viruses, self.laws.run().saturating_sub(coming));
                needed > 1 && fixed.positions().any(|(x, y)| !self.may_line_up(x, y, fixed, loose, needed))
            })
    }

    /// Whether some line through a cell could come to hold `needed` of these cells.
    fn may_line_up(&self, x: i32, y: i32, fixed: B, loose: B, needed: u32) -> bool {
        let down_to = |row: i32| if row < 1 { B::NONE } else { B::top_rows(row.min(self.height.into()) as u32) };
        let reach = self.laws.run() as i32 - 1;
        let in_column = B::columns(1 << (x - 1)) & down_to(y + reach) & (loose | fixed & !down_to(y - reach - 1));
        in_column.count() >= needed || {
            let usable = down_to(y) & (loose | fixed & !down_to(y - 1));
            let columns = usable.positions().fold(0u32, |columns, (x, _)| columns | 1 << (x - 1));
            let mut lefts = (x - reach).max(1)..=x.min(i32::from(self.width) - reach);
            lefts.any(|left| (columns >> (left - 1) & ((2 << reach) - 1)).count_ones() >= needed)
        }
    }
}
