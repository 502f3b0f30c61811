//! The fewest capsules, of a list, that clear a bottle's viruses. Time is ignored, and the kick policy is not.

use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::bottle::with_grid;
use crate::engine::{Bottle, Capsule, Color, Kicks, Matching};

/// What a placement counts for in a bottle that does not fit the fast storage.
const LARGE_BOTTLE_WORK: u64 = 8;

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
    work_left: u64,
    work_a_placement: u64,
    /// The solution, from its last placement back.
    found: Vec<Capsule>,
}

struct OutOfWork;

impl Bottle {
    /// Tries at most `work` placements, and leaves there how many more it might have.
    pub fn solve(&self, kicks: &Kicks, capsules: &[Capsule], work: &mut u64) -> Solution {
        let capsules: Vec<_> = capsules.iter().map(|capsule| capsule.untagged()).collect();
        let colors = capsules.iter().flat_map(|capsule| capsule.cells()).map(|placed| placed.cell.color);
        let bottle = self.for_search(colors.max().unwrap_or(Color::all().next().unwrap_or(Color::NONE)));
        let is_large = bottle.heap_bytes() > 0 || capsules.iter().any(Capsule::is_piece);
        let work_a_placement = if is_large { LARGE_BOTTLE_WORK } else { 1 };
        let mut solver = Solver { kicks, work_left: *work, work_a_placement, found: Vec::new() };
        let mut answers = (0..=capsules.len()).map(|count| solver.clears(&bottle, &capsules[..count]));
        let solution = match answers.find(|answer| !matches!(answer, Ok(false))) {
            Some(Ok(_)) => Solution::Found(solver.found.iter().rev().copied().collect()),
            Some(Err(OutOfWork)) => Solution::Unknown,
            None => Solution::Impossible,
        };
        *work = solver.work_left;
        solution
    }
}

impl Solver<'_> {
    fn clears(&mut self, bottle: &Bottle, capsules: &[Capsule]) -> Result<bool, OutOfWork> {
        let Some((first, rest)) = capsules.split_first().filter(|_| bottle.has_viruses()) else {
            return Ok(!bottle.has_viruses());
        };
        if with_grid!(&bottle.0, grid => grid.lacks_halves(capsules)) {
            return Ok(false);
        }
        let placements = bottle.placements(self.kicks, first);
        let cost = (1 + placements.len() as u64) * self.work_a_placement;
        self.work_left = self.work_left.checked_sub(cost).ok_or(OutOfWork)?;
        for placement in placements {
            if let Some((after, _)) = bottle.after(&placement)
                && self.clears(&after, rest)?
            {
                self.found.push(placement);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<B: Bits, const COLORS: usize, const TAG_BITS: usize> Grid<B, COLORS, TAG_BITS> {
    /// Whether some virus needs more halves of its colour than these capsules have. A virus never moves, and a half
    /// only moves down, so a line can use only the halves that are in its columns already, and not below it.
    fn lacks_halves(&self, capsules: &[Capsule]) -> bool {
        if self.laws.matching() != Matching::Lines {
            return false;
        }
        let (run, viruses) = (self.laws.run(), self.viruses());
        Color::all().zip(self.colors()).any(|(color, &own)| {
            let coming = capsules.iter().flat_map(|it| it.cells()).filter(|it| it.cell.color == color).count() as u32;

            let (fixed, loose) = (own & viruses, own & !viruses);
            coming + 1 < run
                && fixed.positions().any(|(x, y)| {
                    let column = B::columns(1 << (x - 1));
                    let down_to =
                        |row: i32| if row < 1 { B::NONE } else { B::top_rows(row.min(self.height.into()) as u32) };
                    let reach = run as i32 - 1;
                    let near = down_to(y + reach) & !down_to(y - reach - 1);
                    if (column & (fixed & near | loose & down_to(y + reach))).count() + coming >= run {
                        return false;
                    }
                    let usable = fixed & down_to(y) & !down_to(y - 1) | loose & down_to(y);
                    let columns = usable.positions().fold(0u32, |columns, (x, _)| columns | 1 << (x - 1));
                    let mut lefts = (x - reach).max(1)..=x.min(i32::from(self.width) - reach);
                    !lefts.any(|left| (columns >> (left - 1) & ((1 << run) - 1)).count_ones() + coming >= run)
                })
        })
    }
}
