//! Where the overlay's parts are, and how they look. The overlay always uses the standard picture.

use super::{Overlay, Pane};
use crate::app::input::Key;
use crate::render::widgets::{self, KEY_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle, text_width};

pub(super) const PANEL: Rect = Rect::new(2, 2, 288, 354);
/// What the panel leaves for the game.
pub const GAME_AREA: Rect = Rect::new(292, 0, 348, 360);
const LEFT: i32 = PANEL.x + 8;
const WIDTH: i32 = PANEL.width - 16;
const HEADING: Rect = Rect::new(LEFT, 8, WIDTH, LINE_HEIGHT);
pub const TIMELINE: Rect = Rect::new(LEFT, 21, WIDTH, 14);
const TABS: Rect = Rect::new(LEFT, 38, WIDTH, 15);
pub(super) const SEAT_BUTTON: Rect = Rect::new(LEFT + WIDTH - 24, TABS.y, 24, TABS.height);
pub(super) const ROWS: usize = 19;
pub(super) const LIST: Rect = Rect::new(LEFT, 57, WIDTH, ROWS as i32 * LINE_HEIGHT);
const STATUS: Rect = Rect::new(LEFT, 290, WIDTH, 2 * LINE_HEIGHT);
const KEYS_TOP: i32 = 319;
const KEY_COLUMNS: i32 = 4;
const KEYS: [(&str, &str); 8] = [
    ("F8", "Back"),
    ("F7", "Step"),
    ("F6", "Freeze"),
    ("F5", "Restart"),
    ("Tab", "Panes"),
    ("F4", "Seat"),
    ("F9", "Test"),
    ("F3", "Close"),
];
const INDENT: i32 = 8;

fn tab(pane: Pane) -> (&'static str, i32, i32) {
    match pane {
        Pane::Variables => ("Variables", 0, 58),
        Pane::Output => ("Output", 59, 46),
        Pane::Hooks => ("Hooks", 106, 42),
        Pane::Console => ("Console", 149, 52),
        Pane::Error => ("Error", 202, 40),
    }
}

pub(super) fn tab_area(pane: Pane) -> Rect {
    let (_, offset, width) = tab(pane);
    TABS.column(offset, width)
}

fn key_area(index: usize) -> Rect {
    let (row, column) = (index as i32 / KEY_COLUMNS, index as i32 % KEY_COLUMNS);
    let width = WIDTH / KEY_COLUMNS;
    Rect::new(LEFT + column * width, KEYS_TOP + row * (KEY_HEIGHT + 3), width, KEY_HEIGHT)
}

/// Returns the key that the overlay shows at a pixel.
pub fn key_at(x: i32, y: i32) -> Option<Key> {
    (0..KEYS.len()).find(|&index| key_area(index).contains(x, y)).map(|index| Key(KEYS[index].0))
}

fn list_row(row: usize) -> Rect {
    LIST.row(row as i32 * LINE_HEIGHT, LINE_HEIGHT)
}

fn draw_tab(surface: &mut Surface, area: Rect, label: &str, face: Argb, ink: Argb) {
    surface.fill_rounded(area, 3, face);
    surface.label(label, area, TextStyle::new(ink).centered());
}

impl Overlay {
    /// `details` go beside the frame's number. Without a `status`, the pane's keys are explained.
    pub fn draw(&self, surface: &mut Surface, is_stopped: bool, details: &str, status: Option<&str>) {
        surface.mark_hidden(PANEL);
        widgets::panel(surface, PANEL);
        let position = format!("Frame {} of {}", self.frame, self.last_frame);
        let used = surface.label(&position, HEADING, TextStyle::new(Argb::SKY)) + 8;
        surface.label(details, HEADING.column(used, WIDTH - used), TextStyle::new(Argb::MUTED).right().may_shorten());
        self.draw_timeline(surface);
        for &pane in self.panes() {
            let (face, ink) = match pane == self.pane {
                true if self.has_keys => (Argb::GOLD, Argb::INK),
                true => (Argb::MUTED, Argb::INK),
                false => (Argb::PANEL_EDGE, Argb::CREAM),
            };
            draw_tab(surface, tab_area(pane), tab(pane).0, face, ink);
        }
        if self.seats > 1 {
            draw_tab(surface, SEAT_BUTTON, &format!("P{}", self.seat + 1), Argb::SKY, Argb::INK);
        }
        surface.fill_rounded(LIST.inset(-3, -1), 3, Argb::INK);
        if self.pane == Pane::Variables {
            self.draw_tree(surface);
        } else {
            for (row, (line, color)) in self.lines.iter().enumerate() {
                surface.label(line, list_row(row), TextStyle::new(*color).may_shorten());
            }
        }
        if self.pane == Pane::Console {
            self.draw_code(surface);
        }
        let (text, color) =
            status.filter(|_| !self.has_keys).map_or((self.advice(), Argb::MUTED), |it| (it, Argb::GOLD));
        surface.paragraph(text, STATUS, TextStyle::new(color));
        for (index, (key, meaning)) in KEYS.into_iter().enumerate() {
            let area = key_area(index);
            let used = widgets::key_cap(surface, key, area.x, area.y) + 3;
            let meaning = if key == "F6" && is_stopped { "Go on" } else { meaning };
            surface.label(meaning, area.column(used, area.width - used), TextStyle::new(Argb::MUTED));
        }
    }

    fn advice(&self) -> &'static str {
        match self.pane {
            _ if !self.has_keys => "PageUp and PageDown jump a second, and Home and End go to the ends.",
            Pane::Variables => "The arrows choose, open and close rows. Esc gives the keys back to the game.",
            Pane::Console => "Enter runs Lua on this frame, and Up recalls. Esc gives the keys back to the game.",
            _ => "Up and Down scroll. Esc gives the keys back to the game.",
        }
    }

    fn draw_timeline(&self, surface: &mut Surface) {
        let bar = TIMELINE.inset(0, 4);
        let played = (i64::from(bar.width - 4) * i64::from(self.frame) / i64::from(self.last_frame.max(1))) as i32;
        surface.fill(bar, Argb::INK);
        surface.fill(bar.column(0, played), Argb::SKY);
        surface.fill(TIMELINE.inset(0, 1).column(played, 4), Argb::GOLD);
    }

    fn draw_tree(&self, surface: &mut Surface) {
        for (index, row) in self.tree.iter().enumerate().skip(self.scroll).take(ROWS) {
            let area = list_row(index - self.scroll);
            if self.has_keys && index == self.selected_row {
                surface.fill(area.inset(-2, 0), Argb::PANEL_EDGE);
            }
            let mut used = (row.depth as i32 * INDENT).min(WIDTH / 2);
            if row.has_children {
                let sign = if self.open_rows.contains(&row.path) { "-" } else { "+" };
                surface.label(sign, area.column(used, INDENT), TextStyle::new(Argb::GOLD));
            }
            used += INDENT;
            used +=
                surface.label(&row.name, area.column(used, WIDTH - used), TextStyle::new(Argb::SKY).may_shorten()) + 6;
            if used < WIDTH - INDENT {
                surface.label(&row.value, area.column(used, WIDTH - used), TextStyle::new(Argb::CREAM).may_shorten());
            }
        }
    }

    /// Draws as much of the code as fits, with the caret in view.
    fn draw_code(&self, surface: &mut Surface) {
        let area = list_row(ROWS - 1);
        surface.fill(area.inset(-2, 0), Argb::PANEL_EDGE);
        let (before, after) = self.console.around_caret();
        let before = before.replace('\n', " ");
        let tails = before.char_indices().rev().map(|(start, _)| &before[start..]);
        let tail = tails.take_while(|tail| text_width(tail) <= WIDTH - 24).last().unwrap_or_default();
        let line = format!("{tail}{}", after.replace('\n', " "));
        surface.label(&line, area, TextStyle::new(Argb::WHITE).may_shorten());
        if self.has_keys {
            surface.fill(area.column(text_width(tail), 1), Argb::GOLD);
        }
    }
}
