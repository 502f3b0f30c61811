//! A bottle without its glass or its game, for showing a position.

use super::{Argb, Art, Rect, Surface};
use crate::engine::{Bottle, Capsule};

/// The width of the frame around the cells.
const FRAME: i32 = 3;

pub struct Diagram<'a> {
    pub bottle: &'a Bottle,
    /// A capsule that is drawn with a white outline.
    pub placement: Option<Capsule>,
    /// Cells that glow.
    pub matched: &'a [(i32, i32)],
    /// Cells that get a gold box.
    pub marked: &'a [(i32, i32)],
    /// The left one of the two columns in which the frame has a gap.
    pub neck: i32,
}

impl Diagram<'_> {
    /// Returns the largest size of a bottle's diagram that fits in `room`.
    pub fn size(bottle: &Bottle, room: Rect) -> (i32, i32) {
        let inside = room.inset(FRAME, FRAME);
        let fitting = (inside.width / bottle.width()).min(inside.height / bottle.height()).max(1);
        // The sprites look best at these sizes.
        let side = [16, 12, 10, 8].into_iter().find(|&side| side <= fitting).unwrap_or(fitting);
        (bottle.width() * side + 2 * FRAME, bottle.height() * side + 2 * FRAME)
    }

    /// `area` has a size from [`Diagram::size`].
    pub fn draw(&self, surface: &mut Surface, area: Rect, edge: Argb, art: &Art) {
        surface.fill_rounded(area, 4, edge);
        surface.fill_rounded(area.inset(2, 2), 3, Argb::WELL);
        let grid = area.inset(FRAME, FRAME);
        let side = grid.width / self.bottle.width();
        let place = |(x, y): (i32, i32)| grid.column((x - 1) * side, side).row((y - 1) * side, side);
        let landed = self.placement.into_iter().flat_map(Capsule::cells);
        surface.fill(place((self.neck, 1)).column(0, 2 * side).row(-FRAME, FRAME), Argb::WELL);
        for placed in self.bottle.cells().chain(landed.clone()) {
            // A half above the bottle is about to be cut off.
            art.draw_cell(surface, placed.cell, place(placed.position()), 0, if placed.y > 0 { 255 } else { 110 });
        }
        for &cell in self.matched {
            surface.fill_rounded(place(cell), 2, Argb::WHITE.faded(170));
        }
        for &cell in self.marked {
            surface.outline(place(cell), Argb::INK);
            surface.outline(place(cell).inset(-1, -1), Argb::GOLD);
            surface.outline(place(cell).inset(-2, -2), Argb::GOLD);
        }
        if let Some(outline) = landed.map(|placed| place(placed.position())).reduce(Rect::union) {
            surface.outline(outline.inset(-1, -1), Argb::WHITE);
            surface.outline(outline.inset(-2, -2), edge);
        }
    }
}
