//! Rectangles of pixels. Their arithmetic saturates, so that no coordinate can overflow.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub fn center_x(self) -> i32 {
        self.x.saturating_add(self.width / 2)
    }

    pub fn center_y(self) -> i32 {
        self.y.saturating_add(self.height / 2)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Rect {
        Rect { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// Smaller by `dx` at each side and by `dy` at top and bottom; larger if they are negative.
    pub fn inset(self, dx: i32, dy: i32) -> Rect {
        let shrink = |length: i32, by: i32| length.saturating_sub(by.saturating_mul(2));
        Rect { width: shrink(self.width, dx), height: shrink(self.height, dy), ..self.moved(dx, dy) }
    }

    pub fn intersection(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).saturating_sub(x).max(0);
        let height = self.bottom().min(other.bottom()).saturating_sub(y).max(0);
        Rect { x, y, width, height }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Rect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    /// A rectangle of the given size with the same centre.
    pub fn centered(self, width: i32, height: i32) -> Rect {
        Rect::new(self.center_x().saturating_sub(width / 2), self.center_y().saturating_sub(height / 2), width, height)
    }

    /// A strip of the same width, starting `offset` below the top.
    pub fn row(self, offset: i32, height: i32) -> Rect {
        Rect { height, ..self.moved(0, offset) }
    }

    /// A strip of the same height, starting `offset` from the left.
    pub fn column(self, offset: i32, width: i32) -> Rect {
        Rect { width, ..self.moved(offset, 0) }
    }
}
