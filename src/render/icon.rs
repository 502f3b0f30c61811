//! The window's icon: a virus about to meet a capsule of its colour.

use super::cells::CellSprites;
use crate::engine::{Palette, Shape};

pub const SIDE: u32 = 64;
const CELL: usize = 16;
const SCALE: usize = SIDE as usize / (2 * CELL);

/// Returns the icon as four bytes a pixel, transparent around the sprites.
pub fn rgba() -> Vec<u8> {
    let sprites = CellSprites::of(Palette::Standard, CELL as i32);
    let [yellow, red, blue] = [0, 1, 2];
    let cells = [
        [sprites.half(red, Shape::Left), sprites.half(blue, Shape::Right)],
        [sprites.virus(red, 0, 0), sprites.virus(yellow, 0, 0)],
    ];
    let mut bytes = Vec::new();
    for y in (0..SIDE as usize).map(|y| y / SCALE) {
        for x in (0..SIDE as usize).map(|x| x / SCALE) {
            let argb = cells[y / CELL][x / CELL].row(y % CELL)[x % CELL];
            bytes.extend(argb.rotate_left(8).to_be_bytes());
        }
    }
    bytes
}
