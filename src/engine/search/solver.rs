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

/// A search that can be run a part at a time.
pub struct Solving<'a>(Box<dyn Resumable + 'a>);

impl Solving<'_> {
    /// Takes about `slice` from `work`, and returns `None` if the search has further to go.
    pub fn advance(&mut self, work: &mut u64, slice: u64) -> Option<Solution> {
        self.0.advance(work, slice)
    }
}

/// Hides which storage a [`Solver`] uses.
trait Resumable {
    fn advance(&mut self, work: &mut u64, slice: u64) -> Option<Solution>;
}

/// Searches depth first with one capsule, then with two, and so on.
struct Solver<'a, B: Bits, const COLORS: usize, const TAG_BITS: usize> {
    kicks: &'a Kicks,
    turns: &'a Turns<B>,
    capsules: Vec<Capsule>,
    work_a_placement: u64,
    start: Grid<B, COLORS, TAG_BITS>,
    /// How many capsules the present pass may use, and their halves.
    depth: usize,
    halves: Halves,
    /// The bottles on the way to the one in hand.
    path: Vec<Node<Grid<B, COLORS, TAG_BITS>>>,
    /// The placements for every bottle in `path`, one bottle's after another's.
    open: Vec<Capsule>,
}

struct Node<G> {
    grid: G,
    /// The halves of the capsules after the one that is being placed here.
    coming: Halves,
    /// Where in `open` its placements begin, and the first that has not been tried.
    first: usize,
    next: usize,
}

/// How many of each colour.
type Halves = [u32; Color::COUNT + 1];

struct OutOfWork;

impl Bottle {
    /// Tries at most `work` placements, and leaves there how many more it might have.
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
            Storage::Full(_) => SMALL_WORK,
            Storage::Compact(_) => 1,
        };
        match &bottle.0 {
            Storage::Compact(grid) => Solver::begin(grid, kicks, kicks.as_ref(), capsules, work),
            Storage::Full(grid) if is_small => {
                let mut small = Small::new(grid.width, grid.height, grid.laws);
                bottle.cells().for_each(|at| small.set(at.x, at.y, Some(Cell { tag: 0, ..at.cell })));
                Solver::begin(&small, kicks, kicks.as_ref(), capsules, work)
            }
            Storage::Full(grid) => Solver::begin(grid, kicks, kicks.as_ref(), capsules, work),
        }
    }
}

impl<'a, B: Bits, const COLORS: usize, const TAG_BITS: usize> Solver<'a, B, COLORS, TAG_BITS> {
    fn begin(
        start: &Grid<B, COLORS, TAG_BITS>,
        kicks: &'a Kicks,
        turns: &'a Turns<B>,
        capsules: Vec<Capsule>,
        work_a_placement: u64,
    ) -> Solving<'a> {
        Solving(Box::new(Solver {
            kicks,
            turns,
            capsules,
            work_a_placement,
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
        capsule.cells().for_each(|placed| coming[placed.cell.color.number()] -= 1);
        let first = self.open.len();
        grid.reach(self.kicks, self.turns, capsule, |placement| self.open.push(placement));
        let cost = (1 + self.open.len() - first) as u64 * self.work_a_placement;
        *work = work.checked_sub(cost).ok_or(OutOfWork)?;
        self.path.push(Node { grid, coming, first, next: first });
        Ok(())
    }

    /// Tries one placement, goes back from a bottle that has no more, or begins the next pass.
    fn step(&mut self, work: &mut u64) -> Result<Option<Solution>, OutOfWork> {
        let has_more_capsules = self.path.len() < self.depth;
        let Some(node) = self.path.last_mut() else {
            let Some(capsule) = self.capsules.get(self.depth) else { return Ok(Some(Solution::Impossible)) };
            capsule.cells().for_each(|placed| self.halves[placed.cell.color.number()] += 1);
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
