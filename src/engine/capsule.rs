//! A capsule outside the bottle's cells: waiting, falling, or proposed as a placement.

use super::{Cell, Color, Piece, PlacedCell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    Horizontal,
    Vertical,
}

impl Dir {
    pub const BOTH: [Dir; 2] = [Dir::Horizontal, Dir::Vertical];

    pub fn name(self) -> &'static str {
        ["h", "v"][self as usize]
    }

    pub fn turned(self) -> Dir {
        Dir::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    Clockwise,
    CounterClockwise,
}

impl Spin {
    pub const BOTH: [Spin; 2] = [Spin::Clockwise, Spin::CounterClockwise];

    pub fn name(self) -> &'static str {
        ["cw", "ccw"][self as usize]
    }

    /// Returns true if a turn that ends in direction `to` exchanges the first and second halves.
    pub fn swaps(self, to: Dir) -> bool {
        (self == Spin::Clockwise) == (to == Dir::Vertical)
    }
}

/// Two joined halves: the usual body, kept small for the searches. The first half is the left or bottom one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    pub dir: Dir,
    pub colors: [Color; 2],
    pub tags: [u8; 2],
}

impl Pair {
    #[inline]
    pub fn swapped(mut self) -> Pair {
        self.colors.reverse();
        self.tags.reverse();
        self
    }

    #[inline]
    pub fn at(self, x: i32, y: i32) -> Capsule {
        Capsule { x, y, body: Body::Pair(self) }
    }

    fn turned(self) -> Pair {
        let turned = Pair { dir: self.dir.turned(), ..self };
        if Spin::Clockwise.swaps(turned.dir) { turned.swapped() } else { turned }
    }

    fn cell(&self, index: usize) -> PlacedCell {
        let (x, y, shape) = match self.dir {
            Dir::Horizontal => [(0, 0, Shape::Left), (1, 0, Shape::Right)][index],
            Dir::Vertical => [(0, 0, Shape::Bottom), (0, -1, Shape::Top)][index],
        };
        PlacedCell { x, y, cell: Cell { color: self.colors[index], shape, tag: self.tags[index] } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Body {
    Pair(Pair),
    Piece(Piece),
}

/// `x` and `y` are the bottom left of the bounding box. Lists of placements are sorted by the derived order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Capsule {
    pub x: i32,
    pub y: i32,
    pub body: Body,
}

impl Capsule {
    pub fn horizontal(x: i32, y: i32, colors: [Color; 2]) -> Capsule {
        Pair { dir: Dir::Horizontal, colors, tags: [0; 2] }.at(x, y)
    }

    /// Reads `number` as two digits in base `base`, each of which is a colour.
    pub fn colors_of_number(number: usize, base: usize) -> Option<[Color; 2]> {
        let first = Color::new(number / base).filter(|color| color.number() < base)?;
        Some([first, Color::new(number % base)?])
    }

    #[inline]
    pub fn is_piece(&self) -> bool {
        matches!(self.body, Body::Piece(_))
    }

    pub fn letters(&self) -> String {
        self.cells().map(|placed| placed.cell.color.letter()).collect()
    }

    /// The tag of each cell, or `None` if no cell has a tag.
    pub fn tags(&self) -> Option<Vec<u8>> {
        let tags = self.cells().map(|placed| placed.cell.tag);
        if tags.clone().any(|tag| tag != 0) { Some(tags.collect()) } else { None }
    }

    pub fn in_neck(&self) -> bool {
        self.y == 0
    }

    /// The width and height of the bounding box.
    pub fn size(&self) -> (i32, i32) {
        match self.body {
            Body::Pair(pair) => [(2, 1), (1, 2)][pair.dir as usize],
            Body::Piece(piece) => piece.size(),
        }
    }

    /// Vertical if the capsule is taller than it is wide.
    pub fn dir(&self) -> Dir {
        let (width, height) = self.size();
        if height > width { Dir::Vertical } else { Dir::Horizontal }
    }

    /// The index of the current outline. A pair has two outlines, and a piece up to four.
    #[inline]
    pub fn facing(&self) -> u8 {
        match self.body {
            Body::Pair(pair) => pair.dir as u8,
            Body::Piece(piece) => piece.facing,
        }
    }

    /// The capsule after one clockwise turn, without a kick.
    pub fn turned(&self) -> Capsule {
        let body = match self.body {
            Body::Pair(pair) => Body::Pair(pair.turned()),
            Body::Piece(piece) => Body::Piece(piece.turned()),
        };
        Capsule { body, ..*self }
    }

    /// The number of turns after which the capsule is the same again.
    pub fn period(&self) -> u8 {
        let turns = std::iter::successors(Some(self.turned()), |capsule| Some(capsule.turned()));
        1 + turns.take_while(|turned| turned != self).count() as u8
    }

    pub fn untagged(self) -> Capsule {
        let body = match self.body {
            Body::Pair(pair) => Body::Pair(Pair { tags: [0; 2], ..pair }),
            Body::Piece(piece) => Body::Piece(piece.untagged()),
        };
        Capsule { body, ..self }
    }

    /// Returns true if both capsules would lock as the same cells in the same places, whatever their facings.
    pub fn looks_like(&self, other: &Capsule) -> bool {
        match (self.body, other.body) {
            (Body::Piece(this), Body::Piece(that)) => (self.x, self.y) == (other.x, other.y) && this.looks_like(&that),
            _ => self == other,
        }
    }

    /// A pair's first half and then its second, or a piece's cells in reading order. Some may be above the bottle.
    pub fn cells(self) -> impl Iterator<Item = PlacedCell> + Clone {
        let count = if let Body::Piece(piece) = self.body { piece.count() } else { 2 };
        (0..count).map(move |index| {
            let PlacedCell { x, y, cell } = match self.body {
                Body::Pair(pair) => pair.cell(index),
                Body::Piece(piece) => piece.cell(index),
            };
            PlacedCell { x: self.x + x, y: self.y + y, cell }
        })
    }
}
