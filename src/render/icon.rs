//! The window's icon: a virus about to meet a capsule of its colour.

use super::cells::CellSprites;
use crate::engine::Shape;

pub const SIDE: u32 = 64;
const CELL: usize = 16;
const SCALE: usize = SIDE as usize / (2 * CELL);

/// Four bytes a pixel, clear around the sprites.
pub fn rgba() -> Vec<u8> {
    let (sprites, [yellow, red, blue]) = (CellSprites::for_cell(CELL as i32), [0, 1, 2]);
    let cells = [
        [sprites.half(red, Shape::Left), sprites.half(blue, Shape::Right)],
        [sprites.virus(red, 0, 0), sprites.virus(yellow, 0, 0)],
    ];
    let places = (0..SIDE as usize).flat_map(|y| (0..SIDE as usize).map(move |x| (x / SCALE, y / SCALE)));
    places.flat_map(|(x, y)| cells[y / CELL][x / CELL].row(y % CELL)[x % CELL].rotate_left(8).to_be_bytes()).collect()
}
