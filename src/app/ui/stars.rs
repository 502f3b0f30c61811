//! Draws a stage's stars.

use crate::render::{Argb, Rect, Surface, TextStyle};
use crate::script::Stage;

pub fn draw_stars(surface: &mut Surface, area: Rect, stars: u8) {
    let row = area.centered(i32::from(Stage::MOST_STARS) * 11, area.height);
    for star in 0..Stage::MOST_STARS {
        let color = if star < stars { Argb::GOLD } else { Argb::INK.faded(200) };
        surface.label("★", row.column(i32::from(star) * 11, 11), TextStyle::new(color).centered());
    }
}
