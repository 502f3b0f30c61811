//! Draws a line of dialogue in a box: the speaker's picture and name, and the text.

use super::color::Argb;
use super::portrait::draw_face;
use super::rect::Rect;
use super::scene::Scene;
use super::surface::Surface;
use super::text::{LINE_HEIGHT, TextStyle, wrap};
use super::{Art, widgets};
use crate::engine::Dialogue;

const FACE_SIDE: i32 = 48;
const GAP: i32 = 6;

/// Draws the box at the top of `room`, no taller than its content needs.
pub(super) fn draw_box(surface: &mut Surface, scene: &Scene, art: &Art, dialogue: &Dialogue, room: Rect, frame: u32) {
    if room.is_empty() {
        return;
    }
    let text = scene.with_key_labels(&dialogue.text);
    let name_height = if dialogue.name.is_some() { LINE_HEIGHT } else { 0 };
    let inside = room.inset(8, 6);
    let height_at = |width: i32| name_height + LINE_HEIGHT * wrap(&text, width).count() as i32;

    // The face goes above the words, or else beside them. It is left out if the words need its room.
    let taken = FACE_SIDE + GAP;
    let mut face_area = None;
    let mut words = inside;
    if dialogue.face.is_some() {
        if inside.width < 4 * FACE_SIDE && taken + height_at(inside.width) <= inside.height {
            face_area = Some(inside.row(0, FACE_SIDE));
            words = inside.row(taken, inside.height - taken);
        } else if inside.width >= 3 * FACE_SIDE && height_at(inside.width - taken) <= inside.height {
            face_area = Some(inside.column(0, FACE_SIDE).row(0, FACE_SIDE.min(inside.height)));
            words = inside.column(taken, inside.width - taken);
        }
    }
    let words_bottom = words.y + height_at(words.width);
    let bottom = face_area.map_or(words_bottom, |area| area.bottom().max(words_bottom));
    widgets::panel(surface, room.row(0, room.height.min(bottom + 6 - room.y)));
    if let (Some(face), Some(area)) = (&dialogue.face, face_area) {
        draw_face(surface, art, face, area, frame);
    }
    if let Some(name) = &dialogue.name {
        surface.label(name, words.row(0, LINE_HEIGHT), TextStyle::new(Argb::GOLD));
    }
    draw_text(surface, &text, dialogue.letters, words.row(name_height, words.height - name_height), 1);
}

/// Draws the first `letters` of a text. The whole text is wrapped, so that no word changes line as it appears.
pub(super) fn draw_text(surface: &mut Surface, text: &str, letters: Option<usize>, area: Rect, scale: i32) {
    let style = TextStyle::new(Argb::CREAM).scale(scale);
    let mut letters_left = letters.unwrap_or(usize::MAX);
    let mut shown = String::new();
    for line in wrap(text, area.width / scale) {
        shown.extend(line.chars().take(letters_left));
        letters_left = letters_left.saturating_sub(line.chars().count() + 1);
        if letters_left == 0 {
            break;
        }
        shown.push('\n');
    }
    surface.paragraph(&shown, area, style);
}
