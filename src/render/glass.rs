//! Draws the empty bottle, the empty tile tray, and the frosted glass that hides their contents during a pause.

use super::color::Argb;
use super::layout::{SeatLayout, WALL};
use super::rect::Rect;
use super::surface::Surface;

const RIM: Argb = Argb::rgb(0xc4ecf5);
const GLASS: Argb = Argb::rgb(0x5fa8c9);
const GLASS_DEEP: Argb = Argb::rgb(0x35608f);

pub fn bottle(surface: &mut Surface, seat: &SeatLayout) {
    empty_bottle(surface, seat.grid, seat.neck(), seat.cell);
}

/// Draws the glass around the cells in `grid`, whose side is `cell` pixels, and around the neck above them.
pub fn empty_bottle(surface: &mut Surface, grid: Rect, neck: Rect, cell: i32) {
    let board = grid.inset(-WALL, -WALL);
    surface.fill_rounded(board.inset(-3, 0).row(board.height - 1, 4), 2, Argb::INK.faded(120));
    // Each layer is the same shape a little smaller, so body and neck join without a seam.
    for (margin, color) in [(WALL, Argb::INK), (5, RIM), (4, GLASS), (2, GLASS_DEEP), (1, Argb::WELL)] {
        surface.fill_rounded(grid.inset(-margin, -margin), margin * 2 - 1, color);
        surface.fill(neck.inset(-margin, 0).row(-2, neck.height + 2), color);
    }
    let lip = neck.inset(-WALL - 3, 0).row(-WALL, WALL);
    surface.fill_rounded(lip, 2, Argb::INK);
    surface.fill_rounded(lip.inset(1, 1), 1, GLASS);
    surface.fill(lip.inset(2, 0).row(1, 2), RIM);
    surface.fill(lip.column(5, 6).row(1, 2), Argb::WHITE);

    for column in (1..grid.width / cell).step_by(2) {
        surface.fill(grid.column(column * cell, cell), Argb::rgb(0x171335));
    }
    // The marks of a measuring glass, at every row and longer at every fourth.
    for row in 1..grid.height / cell {
        let length = if row % 4 == 0 { 4 } else { 2 };
        surface.fill(grid.row(grid.height - row * cell, 1).column(grid.width + 4 - length, length), RIM);
    }
    let side = grid.column(-4, 2);
    for shine in
        [side.row(6, grid.height / 4), side.row(10 + grid.height / 4, 4), grid.row(grid.height + 2, 1).column(6, 14)]
    {
        surface.fill(shine, Argb::WHITE);
    }
}

pub fn frost(surface: &mut Surface, seat: &SeatLayout) {
    let pane = seat.grid;
    surface.fill(pane, GLASS_DEEP);
    if !seat.needs.tiles {
        surface.fill(seat.neck(), GLASS_DEEP);
    }
    surface.clipped(pane, |surface| {
        for y in 0..pane.height {
            let row = pane.row(y, 1);
            surface.fill(row, GLASS.faded((y / 8 * 8 * 130 / pane.height) as u8));
            // Slanting gleams, a broad one and a thin one.
            for start in (36..pane.width + pane.height).step_by(112) {
                surface.fill(row.column(start - y, 18), RIM.faded(40));
                surface.fill(row.column(start - y + 24, 5), RIM.faded(40));
            }
        }
    });
}

pub fn tray(surface: &mut Surface, seat: &SeatLayout) {
    let frame = seat.board();
    surface.fill_rounded(frame.moved(0, 3), 5, Argb::INK.faded(120));
    surface.fill_rounded(frame, 5, Argb::INK);
    surface.fill_rounded(frame.inset(1, 1), 4, Argb::rgb(0xc98a5a));
    surface.fill_rounded(Rect { height: frame.height - 3, ..frame.inset(1, 2) }, 4, Argb::rgb(0x8a5240));
    surface.fill_rounded(seat.grid.inset(-2, -2), 3, Argb::WELL);
}
