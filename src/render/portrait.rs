//! Draws a character's picture, and a seat's portrait with its speech bubble.

use super::Art;
use super::board::Board;
use super::color::Argb;
use super::rect::Rect;
use super::surface::Surface;
use super::text::{TextStyle, wrap};
use crate::engine::Face;

const BORDER: i32 = 4;
const WALL: Argb = Argb::rgb(0x3d4478);
const NAME_HEIGHT: i32 = 14;
const MIN_NAMED_SIDE: i32 = 80;
const BUBBLE_LINE: i32 = 10;
const BUBBLE_PADDING: i32 = 4;
const BUBBLE_TIP: i32 = 4;

/// Draws a face as large as fits, standing on the bottom of `area`. An unknown sprite draws nothing.
pub fn draw_face(surface: &mut Surface, art: &Art, face: &Face, area: Rect, frame: u32) {
    let Some(strip) = art.sprite(&face.sprite) else { return };
    let place = strip.fitted(area);
    let place = place.moved(0, area.bottom() - place.bottom());
    let number = face.frame.unwrap_or(strip.picture_number(frame));
    surface.sprite_in(strip.picture(number, place), place, 255);
}

/// Draws a seat's portrait, if it has one, as a framed square at the top of the seat's area for it.
///
/// The speech bubble goes below the square, and may cover its lowest third. It is left out if that is too little room.
pub(super) fn draw(surface: &mut Surface, board: &Board) {
    let Some(portrait) = &board.game.display.portrait else { return };
    let area = board.seat.portrait;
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
    draw_face(surface, board.art, &portrait.face, inside, board.frame);
    if let Some(text) = &portrait.text {
        draw_bubble(surface, text, area, side);
    } else if let Some(name) = &board.game.display.name {
        // The score card has the name, and so does every seat of a tall picture.
        if !board.seat.needs.score && !surface.format().is_tall() && side >= MIN_NAMED_SIDE {
            let tag = area.row((side - 2).min(area.height - NAME_HEIGHT), NAME_HEIGHT).centered(side, NAME_HEIGHT);
            surface.fill_rounded(tag, 4, Argb::INK);
            surface.fill_rounded(tag.inset(1, 1), 3, Argb::PANEL_EDGE);
            surface.label(name, tag.inset(3, 0), TextStyle::new(Argb::CREAM).centered().may_shorten());
        }
    }
}

/// `side` is the height of the picture at the top of `area`.
fn draw_bubble(surface: &mut Surface, text: &str, area: Rect, side: i32) {
    let lines: Vec<_> = wrap(text, area.width - 2 * BUBBLE_PADDING).collect();
    let height = lines.len() as i32 * BUBBLE_LINE + 2 * BUBBLE_PADDING;
    let top = side.min(area.height - BUBBLE_TIP - height);
    if lines.is_empty() || top + BUBBLE_TIP < side * 2 / 3 {
        return;
    }
    let room = area.row(top, BUBBLE_TIP + height);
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
