//! A grid of numbered tiles.

mod solver;
mod subgoal;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;

use super::{Digest, unshared};
pub use solver::TwistMethod;

/// The numbers from 1 to width x height, each once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiles {
    width: i32,
    height: i32,
    list: Vec<u8>,
    /// For each place, its tile's clockwise quarter turns from upright. `None` where tiles have no facing.
    facings: Option<Vec<u8>>,
}

unshared!(struct Tiles { width, height, list, facings });

impl Tiles {
    pub const SIDES: RangeInclusive<i64> = 2..=8;
    /// The sides of a block that can be twisted.
    pub const BLOCKS: RangeInclusive<i32> = 2..=4;

    /// A grid of these numbers in reading order. Without a list, the grid is solved.
    pub fn new(width: i64, height: i64, list: Option<&[i64]>) -> Result<Tiles, String> {
        for (name, side) in [("width", width), ("height", height)] {
            if !Tiles::SIDES.contains(&side) {
                return Err(format!("the {name} of a tile grid must be from 2 to 8, not {side}"));
            }
        }
        let count = width * height;
        let list = list.map_or_else(|| (1..=count).collect(), <[i64]>::to_vec);
        if list.len() as i64 != count {
            return Err(format!("a {width} by {height} grid needs {count} tiles, not {}", list.len()));
        }
        for (index, tile) in list.iter().enumerate() {
            let problem = if !(1..=count).contains(tile) {
                "is out of range"
            } else if list[..index].contains(tile) {
                "is there twice"
            } else {
                continue;
            };
            return Err(format!(
                "the tiles are not a permutation of 1 to {count}: {tile}, at place {}, {problem}",
                index + 1
            ));
        }
        let list = list.iter().map(|&tile| tile as u8).collect();
        Ok(Tiles { width: width as i32, height: height as i32, list, facings: None })
    }

    /// Sets the tiles' facings, 0 to 3 in reading order. Without a list, all tiles are upright.
    pub fn orient(&mut self, facings: Option<Vec<u8>>) -> Result<(), String> {
        let Tiles { width, height, .. } = *self;
        let count = self.list.len();
        let facings = facings.unwrap_or_else(|| vec![0; count]);
        if facings.len() != count {
            return Err(format!("a {width} by {height} grid needs {count} facings, not {}", facings.len()));
        }
        self.facings = Some(facings);
        Ok(())
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// In reading order.
    pub fn list(&self) -> &[u8] {
        &self.list
    }

    /// In reading order.
    pub fn facings(&self) -> Option<&[u8]> {
        self.facings.as_deref()
    }

    pub fn solved(&self) -> bool {
        self.list.is_sorted() && self.facings.iter().flatten().all(|&facing| facing == 0)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (1..=self.width).contains(&x) && (1..=self.height).contains(&y);
        if inside { Some(((y - 1) * self.width + x - 1) as usize) } else { None }
    }

    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        self.index(x, y).map(|index| self.list[index])
    }

    /// Exchanges two tiles. Returns false if either is outside the grid.
    pub fn swap(&mut self, first: (i32, i32), second: (i32, i32)) -> bool {
        let (Some(first), Some(second)) = (self.index(first.0, first.1), self.index(second.0, second.1)) else {
            return false;
        };
        self.exchange(first, second);
        true
    }

    fn exchange(&mut self, first: usize, second: usize) {
        self.list.swap(first, second);
        if let Some(facings) = &mut self.facings {
            facings.swap(first, second);
        }
    }

    /// Turns the 2x2 block whose top left is `(x, y)`. Returns false if the block is not inside the grid.
    pub fn twist(&mut self, x: i32, y: i32, clockwise: bool) -> bool {
        self.twist_block(x, y, clockwise, 2)
    }

    /// Turns a block of `size` by `size`, and with it the facing of each of its tiles.
    #[inline]
    pub fn twist_block(&mut self, x: i32, y: i32, clockwise: bool, size: i32) -> bool {
        let last = size - 1;
        let Some((corner, _)) = self.index(x, y).zip(self.index(x + last, y + last)) else { return false };
        let width = self.width;
        let place = |(across, down): (i32, i32)| corner + (down * width + across) as usize;
        // Each tile in one quarter of the block moves in a cycle with three others.
        for down in 0..size / 2 {
            for across in 0..size - size / 2 {
                let ring = [(across, down), (last - down, across), (last - across, last - down), (down, last - across)];
                for step in if clockwise { [1, 2, 3] } else { [3, 2, 1] } {
                    self.exchange(place(ring[0]), place(ring[step]));
                }
            }
        }
        if let Some(facings) = &mut self.facings {
            for at in (0..size * size).map(|index| place((index % size, index / size))) {
                facings[at] = (facings[at] + if clockwise { 1 } else { 3 }) % 4;
            }
        }
        true
    }

    /// The numbers that a game's hash covers, as `docs/formats.md` describes them.
    pub fn add_to(&self, digest: &mut Digest) {
        digest.number(self.list.len() as i64);
        for (index, &tile) in self.list.iter().enumerate() {
            digest.number(i32::from(tile) + self.facings().map_or(0, |facings| 100 * (i32::from(facings[index]) + 1)));
        }
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.list.len().to_string().len();
        let arrow =
            |index: usize| self.facings().map_or("", |facings| ["^", ">", "v", "<"][usize::from(facings[index])]);
        let words: Vec<_> =
            (0..).zip(&self.list).map(|(index, tile)| format!("{tile:digits$}{}", arrow(index))).collect();
        formatter.write_str(&words.chunks(self.width as usize).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
    }
}
