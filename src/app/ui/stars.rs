//! Draws a stage's stars.

use crate::render::{Color, Rect, Style, Surface};
use crate::script::Stage;

pub fn draw_stars(surface: &mut Surface, area: Rect, stars: u8) {
    let row = area.centered(i32::from(Stage::MOST_STARS) * 11, area.height);
    for star in 0..Stage::MOST_STARS {
        let color = if star < stars { Color::GOLD } else { Color::INK.faded(200) };
        surface.label("★", row.column(i32::from(star) * 11, 11), Style::new(color).centered());
    }
}
