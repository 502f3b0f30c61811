//! Draws what points at a board's cells: the mouse's highlight, the cursor and a hint.

use super::board::Board;
use super::color::Argb;
use super::rect::Rect;
use super::sheets::sprite;
use super::surface::Surface;
use super::text::TextStyle;
use crate::engine::Hint;

/// Smaller tiles would be hidden by the arrows.
const MIN_TILE_FOR_ARROWS: i32 = 28;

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

    /// Draws a bobbing arrow above `area`. Only hints have one, which tells them from the player's own pointer.
    pub(super) fn draw_hint_arrow(&self, surface: &mut Surface, area: Rect) {
        let side = if self.seat.cell > 48 { 32 } else { 16 };
        let top = self.seat.cell / 4 - side + i32::from(self.pulse(4));
        surface.sprite_in(sprite("arrow_down", 0), area.centered(side, area.height).row(top, side), 255);
    }

    /// Draws the hinted block, and one cursor: under the mouse if a click there would move anything, and else where the
    /// keys have put it.
    pub(super) fn draw_pointers(&self, surface: &mut Surface) {
        let block = |(x, y)| self.seat.block(x, y, self.game.cursor_size().max(1));
        let hover = match self.scene.hover {
            Some((seat, x, y)) if seat == self.index => Some((x, y)),
            _ => None,
        };
        let hint = match self.game.display.hint {
            Some(Hint::Cell(x, y)) => Some((x, y)),
            _ => None,
        };
        let moved = hover.or(self.game.cursor()).and_then(|cell| self.moved_by(cell));
        if let Some(area) = moved
            && hint.is_none()
        {
            self.draw_highlight(surface, area);
        }
        if let Some((x, y)) = hint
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
            self.draw_hint_arrow(surface, self.seat.cell_area(x, y));
        }
        let Some(cursor) = self.game.cursor() else { return };
        if hover.is_some() && self.game.rules.blank_tile {
            // The highlight already shows which tiles would slide.
            return;
        }
        let (cell, area) = match hover.map(|cell| (cell, block(cell))) {
            Some((cell, Some(area))) => (cell, Some(area)),
            // The mouse is where a click does nothing, and brackets around a whole block would suggest a move.
            Some((_, None)) => (cursor, Some(self.seat.cell_area(cursor.0, cursor.1))),
            None => (cursor, block(cursor)),
        };
        if let Some(area) = area
            && hint != Some(cell)
        {
            let margin = 1 + i32::from(self.frame / 24 % 2 == 1);
            draw_brackets(surface, area.inset(-margin, -margin));
        }
        let turns_tiles = self.game.rules.ccw_arrows && self.seat.needs.tiles && self.game.cursor_size() > 1;
        if let Some(area) = hint.map_or(moved, block)
            && turns_tiles
            && self.seat.cell >= MIN_TILE_FOR_ARROWS
        {
            draw_turn_arrows(surface, area);
        }
    }
}

/// Draws an arrow inside each edge of a block, to show that a click turns it counter-clockwise.
fn draw_turn_arrows(surface: &mut Surface, block: Rect) {
    const SIDE: i32 = 13;
    let middle = block.centered(SIDE, SIDE);
    for (arrow, place) in [
        ("←", Rect { y: block.y, ..middle }),
        ("↓", Rect { x: block.x, ..middle }),
        ("→", Rect { y: block.bottom() - SIDE, ..middle }),
        ("↑", Rect { x: block.right() - SIDE, ..middle }),
    ] {
        surface.fill_rounded(place, 5, Argb::INK);
        surface.label(arrow, place, TextStyle::new(Argb::GOLD).centered());
    }
}

/// Draws an outline with four golden corners around `area`.
pub(super) fn draw_brackets(surface: &mut Surface, area: Rect) {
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
