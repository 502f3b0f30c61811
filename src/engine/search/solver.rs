//! Solves a puzzle: finds the fewest capsules, taken in order from a list, that clear a bottle's viruses.
//!
//! The search is iterative deepening: depth first with one capsule, then with two, and so on. It skips a bottle in
//! which some virus needs more halves of its colour than are still to come. Time is ignored, but the kick policy
//! applies. The search keeps its own stack, so that it can pause, and it counts *work* instead of time, so that it
//! gives up at the same point on every machine.

use super::Turns;
use crate::engine::bottle::BottleStorage;
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::{Bottle, Capsule, Cell, Color, Kicks, Matching};

/// A fast grid of up to 8 by 16 with every colour, stones and walls. A `Bottle` would use its slow storage for these.
type Small = Grid<u128, { Color::COUNT + 1 }, 0>;

/// The work that one placement costs, chosen so that a unit of work takes about the same time in any bottle.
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

/// A search that can be run a part at a time.
pub struct Solving<'a>(Box<dyn Resumable + 'a>);

impl Solving<'_> {
    /// Spends about `slice` of `work`. Returns `None` if the search is not finished.
    pub fn advance(&mut self, work: &mut u64, slice: u64) -> Option<Solution> {
        self.0.advance(work, slice)
    }
}

/// Hides which storage a [`Solver`] uses.
trait Resumable {
    fn advance(&mut self, work: &mut u64, slice: u64) -> Option<Solution>;
}

struct Solver<'a, B: Bits, const COLORS: usize, const TAG_BITS: usize> {
    kicks: &'a Kicks,
    turns: &'a Turns<B>,
    capsules: Vec<Capsule>,
    work_per_placement: u64,
    start: Grid<B, COLORS, TAG_BITS>,
    /// How many capsules the current pass may use, and their halves.
    depth: usize,
    halves: Halves,
    /// The search stack: the bottles from the start to the current one.
    path: Vec<SolverNode<Grid<B, COLORS, TAG_BITS>>>,
    /// The placements of every bottle in `path`, concatenated.
    open: Vec<Capsule>,
}

struct SolverNode<G> {
    grid: G,
    /// The halves of the capsules after the one that is being placed here.
    coming: Halves,
    /// Indices into `open`: this bottle's first placement, and its first untried one.
    first: usize,
    next: usize,
}

/// The number of halves of each colour.
type Halves = [u32; Color::COUNT + 1];

struct OutOfWork;

impl Bottle {
    /// Searches until `work` runs out, and leaves the unused amount in it.
    pub fn solve(&self, kicks: &Kicks, capsules: &[Capsule], work: &mut u64) -> Solution {
        self.begin_solving(kicks, capsules).advance(work, u64::MAX).unwrap_or(Solution::Unknown)
    }

    pub fn begin_solving<'a>(&self, kicks: &'a Kicks, capsules: &[Capsule]) -> Solving<'a> {
        let capsules: Vec<_> = capsules.iter().map(|capsule| capsule.untagged()).collect();
        let colors = capsules.iter().flat_map(|capsule| capsule.cells()).map(|placed| placed.cell.color);
        let bottle = self.for_search(colors.max().unwrap_or(Color::NONE));
        let is_small = Bottle::is_small(self.width(), self.height(), 1);
        let work = match bottle.0 {
            _ if !is_small || capsules.iter().any(Capsule::is_piece) => LARGE_WORK,
            BottleStorage::Full(_) => SMALL_WORK,
            BottleStorage::Compact(_) => 1,
        };
        match &bottle.0 {
            BottleStorage::Compact(grid) => Solver::begin(grid, kicks, kicks.as_ref(), capsules, work),
            BottleStorage::Full(grid) if is_small => {
                let mut small = Small::new(grid.width, grid.height, grid.match_rules);
                for placed in bottle.cells() {
                    small.set(placed.x, placed.y, Some(Cell { tag: 0, ..placed.cell }));
                }
                Solver::begin(&small, kicks, kicks.as_ref(), capsules, work)
            }
            BottleStorage::Full(grid) => Solver::begin(grid, kicks, kicks.as_ref(), capsules, work),
        }
    }
}

impl<'a, B: Bits, const COLORS: usize, const TAG_BITS: usize> Solver<'a, B, COLORS, TAG_BITS> {
    fn begin(
        start: &Grid<B, COLORS, TAG_BITS>,
        kicks: &'a Kicks,
        turns: &'a Turns<B>,
        capsules: Vec<Capsule>,
        work_per_placement: u64,
    ) -> Solving<'a> {
        Solving(Box::new(Solver {
            kicks,
            turns,
            capsules,
            work_per_placement,
            start: *start,
            depth: 0,
            halves: Halves::default(),
            path: Vec::new(),
            open: Vec::new(),
        }))
    }

    /// Adds a bottle to the path and pays for its placements, unless the halves that are `coming` cannot clear it.
    fn enter(&mut self, grid: Grid<B, COLORS, TAG_BITS>, mut coming: Halves, work: &mut u64) -> Result<(), OutOfWork> {
        if grid.lacks_halves(&coming) {
            return Ok(());
        }
        let capsule = &self.capsules[self.path.len()];
        for placed in capsule.cells() {
            coming[placed.cell.color.number()] -= 1;
        }
        let first = self.open.len();
        grid.reach(self.kicks, self.turns, capsule, |placement| self.open.push(placement));
        let cost = (1 + self.open.len() - first) as u64 * self.work_per_placement;
        *work = work.checked_sub(cost).ok_or(OutOfWork)?;
        self.path.push(SolverNode { grid, coming, first, next: first });
        Ok(())
    }

    /// Tries one placement, goes back from a bottle that has no more, or begins the next pass.
    fn step(&mut self, work: &mut u64) -> Result<Option<Solution>, OutOfWork> {
        let has_more_capsules = self.path.len() < self.depth;
        let Some(node) = self.path.last_mut() else {
            let Some(capsule) = self.capsules.get(self.depth) else { return Ok(Some(Solution::Impossible)) };
            for placed in capsule.cells() {
                self.halves[placed.cell.color.number()] += 1;
            }
            self.depth += 1;
            return self.enter(self.start, self.halves, work).map(|()| None);
        };
        let Some(placement) = self.open.get(node.next) else {
            self.open.truncate(node.first);
            self.path.pop();
            return Ok(None);
        };
        node.next += 1;
        let mut after = node.grid;
        if after.place(placement).is_none() {
            return Ok(None);
        }
        if !after.viruses().any() {
            return Ok(Some(Solution::Found(self.path.iter().map(|node| self.open[node.next - 1]).collect())));
        }
        if has_more_capsules {
            let coming = node.coming;
            self.enter(after, coming, work)?;
        }
        Ok(None)
    }
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Resumable for Solver<'_, B, COLORS, TAG_BITS> {
    fn advance(&mut self, work: &mut u64, slice: u64) -> Option<Solution> {
        if !self.start.viruses().any() {
            return Some(Solution::Found(Vec::new()));
        }
        let pause_below = work.saturating_sub(slice);
        while *work >= pause_below {
            if let Some(solution) = self.step(work).unwrap_or(Some(Solution::Unknown)) {
                return Some(solution);
            }
        }
        None
    }
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    /// Returns true if some virus needs more halves of its colour than are coming. A virus never moves, and a half only
    /// moves down, so a line can use only the halves that are in its columns already, and not below it.
    fn lacks_halves(&self, coming: &Halves) -> bool {
        let viruses = self.viruses();
        self.match_rules.matching() == Matching::Lines
            && self.colors().iter().zip(coming).any(|(&color, &coming)| {
                let fixed = color & viruses;
                let loose = color & !viruses;
                let needed = self.match_rules.run().saturating_sub(coming);
                needed > 1 && fixed.positions().any(|(x, y)| !self.may_line_up(x, y, fixed, loose, needed))
            })
    }

    /// Returns true if some line through a cell could come to hold `needed` of these cells.
    fn may_line_up(&self, x: i32, y: i32, fixed: B, loose: B, needed: u32) -> bool {
        let down_to = |row: i32| if row < 1 { B::NONE } else { B::top_rows(row.min(self.height.into()) as u32) };
        let reach = self.match_rules.run() as i32 - 1;
        let in_column = B::columns(1 << (x - 1)) & down_to(y + reach) & (loose | fixed & !down_to(y - reach - 1));
        if in_column.count() >= needed {
            return true;
        }
        let usable = down_to(y) & (loose | fixed & !down_to(y - 1));
        let columns = usable.positions().fold(0u32, |columns, (x, _)| columns | 1 << (x - 1));
        let mut lefts = (x - reach).max(1)..=x.min(i32::from(self.width) - reach);
        lefts.any(|left| (columns >> (left - 1) & ((2 << reach) - 1)).count_ones() >= needed)
    }
}
