//! Measures, wraps and draws text.

use super::color::Argb;
use super::font::{Glyph, HEADROOM, glyphs};
use super::rect::Rect;
use super::surface::Surface;
use crate::engine::Align;
pub use crate::engine::wrapping::LINE_HEIGHT;
use crate::engine::wrapping::wrap_by;

/// The height of a capital at scale 1. Text is placed by the top of its capitals.
pub const CAP_HEIGHT: i32 = 7;
/// Longer lines are cut, which bounds the time that any text takes.
const MAX_LINE_WIDTH: i32 = 4096;
const MAX_SCALE: i32 = 16;
const ELLIPSIS: &str = "…";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    None,
    Shadow,
    Outline,
}

/// How text looks: `TextStyle::new(Argb::GOLD).scale(2).centered().shadow()`.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    color: Argb,
    scale: i32,
    align: Align,
    edge: Edge,
    max_width: i32,
    #[cfg_attr(not(test), allow(dead_code, reason = "only the layout test reads it"))]
    may_shorten: bool,
}

impl TextStyle {
    pub const fn new(color: Argb) -> TextStyle {
        TextStyle {
            color,
            scale: 1,
            align: Align::Left,
            edge: Edge::None,
            max_width: MAX_LINE_WIDTH,
            may_shorten: false,
        }
    }

    pub fn scale(self, scale: i32) -> TextStyle {
        TextStyle { scale: scale.clamp(1, MAX_SCALE), ..self }
    }

    pub const fn centered(self) -> TextStyle {
        TextStyle { align: Align::Center, ..self }
    }

    pub const fn right(self) -> TextStyle {
        TextStyle { align: Align::Right, ..self }
    }

    pub const fn shadow(self) -> TextStyle {
        TextStyle { edge: Edge::Shadow, ..self }
    }

    /// Adds a dark outline, for text over a busy picture.
    pub const fn outline(self) -> TextStyle {
        TextStyle { edge: Edge::Outline, ..self }
    }

    /// Text wider than this ends in an ellipsis.
    pub fn max_width(self, width: i32) -> TextStyle {
        TextStyle { max_width: width.clamp(0, MAX_LINE_WIDTH), ..self }
    }

    /// Marks text that a user chose, such as a name or a path. The layout test lets only such text end in an ellipsis.
    pub const fn may_shorten(self) -> TextStyle {
        TextStyle { may_shorten: true, ..self }
    }

    /// Lowers the scale until `text` fits in `width`, and cuts it only if scale 1 is still too wide.
    pub fn shrunk_to(self, text: &str, width: i32) -> TextStyle {
        self.scale(self.scale.min(width / text_width(text).max(1))).max_width(width)
    }
}

/// Returns the longest prefix of `text` that is no wider than `width` at scale 1, and its width.
fn fitting_prefix(text: &str, width: i32) -> (&str, i32) {
    let mut used = -1;
    for (at, glyph) in glyphs(text) {
        if used + 1 + glyph.width > width.min(MAX_LINE_WIDTH) {
            return (&text[..at], used.max(0));
        }
        used += 1 + glyph.width;
    }
    (text, used.max(0))
}

/// The width of one line at scale 1.
pub fn text_width(text: &str) -> i32 {
    fitting_prefix(text, MAX_LINE_WIDTH).1
}

/// Breaks text into lines no wider than `width` at scale 1: at line ends, else at spaces, else inside a word.
pub fn wrap(text: &str, width: i32) -> impl Iterator<Item = &str> {
    wrap_by(text, move |rest| fitting_prefix(rest, width).0.len())
}

impl Surface {
    /// Draws one line with the top of its capitals at `y`, and returns its width.
    pub fn text(&mut self, text: &str, x: i32, y: i32, style: TextStyle) -> i32 {
        let scale = style.scale;
        let room = style.max_width / scale;
        let (mut shown, mut width) = fitting_prefix(text, room);
        let mut tail = "";
        if shown.len() < text.len() {
            let (ellipsis, ellipsis_width) = fitting_prefix(ELLIPSIS, room);
            (shown, width) = fitting_prefix(text, room - ellipsis_width - 1);
            tail = ellipsis;
            width += i32::from(width > 0) + ellipsis_width;
        }
        let width = width * scale;
        let shift = match style.align {
            Align::Left => 0,
            Align::Center => width / 2,
            Align::Right => width,
        };
        let area = Rect::new(x, y, width, CAP_HEIGHT * scale).moved(-shift, 0);
        if self.shows(area.inset(-scale, -4 * scale)) {
            self.draw_line([shown, tail], area, style);
        }
        #[cfg(test)]
        self.record_text(text, area, shown.len() < text.len() && !style.may_shorten, style.color.0);
        width
    }

    fn draw_line(&mut self, [shown, tail]: [&str; 2], area: Rect, style: TextStyle) {
        let TextStyle { scale, color, .. } = style;
        let top = area.y - HEADROOM as i32 * scale;
        let dark = Argb::INK.faded(color.alpha());
        let for_each_glyph = |draw: &mut dyn FnMut(i32, &Glyph)| {
            let mut x = area.x;
            for (_, glyph) in glyphs(shown).chain(glyphs(tail)) {
                draw(x, &glyph);
                x += (glyph.width + 1) * scale;
            }
        };
        // Every edge is drawn before any letter, so that no edge covers a neighbouring letter.
        match style.edge {
            Edge::None => {}
            Edge::Shadow => for_each_glyph(&mut |x, glyph| self.stencil(&glyph.rows, x, top + scale, scale, dark)),
            Edge::Outline => {
                for_each_glyph(&mut |x, glyph| self.stencil(&glyph.halo(), x - scale, top - scale, scale, dark))
            }
        }
        for_each_glyph(&mut |x, glyph| self.stencil(&glyph.rows, x, top, scale, color));
    }

    /// Draws one line in `area`: aligned as the style says, halfway down, and cut to fit. Returns its width.
    pub fn label(&mut self, text: &str, area: Rect, style: TextStyle) -> i32 {
        let x = match style.align {
            Align::Left => area.x,
            Align::Center => area.center_x(),
            Align::Right => area.right(),
        };
        let y = area.y.saturating_add(area.height.saturating_sub(CAP_HEIGHT * style.scale) / 2);
        self.text(text, x, y, style.max_width(style.max_width.min(area.width)))
    }

    /// Draws wrapped text from the top of `area`, with an ellipsis if not all fits. Returns the height used.
    pub fn paragraph(&mut self, text: &str, area: Rect, style: TextStyle) -> i32 {
        let pitch = LINE_HEIGHT * style.scale;
        let room = area.height.clamp(0, MAX_LINE_WIDTH) / pitch;
        let mut lines = wrap(text, area.width / style.scale).peekable();
        for row in 0..room {
            let Some(line) = lines.next() else { return row * pitch };
            let tail = if row + 1 == room && lines.peek().is_some() { ELLIPSIS } else { "" };
            self.label(&format!("{line}{tail}"), area.row(row * pitch, pitch), style.may_shorten());
        }
        #[cfg(test)]
        if lines.next().is_some() && !style.may_shorten {
            self.record_text(text, area.row(area.height, 0), true, 0);
        }
        room * pitch
    }
}

/// Formats a number with commas between the thousands.
pub fn with_commas(number: i64) -> String {
    let mut text = number.unsigned_abs().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if number < 0 { format!("-{text}") } else { text }
}
