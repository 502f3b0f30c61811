//! A grid of numbered tiles.

mod solver;
mod subgoal;
#[cfg(test)]
mod tests;

use std::fmt;

/// The numbers from 1 to width x height, each once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiles {
    width: i32,
    height: i32,
    list: Vec<u8>,
}

impl Tiles {
    pub const SIDES: std::ops::RangeInclusive<i64> = 2..=8;

    /// A grid of these numbers in reading order, or in order when there are none.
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
            let fault = if !(1..=count).contains(tile) {
                "is out of range"
            } else if list[..index].contains(tile) {
                "is there twice"
            } else {
                continue;
            };
            return Err(format!(
                "the tiles are not a permutation of 1 to {count}: {tile}, at place {}, {fault}",
                index + 1
            ));
        }
        Ok(Tiles { width: width as i32, height: height as i32, list: list.iter().map(|&tile| tile as u8).collect() })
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

    pub fn solved(&self) -> bool {
        self.list.is_sorted()
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((1..=self.width).contains(&x) && (1..=self.height).contains(&y))
            .then(|| ((y - 1) * self.width + x - 1) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        self.index(x, y).map(|index| self.list[index])
    }

    /// Exchanges two tiles, and says whether both are in the grid.
    pub fn swap(&mut self, first: (i32, i32), second: (i32, i32)) -> bool {
        let indices = self.index(first.0, first.1).zip(self.index(second.0, second.1));
        indices.map(|(first, second)| self.list.swap(first, second)).is_some()
    }

    /// Turns the 2x2 block whose top left is `(x, y)`, and says whether there is such a block.
    pub fn twist(&mut self, x: i32, y: i32, clockwise: bool) -> bool {
        let Some(top) = self.index(x, y).filter(|_| x < self.width && y < self.height) else { return false };
        let bottom = top + self.width as usize;
        let ring = [top, top + 1, bottom + 1, bottom];
        let mut tiles = ring.map(|index| self.list[index]);
        tiles.rotate_left(if clockwise { 3 } else { 1 });
        for (index, tile) in ring.into_iter().zip(tiles) {
            self.list[index] = tile;
        }
        true
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.list.len().to_string().len();
        let row = |tiles: &[u8]| tiles.iter().map(|tile| format!("{tile:digits$}")).collect::<Vec<_>>().join(" ");
        formatter.write_str(&self.list.chunks(self.width as usize).map(row).collect::<Vec<_>>().join("\n"))
    }
}
