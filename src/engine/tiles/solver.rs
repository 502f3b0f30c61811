//! Solves a grid of tiles by counter-clockwise twists.
//!
//! A grid of up to nine tiles is solved exactly, from a table of the distance of every arrangement. A larger grid is
//! reduced first: the solver finishes its top row or its left column, whichever is shorter, and then treats the rest as
//! a smaller grid. A line is finished a few tiles at a time, and each such *subgoal* has a table of its own.
//!
//! Modes see these answers, so replays depend on every choice made here.

use super::Tiles;
use super::subgoal::{Subgoal, arrangements};

/// The most tiles that one table solves outright.
const EXACT_TILES: usize = 9;
/// The largest table for part of a line. It is enough for the whole top row of 4 by 4.
const MAX_ARRANGEMENTS: usize = 50_000;

/// The subgoals that finish the next line of a grid of one size. They are slow to build, so callers cache them.
pub struct TwistMethod {
    subgoals: Vec<Subgoal>,
    /// The columns and rows, from the top left, that are finished afterwards.
    finishes: (usize, usize),
}

impl TwistMethod {
    pub fn new(width: usize, height: usize) -> TwistMethod {
        let cells = width * height;
        if cells <= EXACT_TILES {
            let all_but_the_last: Vec<_> = (0..cells as u8 - 1).collect();
            return TwistMethod {
                subgoals: vec![Subgoal::new(width, height, &all_but_the_last, &[])],
                finishes: (width, height),
            };
        }
        // Taking the shorter line ends at 3 by 3, 4 by 2 or 2 by 4, where every arrangement can be solved.
        let (length, stride, finishes) = if height >= width { (width, 1, (0, 1)) } else { (height, width, (1, 0)) };
        let line: Vec<_> = (0..length).map(|index| (index * stride) as u8).collect();
        let max_tiles = (2..).take_while(|&tiles| arrangements(cells, tiles) <= MAX_ARRANGEMENTS).last().unwrap_or(2);
        let mut subgoals = Vec::new();
        let mut done = 0;
        while done < length {
            // No block reaches a line's last cell without its neighbour, so those two go together.
            let count = if length - done == max_tiles + 1 { max_tiles - 1 } else { max_tiles.min(length - done) };
            subgoals.push(Subgoal::new(width, height, &line[done..done + count], &line[..done]));
            done += count;
        }
        TwistMethod { subgoals, finishes }
    }
}

impl Tiles {
    /// Returns the blocks to twist counter-clockwise, in order, or why the grid cannot be solved. The list is the
    /// shortest possible for up to nine tiles. At every size, solving again after the first twist gives the rest of the
    /// same list.
    ///
    /// `method_for` returns the method for a width and a height.
    pub fn solve_with(&self, method_for: fn(usize, usize) -> &'static TwistMethod) -> Result<Vec<(i32, i32)>, String> {
        if self.facings.is_some() {
            return Err("the solver cannot stand tiles upright".into());
        }
        let (full_width, full_height) = (self.width as usize, self.height as usize);
        let mut tiles = self.clone();
        let mut twists = Vec::new();
        let (mut left, mut top) = (0, 0);
        while left < full_width {
            let width = full_width - left;
            let method = method_for(width, full_height - top);
            for subgoal in &method.subgoals {
                let cell_of = |home: u8| {
                    let (x, y) = (left + usize::from(home) % width, top + usize::from(home) / width);
                    let number = (y * full_width + x + 1) as u8;
                    let at = tiles.list.iter().position(|&tile| tile == number).expect("a grid has every number");
                    ((at / full_width - top) * width + at % full_width - left) as u8
                };
                for block in subgoal.route(cell_of).ok_or_else(|| self.why_unsolvable())? {
                    let (x, y) = ((left + block % width + 1) as i32, (top + block / width + 1) as i32);
                    tiles.twist(x, y, false);
                    twists.push((x, y));
                }
            }
            left += method.finishes.0;
            top += method.finishes.1;
        }
        Ok(twists)
    }

    /// For the benchmarks only. A round must call `script::solve_tiles`, whose tables are safe in an arena.
    #[cfg(not(test))]
    #[allow(clippy::disallowed_types, reason = "no round calls this")]
    pub fn solve(&self) -> Result<Vec<(i32, i32)>, String> {
        use std::sync::OnceLock;
        static METHODS: [[OnceLock<TwistMethod>; 7]; 7] = [const { [const { OnceLock::new() }; 7] }; 7];
        self.solve_with(|width, height| METHODS[width - 2][height - 2].get_or_init(|| TwistMethod::new(width, height)))
    }

    fn why_unsolvable(&self) -> String {
        let (width, height) = (self.width, self.height);
        format!("this arrangement cannot be solved: twists reach only one in six of a {width} by {height} grid's")
    }
}
