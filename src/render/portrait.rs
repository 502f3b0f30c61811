//! Draws a character's picture, and a seat's portrait with its speech bubble.

use super::Art;
use super::color::Argb;
use super::rect::Rect;
use super::surface::Surface;
use super::text::{TextStyle, wrap};
use crate::engine::{Face, Portrait};

const BORDER: i32 = 4;
const WALL: Argb = Argb::rgb(0x3d4478);
const BUBBLE_LINE: i32 = 10;
const BUBBLE_PADDING: i32 = 4;
const BUBBLE_TIP: i32 = 4;

/// Draws a face as large as fits, standing on the bottom of `area`. An unknown sprite draws nothing.
pub(super) fn draw_face(surface: &mut Surface, art: &Art, face: &Face, area: Rect, frame: u32) {
    let Some(strip) = art.sprite(&face.sprite) else { return };
    let place = strip.fitted(area);
    let place = place.moved(0, area.bottom() - place.bottom());
    let number = face.frame.unwrap_or(strip.picture_number(frame));
    surface.sprite_in(strip.picture(number, place), place, 255);
}

/// Draws a framed square at the top of `area`. The speech bubble goes below it, if all of its text fits there.
pub(super) fn draw(surface: &mut Surface, art: &Art, portrait: &Portrait, area: Rect, frame: u32) {
    let side = area.width.min(area.height);
    if side <= 2 * BORDER {
        return;
    }
    let square = area.row(0, side).centered(side, side);
    let border = if side < 56 { BORDER / 2 } else { BORDER };
    surface.fill_rounded(square, 5, Argb::INK);
    surface.fill_rounded(square.inset(1, 1), 4, Argb::PANEL_EDGE);
    let inside = square.inset(border, border);
    surface.fill(inside, WALL);
    draw_face(surface, art, &portrait.face, inside, frame);
    if let Some(text) = &portrait.text {
        draw_bubble(surface, text, area.row(side, area.height - side));
    }
}

fn draw_bubble(surface: &mut Surface, text: &str, room: Rect) {
    let lines: Vec<_> = wrap(text, room.width - 2 * BUBBLE_PADDING).collect();
    let height = lines.len() as i32 * BUBBLE_LINE + 2 * BUBBLE_PADDING;
    if lines.is_empty() || BUBBLE_TIP + height > room.height {
        return;
    }
    let bubble = room.row(BUBBLE_TIP, height);
    surface.fill_rounded(bubble, 5, Argb::INK);
    surface.fill_rounded(bubble.inset(1, 1), 4, Argb::CREAM);
    for step in 1..=BUBBLE_TIP {
        surface.fill(room.row(step, 1).centered(2 * step, 1), Argb::CREAM);
    }
    let inside = bubble.inset(BUBBLE_PADDING, BUBBLE_PADDING);
    for (row, line) in (0..).zip(lines) {
        surface.label(line, inside.row(row * BUBBLE_LINE, BUBBLE_LINE), TextStyle::new(Argb::INK).centered());
    }
}
