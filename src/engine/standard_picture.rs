//! Where a board stands in the standard picture, of 640 by 360 pixels. A mode can read this through `canvas.screen`, so
//! it is part of the API, and the same on every device.

use super::Game;

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 360;
/// The top of the counter, on which bottles stand.
pub const COUNTER_Y: i32 = HEIGHT - 40;
/// The thickness of a bottle's glass and of a tile tray's frame.
pub const WALL: i32 = 6;
pub const MAX_TILE: i32 = 72;
/// The width of each of the two columns of cards that stand between two narrow boards.
pub const MIDDLE_CARD_WIDTH: i32 = 112;
/// The sprites are drawn for 16 and 8, and scaled for the others.
const CELL_SIZES: [i32; 4] = [16, 14, 12, 10];
const SMALL_CELL: i32 = 8;
/// The height of a bottle's cells and its neck.
const BOTTLE_ROOM: i32 = 272;
const TRAY_ROOM: i32 = 264;

/// What decides the size of a board.
#[derive(Clone, Copy)]
pub struct BoardSize {
    pub columns: i32,
    pub rows: i32,
    pub tiles: bool,
    /// The tiles are slices of a picture.
    pub picture: bool,
    /// Cells that cannot have their full size have half of it, and not the largest that fits.
    pub halves_cells: bool,
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardPlace {
    /// The seat's share of the picture, which has the picture's height.
    pub lane_x: i32,
    pub lane_width: i32,
    /// The top left corner of the first cell.
    pub x: i32,
    pub y: i32,
    pub cell: i32,
    /// The seat is one of two whose cards stand between their boards.
    pub has_cards_in_middle: bool,
}

impl BoardSize {
    pub fn of(game: &Game) -> BoardSize {
        let (columns, rows) = game.field_size();
        let tiles = game.tiles.is_some();
        BoardSize { columns, rows, tiles, picture: tiles && game.rules.picture, halves_cells: false }
    }

    /// Places the board in the middle of a lane.
    pub fn in_lane(self, lane_x: i32, lane_width: i32) -> BoardPlace {
        let BoardSize { columns, rows, tiles, .. } = self;
        let room = (lane_width - 2 * WALL - 8).min(288);
        let fits = |&cell: &i32| columns * cell <= room && (rows + 1) * cell <= BOTTLE_ROOM;
        let sizes = if self.halves_cells { &CELL_SIZES[..1] } else { &CELL_SIZES[..] };
        let cell = match tiles {
            true => (room / columns).min(TRAY_ROOM / rows).min(MAX_TILE),
            false => sizes.iter().copied().find(fits).unwrap_or(SMALL_CELL),
        };
        // A bottle stands on the counter, and a tray hangs on the wall.
        let lift = if tiles { (TRAY_ROOM - rows * cell) / 2 + 2 } else { 0 };
        let x = lane_x + lane_width / 2 - columns * cell / 2;
        BoardPlace { lane_x, lane_width, x, y: COUNTER_Y - WALL - rows * cell - lift, cell, has_cards_in_middle: false }
    }

    /// Places the board of seat `index`, of `seats`.
    pub fn place(self, index: usize, seats: usize) -> BoardPlace {
        let lane_width = WIDTH / seats as i32;
        let place = self.in_lane(index as i32 * lane_width, lane_width);
        let width = self.columns * place.cell;
        if seats != 2 || width > 176 || self.picture {
            return place;
        }
        let from_middle = MIDDLE_CARD_WIDTH + 4 + 8 + WALL;
        let x = if index == 0 { WIDTH / 2 - from_middle - width } else { WIDTH / 2 + from_middle };
        BoardPlace { x, has_cards_in_middle: true, ..place }
    }
}

impl BoardPlace {
    /// Returns the lane's left, top, width and height in cells, where the first cell's corner is at `(1, 1)`.
    pub fn lane_in_cells(self) -> [f64; 4] {
        let cells = |pixels: i32| f64::from(pixels) / f64::from(self.cell);
        [1.0 + cells(self.lane_x - self.x), 1.0 - cells(self.y), cells(self.lane_width), cells(HEIGHT)]
    }
}
