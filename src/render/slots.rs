//! Places capsules on the cards: the upcoming ones, and those that a mode shows as figures.

use super::rect::Rect;

const GAP: i32 = 3;
const SMALL_SIDE: i32 = 8;

/// The size, in cells, of a slot that can hold any of a game's capsules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slots {
    pub columns: i32,
    rows: i32,
}

impl Default for Slots {
    fn default() -> Slots {
        Slots { columns: 2, rows: 1 }
    }
}

impl Slots {
    pub fn holding((columns, rows): (i32, i32)) -> Slots {
        Slots { columns: columns.max(1 + i32::from(rows <= 1)), rows: rows.max(1) }
    }

    /// The side of a cell in a capsule that has a line to itself.
    pub fn side(self) -> i32 {
        if self.rows <= 3 { 16 } else { SMALL_SIDE }
    }

    /// The height of such a line.
    pub fn line(self) -> i32 {
        self.rows * self.side() + 2
    }

    /// Places the next capsule on a line of its own, and the later ones small and in rows. Returns each slot's area and
    /// the side of its cells.
    pub fn queue(self, count: usize, area: Rect) -> impl Iterator<Item = (Rect, i32)> {
        let width = self.columns * SMALL_SIDE;
        let height = self.rows * SMALL_SIDE;
        let later = count as i32 - 1;
        let across = ((area.width + GAP) / (width + GAP)).clamp(1, later.max(1));
        let first = area.row(0, self.line()).centered(self.columns * self.side(), self.rows * self.side());
        let rest = area.centered(across * (width + GAP) - GAP, area.height);
        let small = move |slot| {
            rest.column(slot % across * (width + GAP), width)
                .row(self.line() + GAP + slot / across * (height + GAP), height)
        };
        [(first, self.side())].into_iter().take(count).chain((0..later).map(move |slot| (small(slot), SMALL_SIDE)))
    }

    pub fn queue_height(self, count: usize, width: i32) -> i32 {
        self.queue(count, Rect::new(0, 0, width, 0)).last().map_or(0, |(area, _)| area.bottom() + 1)
    }

    /// Places as many capsules as fit in a strip, as large as possible.
    pub fn strip(self, count: usize, area: Rect) -> impl Iterator<Item = (Rect, i32)> {
        let fitting = (area.width / self.columns).min(area.height / self.rows);
        let side = if count == 1 && fitting >= 16 { 16 } else { fitting.min(SMALL_SIDE) };
        let width = self.columns * side + 2;
        let height = self.rows * side + 2;
        let across = ((area.width + 2) / width).min(count as i32).max(1);
        let down = ((area.height + 2) / height).min((count as i32 + across - 1) / across);
        let block = area.centered(across * width - 2, down * height - 2);
        let slot = move |slot| block.column(slot % across * width, width - 2).row(slot / across * height, height - 2);
        (0..across * down).map(move |index| (slot(index), side))
    }
}
