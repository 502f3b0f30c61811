//! Draws what points at a board's cells: the mouse's highlight, the cursor and a hint.

use super::board::Board;
use super::color::Argb;
use super::rect::Rect;
use super::sheets::sprite;
use super::surface::Surface;
use crate::engine::Hint;

impl Board<'_> {
    /// Returns the area that a click on a cell moves: the block that starts there, or the tiles from there to the gap.
    fn moved_by(&self, (x, y): (i32, i32)) -> Option<Rect> {
        let size = self.game.cursor_size().max(1);
        let tiles = match &self.game.tiles {
            Some(tiles) if self.game.rules.blank_tile && size == 1 => tiles,
            _ => return self.seat.block(x, y, size),
        };
        let gap = tiles.list().iter().position(|&tile| usize::from(tile) == tiles.list().len())? as i32;
        let (gap_x, gap_y) = (gap % tiles.width() + 1, gap / tiles.width() + 1);
        let beside_gap = self.seat.cell_area(gap_x + (x - gap_x).signum(), gap_y + (y - gap_y).signum());
        ((x == gap_x) != (y == gap_y)).then(|| self.seat.cell_area(x, y).union(beside_gap))
    }

    /// Highlights the area that a click moves, with a pivot in the middle of a block.
    fn draw_highlight(&self, surface: &mut Surface, area: Rect) {
        surface.fill_rounded(area, 3, Argb::WHITE.faded(44));
        surface.outline(area, Argb::WHITE);
        if self.game.cursor_size() == 2 {
            let side = (self.seat.cell / 12 * 2).max(2);
            surface.fill_rounded(area.centered(side + 2, side + 2), side, Argb::INK);
            surface.fill_rounded(area.centered(side, side), side, Argb::GOLD);
        }
    }

    /// Draws the highlight under the mouse or the cursor, the hinted block, and the cursor.
    pub(super) fn draw_pointers(&self, surface: &mut Surface) {
        let block = |(x, y)| self.seat.block(x, y, self.game.cursor_size().max(1));
        let hover = match self.scene.hover {
            Some((seat, x, y)) if seat == self.index => Some((x, y)),
            _ => None,
        };
        if let Some(area) = hover.or(self.game.cursor()).and_then(|cell| self.moved_by(cell)) {
            self.draw_highlight(surface, area);
        }
        if let Some(Hint::Cell(x, y)) = self.game.display.hint
            && let Some(area) = block((x, y))
        {
            // The other tiles are darkened, since an outline alone is hard to see among bright tiles.
            for index in 0..self.game.tiles.as_ref().map_or(0, |tiles| tiles.list().len() as i32) {
                let tile =
                    self.seat.cell_area(index % self.seat.needs.columns + 1, index / self.seat.needs.columns + 1);
                if !area.contains(tile.x, tile.y) {
                    surface.fill(tile, Argb::INK.faded(100));
                }
            }
            let thickness = (self.seat.cell / 12).clamp(1, 4);
            for inset in 0..=thickness + 1 {
                let color = if (1..=thickness).contains(&inset) { Argb::GREEN } else { Argb::INK };
                surface.outline(area.inset(inset - 1, inset - 1), color);
            }
            surface.fill(area, Argb::GREEN.faded(self.pulse(50)));
            // The arrow points at the one cell to click.
            let cell = self.seat.cell_area(x, y);
            let arrow = sprite("arrow_down", 0);
            let side = if cell.width > 48 { 32 } else { 16 };
            let above = cell.centered(side, cell.height).row(cell.height / 4 - side + i32::from(self.pulse(4)), side);
            surface.sprite_in(arrow, above, 255);
        }
        if let Some((x, y)) = self.game.cursor()
            && let Some(area) = block((x, y))
        {
            // If the mouse is where a click does nothing, brackets around a whole block would suggest a move.
            let click_does_nothing = hover.is_some_and(|cell| block(cell).is_none());
            let area = if click_does_nothing { self.seat.cell_area(x, y) } else { area };
            let margin = 1 + i32::from(self.frame / 24 % 2 == 1);
            draw_brackets(surface, area.inset(-margin, -margin));
        }
    }
}

/// Draws an outline with four golden corners around `area`.
fn draw_brackets(surface: &mut Surface, area: Rect) {
    let arm = (area.width / 4).clamp(3, 16);
    let thickness = if area.width > 48 { 3 } else { 2 };
    surface.outline(area.inset(1, 1), Argb::INK);
    surface.outline(area, Argb::WHITE);
    for (grow, color) in [(-1, Argb::INK), (0, Argb::GOLD)] {
        for (right, bottom) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            for (width, height) in [(arm, thickness), (thickness, arm)] {
                let bar = area.column(right * (area.width - width), width).row(bottom * (area.height - height), height);
                surface.fill(bar.inset(grow, grow), color);
            }
        }
    }
}
