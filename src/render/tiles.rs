//! Draws a grid of tiles, numbered or cut from a picture.

use super::art::{Sprite, tones};
use super::color::Color;
use super::rect::Rect;
use super::surface::Surface;
use super::text::Style;
use crate::engine::Tiles;

/// The capsule colours in the order of a rainbow. A tile has that of the row where it belongs.
const ROW_HUES: [usize; 6] = [1, 0, 3, 2, 4, 5];

/// `place` gives the square of a column and a row.
pub fn draw(
    surface: &mut Surface,
    tiles: &Tiles,
    blank: bool,
    picture: Option<&Sprite>,
    place: impl Fn(i32, i32) -> Rect,
) {
    let position = |index: i32| (index % tiles.width() + 1, index / tiles.width() + 1);
    for (index, &number) in (0..).zip(tiles.list()) {
        if blank && usize::from(number) == tiles.list().len() {
            continue;
        }
        let ((x, y), (home_x, home_y)) = (position(index), position(i32::from(number) - 1));
        let (area, label) = (place(x, y), number.to_string());
        match picture {
            Some(picture) => {
                let origin = area.moved((1 - home_x) * area.width, (1 - home_y) * area.height);
                surface.clipped(area.inset(1, 1), |surface| surface.sprite(picture, origin.x, origin.y));
                surface.fill(area.inset(1, 0).row(1, 1), Color::WHITE.faded(90));
                surface.fill(area.inset(1, 0).row(area.height - 3, 2), Color::INK.faded(90));
                // Slices of plain sky would otherwise be a matter of luck.
                surface.text(&label, area.x + 4, area.y + 4, Style::new(Color::WHITE).outline());
            }
            None => numbered(surface, area, &label, ROW_HUES[(home_y as usize - 1) % 6], (x, y) == (home_x, home_y)),
        }
    }
}

fn numbered(surface: &mut Surface, area: Rect, label: &str, hue: usize, at_home: bool) {
    let (tones, radius, depth) = (tones(hue), area.width / 8, (area.width / 14).max(1));
    let block = area.inset(1, 1);
    let face = block.row(0, block.height - depth);
    surface.fill_rounded(block, radius, tones.shade);
    surface.fill_rounded(face, radius, tones.light);
    surface.fill_rounded(face.inset(1, 1).moved(0, 1), radius, tones.body);
    surface.fill(face.column(radius + 1, area.width / 5).row(depth.min(3), depth.min(2)), tones.glint);
    let style = Style::new(tones.outline).scale(area.width / 16).centered();
    surface.label(label, face.moved(0, 1), style);
    if at_home && area.width >= 56 {
        surface.text("✓", face.right() - 2 - radius / 2, face.bottom() - 7 - radius / 2, style.scale(1).right());
    } else if at_home && area.width >= 24 {
        surface.fill(face.inset(area.width / 4, 0).row(face.height - 4, 2), tones.outline);
    }
}
