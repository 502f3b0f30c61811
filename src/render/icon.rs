//! The window's icon: a virus about to meet a capsule of its colour.

use super::pieces::Pieces;
use crate::engine::Shape;

pub const SIDE: u32 = 64;
const CELL: usize = 16;
const SCALE: usize = SIDE as usize / (2 * CELL);

/// Four bytes a pixel, clear around the pieces.
pub fn rgba() -> Vec<u8> {
    let (pieces, [yellow, red, blue]) = (Pieces::for_cell(CELL as i32), [0, 1, 2]);
    let cells = [
        [pieces.half(red, Shape::Left), pieces.half(blue, Shape::Right)],
        [pieces.virus(red, 0, 0), pieces.virus(yellow, 0, 0)],
    ];
    let places = (0..SIDE as usize).flat_map(|y| (0..SIDE as usize).map(move |x| (x / SCALE, y / SCALE)));
    places.flat_map(|(x, y)| cells[y / CELL][x / CELL].row(y % CELL)[x % CELL].rotate_left(8).to_be_bytes()).collect()
}
