//! A capsule outside the bottle's cells: waiting, falling, or proposed as a placement.

use super::{Cell, Color, PlacedCell, Shape};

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

    /// Whether a turn that ends in `to` exchanges the first and second halves.
    pub fn swaps(self, to: Dir) -> bool {
        (self == Spin::Clockwise) == (to == Dir::Vertical)
    }
}

/// `x`, `y` and the first colour and tag are those of the left or bottom half. The order is that of placements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Capsule {
    pub x: i32,
    pub y: i32,
    pub dir: Dir,
    pub colors: [Color; 2],
    pub tags: [u8; 2],
}

impl Capsule {
    pub fn horizontal(x: i32, y: i32, colors: [Color; 2]) -> Capsule {
        Capsule { x, y, dir: Dir::Horizontal, colors, tags: [0; 2] }
    }

    /// The colours of a two-digit number in base `base`.
    pub fn colors_of_number(number: usize, base: usize) -> Option<[Color; 2]> {
        let first = Color::new(number / base).filter(|color| color.number() < base)?;
        Some([first, Color::new(number % base)?])
    }

    pub fn letters(&self) -> String {
        Color::spell(&self.colors)
    }

    pub fn in_neck(&self) -> bool {
        self.y == 0
    }

    /// The same place, with the halves exchanged.
    pub fn swapped(mut self) -> Capsule {
        self.colors.reverse();
        self.tags.reverse();
        self
    }

    pub fn turned(self, spin: Spin) -> Capsule {
        let turned = Capsule { dir: self.dir.turned(), ..self };
        if spin.swaps(turned.dir) { turned.swapped() } else { turned }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Capsule {
        Capsule { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Each half's position and cell. The second may be above the bottle.
    pub fn halves(&self) -> [PlacedCell; 2] {
        let half = |index: usize, x, y, shape| PlacedCell {
            x,
            y,
            cell: Cell { color: self.colors[index], shape, tag: self.tags[index] },
        };
        match self.dir {
            Dir::Horizontal => [half(0, self.x, self.y, Shape::Left), half(1, self.x + 1, self.y, Shape::Right)],
            Dir::Vertical => [half(0, self.x, self.y, Shape::Bottom), half(1, self.x, self.y - 1, Shape::Top)],
        }
    }
}
