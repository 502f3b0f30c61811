//! One step of the tile solver: bringing a few tiles to their *homes*, the cells where they belong.
//!
//! Only those tiles are tracked. A breadth-first search backwards from the goal fills a table with the distance of
//! every arrangement of them. A route then takes, at each step, a twist that lowers the distance by one.

use std::collections::VecDeque;

const MAX_CELLS: usize = 64;
const UNREACHED: u8 = u8::MAX;

/// The cells that the tracked tiles are in, counted from 0 in reading order. Eight tiles decide a grid of nine.
type Places = [u8; 8];

/// Where a twist sends the tile in each cell.
type Permutation = [u8; MAX_CELLS];

pub struct Subgoal {
    cells: usize,
    /// The cells that this subgoal fills.
    pub homes: Vec<u8>,
    /// For each cell, the allowed blocks that cover it, as one bit for each block's top left cell.
    covering: [u64; MAX_CELLS],
    /// Indexed by block.
    counter_clockwise: Vec<Permutation>,
    /// Indexed by [`Subgoal::rank`].
    distances: Vec<u8>,
}

/// The number of ways to put `tiles` different tiles into `cells` cells.
pub fn arrangements(cells: usize, tiles: usize) -> usize {
    (cells - tiles + 1..=cells).product()
}

impl Subgoal {
    /// A subgoal that fills `homes` and never disturbs `finished`.
    pub fn new(width: usize, height: usize, homes: &[u8], finished: &[u8]) -> Subgoal {
        let cells = width * height;
        let identity: Permutation = std::array::from_fn(|cell| cell as u8);
        let mut clockwise = vec![identity; cells];
        let mut counter_clockwise = vec![identity; cells];
        let mut covering = [0; MAX_CELLS];
        for block in (0..cells - width).filter(|block| block % width < width - 1) {
            let ring = [block, block + 1, block + width + 1, block + width];
            if ring.iter().any(|&cell| finished.contains(&(cell as u8))) {
                continue;
            }
            for (index, &cell) in ring.iter().enumerate() {
                covering[cell] |= 1 << block;
                clockwise[block][cell] = ring[(index + 1) % 4] as u8;
                counter_clockwise[block][cell] = ring[(index + 3) % 4] as u8;
            }
        }
        let mut subgoal = Subgoal { cells, homes: homes.to_vec(), covering, counter_clockwise, distances: Vec::new() };
        subgoal.distances = subgoal.search_backwards(&clockwise);
        subgoal
    }

    /// Searches breadth first from the goal, using clockwise twists, which undo the player's.
    fn search_backwards(&self, clockwise: &[Permutation]) -> Vec<u8> {
        let mut distances = vec![UNREACHED; arrangements(self.cells, self.homes.len())];
        let goal = self.places(|home| home);
        distances[self.rank(&goal)] = 0;
        let mut queue = VecDeque::from([(goal, 0)]);
        while let Some((places, distance)) = queue.pop_front() {
            for block in self.blocks_moving(&places) {
                let earlier = permuted(&places, &clockwise[block]);
                let known = &mut distances[self.rank(&earlier)];
                if *known == UNREACHED {
                    *known = distance + 1;
                    queue.push_back((earlier, distance + 1));
                }
            }
        }
        distances
    }

    fn places(&self, cell_of: impl Fn(u8) -> u8) -> Places {
        std::array::from_fn(|index| self.homes.get(index).map_or(0, |&home| cell_of(home)))
    }

    /// Numbers the arrangements from 0, with no gaps.
    #[inline]
    fn rank(&self, places: &Places) -> usize {
        let mut rank = 0;
        let mut taken = 0u64;
        for (index, &cell) in places[..self.homes.len()].iter().enumerate() {
            let taken_before = (taken & ((1 << cell) - 1)).count_ones() as usize;
            rank = rank * (self.cells - index) + usize::from(cell) - taken_before;
            taken |= 1 << cell;
        }
        rank
    }

    /// The allowed blocks that hold a tracked tile, in reading order.
    #[inline]
    fn blocks_moving(&self, places: &Places) -> impl Iterator<Item = usize> + use<> {
        let mut blocks = places[..self.homes.len()].iter().fold(0, |all, &cell| all | self.covering[usize::from(cell)]);
        std::iter::from_fn(move || {
            if blocks == 0 {
                return None;
            }
            let block = blocks.trailing_zeros() as usize;
            blocks &= blocks - 1;
            Some(block)
        })
    }

    /// Returns the blocks to twist, or `None` if the goal is unreachable. `cell_of` gives the current cell of the tile
    /// that belongs in a home. Of equally good blocks, the first in reading order is taken. Replays depend on that.
    pub fn route(&self, cell_of: impl Fn(u8) -> u8) -> Option<Vec<usize>> {
        let mut places = self.places(cell_of);
        let distance = self.distances[self.rank(&places)];
        if distance == UNREACHED {
            return None;
        }
        let mut route = Vec::new();
        for remaining in (0..distance).rev() {
            let (block, next) = self
                .blocks_moving(&places)
                .map(|block| (block, permuted(&places, &self.counter_clockwise[block])))
                .find(|(_, next)| self.distances[self.rank(next)] == remaining)?;
            route.push(block);
            places = next;
        }
        Some(route)
    }
}

#[inline]
fn permuted(places: &Places, permutation: &Permutation) -> Places {
    places.map(|cell| permutation[usize::from(cell) % MAX_CELLS])
}
