//! A piece: a capsule body of one to six cells, placed within its bounding box.

use std::fmt;

use super::picture::{self, Frame};
use super::{Cell, Color, PlacedCell, Shape};

const SIDE: i32 = 4;

/// What the turn buttons do to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Turning {
    Rotate,
    Cycle,
    None,
}

impl Turning {
    pub const ALL: [Turning; 3] = [Turning::Rotate, Turning::Cycle, Turning::None];
    pub const NAMES: &[&str] = &["rotate", "cycle", "none"];

    pub fn name(self) -> &'static str {
        Turning::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Turning> {
        Turning::ALL.into_iter().find(|turning| turning.name() == name)
    }
}

/// `facing` comes last, so that pieces which look alike sort together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// A bit for each cell of a 4 by 4 box, in reading order. The piece touches the top and the left.
    outline: u16,
    /// In reading order. The unused entries are walls.
    cells: [Cell; Piece::MAX_CELLS],
    pub turning: Turning,
    /// Clockwise quarter turns, 0 to 3.
    pub facing: u8,
}

impl Piece {
    pub const MAX_CELLS: usize = 6;
    /// In characters.
    pub const MAX_PICTURE: usize = 255;

    /// Empty rows and columns around the cells are dropped. `tags` are in reading order.
    pub fn from_picture(picture: &str, turning: Turning, facing: u8, tags: &[u8]) -> Result<Piece, String> {
        let (_, mut cells) =
            Frame { name: "the largest piece", width: SIDE, height: SIDE, exact: false }.read(picture)?;
        if !(1..=Piece::MAX_CELLS).contains(&cells.len()) {
            return Err(format!("a piece has 1 to {} cells, not {}", Piece::MAX_CELLS, cells.len()));
        }
        if let Some(fixed) = cells.iter().find(|placed| matches!(placed.cell.shape, Shape::Virus | Shape::Wall)) {
            let why = format!("\"{}\" never moves; a piece is made of halves and stones", fixed.cell);
            return Err(picture::error_at(fixed.x, fixed.y, &why));
        }
        let has = |wanted: fn(&Cell) -> bool| cells.iter().any(|placed| wanted(&placed.cell));
        if turning == Turning::Cycle && has(|cell| cell.color == Color::NONE) && has(|cell| cell.shape != Shape::Lone) {
            return Err("a piece that cycles cannot have both stones and pairs: a stone is never half of a pair".into());
        }
        for (placed, &tag) in cells.iter_mut().zip(tags) {
            placed.cell.tag = tag;
        }
        Ok(Piece::of(cells.iter().copied(), turning, facing))
    }

    fn of(cells: impl Iterator<Item = PlacedCell> + Clone, turning: Turning, facing: u8) -> Piece {
        let (left, top) = cells.clone().fold((i32::MAX, i32::MAX), |(x, y), placed| (x.min(placed.x), y.min(placed.y)));
        let bit = |placed: PlacedCell| 1u16 << ((placed.y - top) * SIDE + placed.x - left);
        let outline = cells.clone().map(bit).sum();
        let mut piece = Piece { outline, cells: [Cell::WALL; Piece::MAX_CELLS], turning, facing };
        for placed in cells {
            let cells_before = (outline & (bit(placed) - 1)).count_ones();
            piece.cells[cells_before as usize] = placed.cell;
        }
        piece
    }

    pub fn count(&self) -> usize {
        self.outline.count_ones() as usize
    }

    pub fn size(&self) -> (i32, i32) {
        let columns = (0..SIDE).fold(0, |all, row| all | self.outline >> (row * SIDE)) & 0xf;
        (columns.ilog2() as i32 + 1, self.outline.ilog2() as i32 / SIDE + 1)
    }

    /// The cell at `index` in reading order. The box's bottom left is `(0, 0)`, and the rows above it are negative.
    pub fn cell(&self, index: usize) -> PlacedCell {
        let bit = (0..index).fold(self.outline, |rest, _| rest & (rest - 1)).trailing_zeros() as i32;
        PlacedCell { x: bit % SIDE, y: bit / SIDE - self.outline.ilog2() as i32 / SIDE, cell: self.cells[index] }
    }

    fn cells(&self) -> impl Iterator<Item = PlacedCell> + Clone {
        (0..self.count()).map(|index| self.cell(index))
    }

    /// The piece after one clockwise turn.
    pub fn turned(&self) -> Piece {
        match self.turning {
            Turning::Rotate => {
                let turn = |PlacedCell { x, y, cell }| PlacedCell {
                    x: -y,
                    y: x,
                    cell: Cell { shape: cell.shape.turned(), ..cell },
                };
                Piece::of(self.cells().map(turn), self.turning, (self.facing + 1) % 4)
            }
            Turning::Cycle => {
                let mut cycled = *self;
                cycled.cells[..self.count()].rotate_right(1);
                for (cell, before) in cycled.cells.iter_mut().zip(self.cells) {
                    cell.shape = before.shape;
                }
                cycled
            }
            Turning::None => *self,
        }
    }

    pub fn untagged(self) -> Piece {
        Piece { cells: self.cells.map(|cell| Cell { tag: 0, ..cell }), ..self }
    }

    /// Returns true if both pieces would lock as the same cells.
    pub fn looks_like(&self, other: &Piece) -> bool {
        (self.outline, self.cells) == (other.outline, other.cells)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (width, height) = self.size();
        let get = |x, y| self.cells().find(|placed| placed.position() == (x - 1, y - height)).map(|placed| placed.cell);
        formatter.write_str(&picture::write((width, height), get))
    }
}
