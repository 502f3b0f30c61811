//! The parts that the window's screens are built from.

use super::color::Argb;
use super::format::PictureFormat;
pub use super::keys::{KEY_HEIGHT, key_bar, key_bar_at, key_cap};
pub use super::menu_row::{MenuRow, ROW_INDENT, ROW_MARGINS, fitted_label, menu_row};
use super::rect::Rect;
use super::sheets::sprite;
use super::surface::Surface;
use super::text::{LINE_HEIGHT, TextStyle, text_width, wrap};
use super::{backdrop, cells, keys};

/// The height that suits `menu_row`.
pub const ROW_HEIGHT: i32 = 16;
const HEADING_HEIGHT: i32 = 17;
const BADGE_HEIGHT: i32 = 11;
const LOGO_LINE_HEIGHT: i32 = 48;

/// Covers the whole surface with the shop.
pub fn backdrop(surface: &mut Surface) {
    backdrop::shop(surface);
    backdrop::ornaments(surface);
}

/// A tall picture has the game's name in two lines.
pub fn logo_height(format: PictureFormat) -> i32 {
    if format.is_tall() { 2 * LOGO_LINE_HEIGHT + 4 } else { LOGO_LINE_HEIGHT }
}

/// Draws the game's name, centred at the top of `room`. The viruses beside it dance as `frame` advances.
pub fn logo(surface: &mut Surface, room: Rect, frame: u32) {
    let letters = [("p", 1), ("i", 0), ("l", 2), ("l", 1), ("b", 0), ("o", 2), ("x", 1)];
    let letters = letters.map(|(letter, hue)| sprite(&format!("logo_{letter}"), hue));
    let letters_per_line = if surface.format().is_tall() { 4 } else { letters.len() };
    let mut index = 0;
    let mut area = room;
    for (number, line) in (0..).zip(letters.chunks(letters_per_line)) {
        let width: i32 = line.iter().map(|letter| letter.width * 2 + 2).sum();
        area = room.centered(width, room.height).row(number * (LOGO_LINE_HEIGHT + 4), LOGO_LINE_HEIGHT);
        let mut offset = 0;
        for letter in line {
            let hop = [0, 2, 4, 4, 2].get((frame / 4 % 48).wrapping_sub(index * 2) as usize).unwrap_or(&0);
            let place = area.column(offset, letter.width * 2).moved(0, -hop);
            surface.sprite_in(&letter.silhouette(Argb::INK), place.moved(0, 4), 200);
            surface.sprite_in(letter, place, 255);
            offset += place.width + 2;
            index += 1;
        }
    }
    for (hue, offset) in [(2, -33), (0, area.width - 1)] {
        surface.sprite_in(cells::LARGE.virus(hue, frame, hue as i32), area.column(offset, 32).row(16, 32), 255);
    }
}

/// Darkens everything drawn so far, so that what is drawn next stands out.
pub fn dim(surface: &mut Surface) {
    surface.fill(surface.bounds(), Argb::WELL.faded(170));
    surface.mark_hidden(surface.bounds());
}

pub(super) fn draw_frame(surface: &mut Surface, area: Rect, edge: Argb) {
    surface.fill_rounded(area.moved(0, 2), 5, Argb::INK.faded(110));
    surface.fill_rounded(area, 5, Argb::INK);
    surface.fill_rounded(area.inset(1, 1), 4, edge);
    surface.fill_rounded(area.inset(2, 2), 3, Argb::PANEL);
}

/// Draws an empty panel. Returns the area inside it.
pub fn panel(surface: &mut Surface, area: Rect) -> Rect {
    draw_frame(surface, area, Argb::PANEL_EDGE);
    area.inset(8, 6)
}

/// Draws a panel with a heading. Returns the area inside it, which is 16 pixels narrower and 26 shorter.
pub fn titled_panel(surface: &mut Surface, area: Rect, title: &str) -> Rect {
    draw_frame_with_heading(surface, area, title, Argb::PANEL_EDGE)
}

/// As [`titled_panel`], for a heading with a user's text, which may end in an ellipsis.
pub fn named_panel(surface: &mut Surface, area: Rect, name: &str) -> Rect {
    let inside = titled_panel(surface, area, "");
    surface.label(name, heading_area(area), TextStyle::new(Argb::CREAM).centered().shadow().may_shorten());
    inside
}

fn heading_area(panel: Rect) -> Rect {
    panel.inset(8, 0).row(0, HEADING_HEIGHT)
}

fn draw_frame_with_heading(surface: &mut Surface, area: Rect, title: &str, edge: Argb) -> Rect {
    draw_frame(surface, area, edge);
    surface.fill(area.inset(2, 0).row(2, HEADING_HEIGHT - 3), edge);
    surface.label(title, heading_area(area), TextStyle::new(Argb::CREAM).centered().shadow());
    below_heading(area)
}

pub(super) fn below_heading(area: Rect) -> Rect {
    area.inset(8, 13).moved(0, 7)
}

/// Draws a button for a finger or the mouse. A long label takes two lines.
pub fn button(surface: &mut Surface, area: Rect, label: &str, is_pressed: bool) {
    let (face, ink) = if is_pressed { (Argb::GOLD, Argb::INK) } else { (Argb::PANEL_EDGE, Argb::CREAM) };
    surface.fill_rounded(area, 5, Argb::INK);
    surface.fill_rounded(area.inset(1, 1), 4, face);
    surface.mark_target(area);
    fitted_label(surface, label, area.inset(2, 0), TextStyle::new(ink).centered());
}

/// A raised button with large letters.
pub struct LargeButton<'a> {
    pub label: &'a str,
    /// A few words on a tag above the label.
    pub badge: Option<&'a str>,
    /// The button is red, and its letters are as large as fit.
    pub is_main: bool,
    pub is_selected: bool,
}

impl LargeButton<'_> {
    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let (face, style) = match (self.is_selected, self.is_main) {
            (true, _) => (Argb::GOLD, TextStyle::new(Argb::INK)),
            (false, true) => (Argb::rgb(0xd0365c), TextStyle::new(Argb::CREAM).shadow()),
            (false, false) => (Argb::PANEL_EDGE, TextStyle::new(Argb::CREAM).shadow()),
        };
        surface.mark_target(area);
        surface.fill_rounded(area, 6, face);
        surface.fill_rounded(area, 6, Argb::INK.faded(120));
        let top = area.row(0, area.height - 3);
        surface.fill_rounded(top, 6, face);
        surface.fill(top.inset(6, 0).row(1, 1), Argb::WHITE.faded(70));
        let scale = if self.is_main { (top.height / 12).clamp(2, 4) } else { 2 };
        let mut room = top;
        if let Some(badge) = self.badge {
            let tag = top.centered(text_width(badge) + 8, top.height).row(0, BADGE_HEIGHT);
            surface.fill_rounded(tag, 4, Argb::INK);
            surface.fill_rounded(tag.inset(1, 1), 3, Argb::SKY);
            surface.label(badge, tag, TextStyle::new(Argb::INK).centered());
            room = top.row(BADGE_HEIGHT, top.height - BADGE_HEIGHT - 2);
        }
        let style = style.scale(scale).centered().shrunk_to(self.label, top.width - 2);
        // Below a badge, the shadow of a "y" would reach past the button.
        surface.clipped(area, |surface| _ = surface.label(self.label, room, style));
    }
}

/// Divides a strip among buttons, which get more width for longer labels.
pub fn button_areas(strip: Rect, labels: &[impl AsRef<str>]) -> Vec<Rect> {
    const MAX_WIDTH: i32 = 120;
    let count = labels.len() as i32;
    let wanted: Vec<_> = labels.iter().map(|label| text_width(label.as_ref()).max(1)).collect();
    let least = strip.height.min(strip.width / count.max(1));
    let spare = strip.width.min(count * MAX_WIDTH) - count * least;
    let total: i32 = wanted.iter().sum();
    let mut offset = 0;
    let mut areas = Vec::new();
    for text in wanted {
        let width = least + spare * text / total;
        areas.push(strip.column(offset, width));
        offset += width;
    }
    areas
}

/// Divides a strip into `count` columns, whose widths differ by a pixel at most.
pub fn equal_columns(strip: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let edge = move |index: i32| strip.width * index / count as i32;
    (0..count as i32).map(move |index| strip.column(edge(index), edge(index + 1) - edge(index)))
}

/// Returns the area for a menu in a panel with a heading. It leaves room for the arrows of a list that scrolls.
pub fn menu_area(panel: Rect) -> Rect {
    panel.inset(4, 0).row(24, panel.height - 32)
}

/// Returns the areas of a panel in the middle of the screen and of its menu, which scrolls if its rows do not all fit.
/// The panel has `footer_height` to spare below the menu.
pub fn list_panel(format: PictureFormat, max_width: i32, rows: usize, footer_height: i32) -> [Rect; 2] {
    let content = format.content();
    let around_rows = footer_height - menu_area(Rect::default()).height + if footer_height > 0 { 6 } else { 0 };
    let list_height = (rows as i32).min((content.height - around_rows) / format.row_height()) * format.row_height();
    let panel = content.centered(max_width.min(content.width), list_height + around_rows);
    [panel, menu_area(panel).row(0, list_height)]
}

/// The places of a panel that is as tall as its message, in the middle of the screen.
pub struct MessageLayout {
    pub panel: Rect,
    pub text: Rect,
    /// The room below the text, for a menu.
    pub footer: Rect,
}

impl MessageLayout {
    pub fn new(format: PictureFormat, text: &str, max_width: i32, footer_height: i32) -> MessageLayout {
        const FRAME_HEIGHT: i32 = 40;
        let content = format.content();
        let width = max_width.min(content.width);
        let max_lines = (content.height - FRAME_HEIGHT - footer_height) / LINE_HEIGHT;
        let text_height = wrap(text, width - 24).take(max_lines.max(1) as usize).count() as i32 * LINE_HEIGHT;
        let panel = content.centered(width, FRAME_HEIGHT + text_height + footer_height);
        MessageLayout {
            panel,
            text: panel.inset(12, 0).row(26, text_height),
            footer: panel.inset(6, 0).row(panel.height - footer_height - 7, footer_height),
        }
    }

    /// The title and the text may hold a user's names, so they end in an ellipsis if even the screen is too small.
    pub fn draw(&self, surface: &mut Surface, title: &str, text: &str) {
        named_panel(surface, self.panel, title);
        surface.paragraph(text, self.text, TextStyle::new(Argb::CREAM).centered().may_shorten());
    }
}

/// Draws a panel of (keys, meaning) pairs at the top of `room`, as many as fit.
pub fn key_card(surface: &mut Surface, room: Rect, title: &str, lines: &[(String, String)]) {
    let inside = below_heading(room);
    let spare = (inside.height - keys::list_height(lines, inside.width)).max(0);
    titled_panel(surface, room.row(0, room.height - spare), title);
    keys::draw(surface, &keys::list(lines, inside));
}

/// Draws a ribbon across `area` with a large title, and a smaller line below it unless `detail` is empty.
pub fn banner(surface: &mut Surface, area: Rect, title: &str, detail: &str, color: Argb) {
    surface.fill(area, Argb::INK.faded(235));
    surface.fill(area.row(1, 1), color);
    surface.fill(area.row(area.height.saturating_sub(2), 1), color);
    let inside = area.inset(4, 4);
    let height = inside.height.saturating_sub(if detail.is_empty() { 0 } else { LINE_HEIGHT });
    let style = TextStyle::new(color).scale((height / 10).clamp(2, 4)).centered().shrunk_to(title, inside.width);
    surface.label(title, inside.row(0, height), style);
    surface.label(detail, inside.row(height, LINE_HEIGHT - 2), TextStyle::new(Argb::CREAM).centered());
}

/// Draws a short notice at the top of the screen.
pub fn toast(surface: &mut Surface, text: &str) {
    let screen = surface.bounds();
    let width = text_width(text).min(screen.width - if surface.format().is_tall() { 28 } else { 64 });
    let height =
        wrap(text, width).take(if surface.format().is_tall() { 8 } else { 3 }).count().max(1) as i32 * LINE_HEIGHT;
    // A touch screen has its Pause button at the top, and the replay viewer may have a line of text there.
    let top = surface.format().touch_target.map_or(LINE_HEIGHT, |target| target + 6);
    let area = screen.centered(width + 20, screen.height).row(top, height + 10);
    surface.mark_hidden(area.inset(0, -2));
    draw_frame(surface, area, Argb::GOLD);
    surface.paragraph(text, area.inset(10, 5), TextStyle::new(Argb::CREAM).centered().may_shorten());
}

/// Draws an error message, wrapped in a panel in the middle of the screen. The panel leaves room for a `key_bar`.
pub fn error_panel(surface: &mut Surface, title: &str, message: &str) {
    error_panel_in(surface, surface.bounds().row(0, surface.format().legend_bar().y), title, message);
}

/// As [`error_panel`], in the middle of `room`.
pub fn error_panel_in(surface: &mut Surface, room: Rect, title: &str, message: &str) {
    const TEXT_WIDTH: i32 = 516;
    let format = surface.format();
    let room = room.inset(4, 4);
    let indent = if format.is_tall() { 0 } else { 44 };
    let width = TEXT_WIDTH.min(room.width - indent - 16);
    let max_lines = ((room.height - 30) / LINE_HEIGHT).min(if format.is_tall() { 40 } else { 24 });
    let height = wrap(message, width).take(max_lines as usize).count().max(3) as i32 * LINE_HEIGHT;
    let area = room.centered(width + indent + 16, height + 30);
    let inside = draw_frame_with_heading(surface, area, title, Argb::rgb(0xb8254b)).inset(0, 2);
    if indent > 0 {
        surface.sprite_in(cells::LARGE.virus(1, 0, 0), inside.column(2, 32).row(1, 32), 255);
    }
    surface.paragraph(message, inside.column(indent, width), TextStyle::new(Argb::CREAM).may_shorten());
}
