//! One row of a menu: a label, and perhaps a value with arrows.
//!
//! The row's width is divided by measuring. A value with arrows gets a steady width while there is room, so that the
//! arrows stay under the pointer as the value changes. If the label and the value do not fit side by side, a row that is
//! tall enough breaks the label into two lines, and then the value.

use super::color::Argb;
use super::rect::Rect;
use super::sheets::sprite;
use super::surface::Surface;
use super::text::{TextStyle, text_width};

/// The room at the left for the capsule that marks the selected row.
pub const ROW_INDENT: i32 = 24;
/// The room at the right of a row that has no arrows.
const RIGHT_MARGIN: i32 = 6;
/// The width that a row without arrows needs besides its text.
pub const ROW_MARGINS: i32 = ROW_INDENT + RIGHT_MARGIN;
const GAP: i32 = 4;
const MOUSE_ARROW_WIDTH: i32 = 14;
const LINE_PITCH: i32 = 10;

#[derive(Clone, Copy, Default)]
pub struct MenuRow<'a> {
    pub label: &'a str,
    /// Shown at the right.
    pub value: Option<&'a str>,
    /// Whether arrows beside the value show that it can be changed.
    pub arrows: bool,
    pub selected: bool,
    pub disabled: bool,
    /// The row holds a user's text, which may end in an ellipsis.
    pub may_shorten: bool,
}

pub struct MenuRowLayout {
    label: Rect,
    value: Rect,
    /// The left and the right arrow. They are empty if the row has none.
    pub arrows: [Rect; 2],
}

/// Splits text at the space that is nearest to its middle.
fn halves(text: &str) -> Option<[&str; 2]> {
    let (space, _) = text.match_indices(' ').take(32).min_by_key(|(at, _)| (2 * at + 1).abs_diff(text.len()))?;
    Some([&text[..space], &text[space + 1..]])
}

/// The least width in which [`fitted_label`] shows all of the text.
fn least_width(text: &str, height: i32) -> i32 {
    match halves(text) {
        Some([first, second]) if height > 2 * LINE_PITCH => text_width(first).max(text_width(second)),
        _ => text_width(text),
    }
}

/// Draws a label, in two lines if it is too wide for one and the area is tall enough.
pub fn fitted_label(surface: &mut Surface, text: &str, area: Rect, style: TextStyle) {
    if area.height > 2 * LINE_PITCH
        && text_width(text) > area.width
        && let Some([first, second]) = halves(text)
    {
        let lines = area.centered(area.width, 2 * LINE_PITCH);
        surface.label(first, lines.row(0, LINE_PITCH), style);
        surface.label(second, lines.row(LINE_PITCH, LINE_PITCH), style);
    } else {
        surface.label(text, area, style);
    }
}

impl MenuRow<'_> {
    pub fn layout(&self, area: Rect, touch_target: Option<i32>) -> MenuRowLayout {
        let width = area.width.clamp(0, 4096);
        let has_arrows = self.arrows && self.value.is_some();
        let arrow_width = if has_arrows { touch_target.unwrap_or(MOUSE_ARROW_WIDTH) } else { 0 };
        let margin = if has_arrows { 0 } else { RIGHT_MARGIN };
        let gap = if has_arrows || self.value.is_none() { 0 } else { GAP };
        let room = (width - ROW_INDENT - gap - 2 * arrow_width - margin).max(0);
        let steady_width = match (has_arrows, width) {
            (false, _) => 0,
            (true, ..260) => 58,
            (true, _) => (width / 2 - 2 * arrow_width).clamp(58, 170),
        };
        let value_width = self.value_width(room, steady_width, area.height);
        let more = area.column(width - margin - arrow_width, arrow_width);
        let value = more.column(-value_width, value_width);
        let less = value.column(-arrow_width, arrow_width);
        MenuRowLayout { label: area.column(ROW_INDENT, room - value_width), value, arrows: [less, more] }
    }

    /// Returns the value's share of `room`.
    fn value_width(&self, room: i32, steady_width: i32, height: i32) -> i32 {
        let Some(value) = self.value else { return 0 };
        let whole_value = text_width(value);
        let beside_label = room - text_width(self.label);
        let beside_broken_label = room - least_width(self.label, height);
        if whole_value <= beside_label {
            steady_width.clamp(whole_value, beside_label)
        } else if whole_value <= beside_broken_label {
            steady_width.clamp(whole_value, beside_broken_label)
        } else if least_width(value, height) <= beside_label {
            beside_label
        } else {
            beside_broken_label.max(least_width(value, height).min(room / 2))
        }
    }
}

pub fn menu_row(surface: &mut Surface, area: Rect, row: &MenuRow) {
    if row.selected {
        surface.fill_rounded(area, 4, Argb::rgb(0x463c85));
        let pill = area.column(4, 16).centered(16, 8);
        surface.sprite(sprite("small_left", 1), pill.x, pill.y);
        surface.sprite(sprite("small_right", 0), pill.center_x(), pill.y);
    }
    let (label_color, value_color, arrow_color) = match (row.disabled, row.selected) {
        (true, _) => (Argb::MUTED.faded(150), Argb::MUTED.faded(150), Argb::PANEL_EDGE),
        (false, true) => (Argb::GOLD, Argb::WHITE, Argb::GOLD),
        (false, false) => (Argb::CREAM, Argb::SKY, Argb::MUTED),
    };
    let style = |color| {
        let style = TextStyle::new(color).shadow();
        if row.may_shorten { style.may_shorten() } else { style }
    };
    let layout = row.layout(area, surface.format().touch_target);
    fitted_label(surface, row.label, layout.label, style(label_color));
    let Some(value) = row.value else { return };
    if !row.arrows {
        return fitted_label(surface, value, layout.value, style(value_color).right());
    }
    fitted_label(surface, value, layout.value, style(value_color).centered());
    for (arrow, area) in ["◀", "▶"].into_iter().zip(layout.arrows) {
        surface.mark_target(area);
        surface.label(arrow, area, TextStyle::new(arrow_color).centered());
    }
}
