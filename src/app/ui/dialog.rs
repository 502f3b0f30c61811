//! A short menu in a panel with a title.
//!
//! A question is a dialog in an [overlay](super::overlays). The pause and results menus are dialogs that the game's
//! phase holds instead, because they share the keys and the picture with the game.
//!
//! A dialog measures itself. Its owner calls [`Dialog::center`] or [`Dialog::place`] when it opens, and again on
//! [`Update::Resized`](super::Update). If the room is too low for everything, the menu scrolls.

use super::menu::{Item, Menu};
use crate::engine::Game;
use crate::render::widgets;
use crate::render::{
    Argb, LINE_HEIGHT, PageExtra, PageLayout, PictureFormat, Rect, Surface, TextStyle, text_width, wrap,
};

const TITLE_HEIGHT: i32 = 20;
const BOTTOM_MARGIN: i32 = 6;
const TEXT_MARGIN: i32 = 8;
const MENU_MARGIN: i32 = 6;
/// The space below the text.
const TEXT_GAP: i32 = 4;
/// The space above and below a menu that scrolls, for its arrows.
const ARROW_HEIGHT: i32 = 7;
const NOTE_PADDING: i32 = 12;

pub struct Dialog<T> {
    pub menu: Menu<T>,
    pub panel: Rect,
    title: String,
    text: String,
    footer: String,
    text_area: Rect,
    footer_area: Rect,
    row_count: i32,
    widest_row: i32,
}

fn wrapped_height(text: &str, panel_width: i32) -> i32 {
    wrap(text, panel_width - 2 * TEXT_MARGIN).count() as i32 * LINE_HEIGHT
}

impl<T> Dialog<T> {
    /// The dialog has no place until [`Dialog::center`] or [`Dialog::place`] gives it one.
    pub fn titled(title: &str, items: Vec<Item<T>>) -> Dialog<T> {
        let note_width = |item: &Item<T>| item.note.as_ref().map_or(0, |note| text_width(note) + NOTE_PADDING);
        let widest_row = items.iter().map(|item| text_width(&item.label) + note_width(item)).max().unwrap_or(0);
        Dialog {
            row_count: items.len() as i32,
            widest_row,
            menu: Menu::new(Rect::default(), items),
            panel: Rect::default(),
            title: title.into(),
            text: String::new(),
            footer: String::new(),
            text_area: Rect::default(),
            footer_area: Rect::default(),
        }
    }

    /// Adds wrapped text above the menu.
    pub fn with_text(self, text: impl Into<String>) -> Dialog<T> {
        Dialog { text: text.into(), ..self }
    }

    /// Adds dim, wrapped text below the menu.
    #[cfg(feature = "online")]
    pub fn with_footer(self, footer: impl Into<String>) -> Dialog<T> {
        Dialog { footer: footer.into(), ..self }
    }

    /// The least width at which the title and every row can be read.
    pub fn min_width(&self) -> i32 {
        (self.widest_row + widgets::ROW_MARGINS + 2 * MENU_MARGIN).max(text_width(&self.title) + 2 * TEXT_MARGIN)
    }

    /// The height at which the menu does not scroll.
    pub fn height(&self, width: i32, format: PictureFormat) -> i32 {
        let text = wrapped_height(&self.text, width);
        let gap = if text > 0 { TEXT_GAP } else { 0 };
        let rows = self.row_count * format.row_height();
        TITLE_HEIGHT + text + gap + rows + wrapped_height(&self.footer, width) + BOTTOM_MARGIN
    }

    /// Places the dialog in the middle of the picture. It has this width, or more if its rows need more, or less if
    /// the picture is narrower.
    pub fn center(&mut self, width: i32, format: PictureFormat) {
        let room = format.content();
        let width = width.max(self.min_width()).min(room.width);
        self.place(room.centered(width, self.height(width, format).min(room.height)), format);
    }

    /// Lays out a page for the games, and places the dialog as its menu.
    pub fn place_on_page(&mut self, games: &[Game], format: PictureFormat, extra: PageExtra) -> PageLayout {
        let page = PageLayout::new(games, format, self.height(PageLayout::menu_width(format), format), extra);
        self.place(page.menu, format);
        page
    }

    /// Places the dialog at the top of `room`, with its width, and no taller than it.
    pub fn place(&mut self, room: Rect, format: PictureFormat) {
        let row_height = format.row_height();
        let footer_height = wrapped_height(&self.footer, room.width);
        let mut text_height = wrapped_height(&self.text, room.width);
        let gap = if text_height > 0 { TEXT_GAP } else { 0 };
        let mut rows = self.row_count;
        let mut arrow_height = 0;
        if self.height(room.width, format) > room.height {
            let free = room.height - TITLE_HEIGHT - gap - footer_height - BOTTOM_MARGIN;
            // Two rows stay in view, however long the text is.
            rows = ((free - text_height - 2 * ARROW_HEIGHT) / row_height).max(2).min(self.row_count);
            arrow_height = if rows < self.row_count { ARROW_HEIGHT } else { 0 };
            text_height = text_height.min(free - rows * row_height - 2 * arrow_height).max(0);
        }
        let inside = room.inset(TEXT_MARGIN, 0);
        self.text_area = inside.row(TITLE_HEIGHT, text_height);
        let menu_top = TITLE_HEIGHT + text_height + gap + arrow_height;
        self.menu.place(room.inset(MENU_MARGIN, 0).row(menu_top, rows * row_height), format);
        let footer_top = menu_top + rows * row_height + arrow_height;
        self.footer_area = inside.row(footer_top, footer_height);
        self.panel = room.row(0, footer_top + footer_height + BOTTOM_MARGIN);
    }

    pub fn draw(&self, surface: &mut Surface) {
        widgets::titled_panel(surface, self.panel, &self.title);
        surface.paragraph(&self.text, self.text_area, TextStyle::new(Argb::CREAM).centered());
        self.menu.draw(surface);
        surface.paragraph(&self.footer, self.footer_area, TextStyle::new(Argb::MUTED).centered());
    }
}
