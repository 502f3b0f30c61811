//! The window's icon: a virus about to meet a capsule of its colour, or the icon of a game of its own.

use super::cells::CellSprites;
use super::{Art, Rect};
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

/// As [`rgba`], for a mode's sprite.
pub fn of_sprite(art: &Art, name: &str) -> Option<Vec<u8>> {
    let strip = art.sprite(name)?;
    let side = SIDE as i32;
    let place = strip.fitted(Rect::new(0, 0, side, side));
    let picture = strip.picture(0, place);
    let argb_at = |x: i32, y: i32| {
        let row = picture.row(((y - place.y) * picture.height / place.height) as usize);
        row[((x - place.x) * picture.width / place.width) as usize]
    };
    let positions = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    let pixels = positions.map(|(x, y)| if place.contains(x, y) { argb_at(x, y) } else { 0 });
    Some(pixels.flat_map(|argb| argb.rotate_left(8).to_be_bytes()).collect())
}
