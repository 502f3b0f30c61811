//! A short menu in a panel with a title.
//!
//! A question is a dialog in an [overlay](super::overlays). The pause and results menus are dialogs that the game's
//! phase holds instead, because they share the keys and the picture with the game.

use super::menu::{Item, Menu};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, LINE_HEIGHT, Rect, SCREEN, Surface, TextStyle};

const TITLE_HEIGHT: i32 = 20;
const BOTTOM_MARGIN: i32 = 6;

/// The text between the title and the menu.
enum DialogBody {
    None,
    Line(String),
    Paragraph { text: String, lines: i32 },
}

pub struct Dialog<T> {
    pub menu: Menu<T>,
    pub panel: Rect,
    title: String,
    text: DialogBody,
    footer: Option<String>,
}

impl<T> Dialog<T> {
    /// The dialog is placed at the top of `room`, and has its width.
    pub fn new(title: &str, room: Rect, items: Vec<Item<T>>) -> Dialog<T> {
        let list_height = items.len() as i32 * ROW_HEIGHT;
        let panel = room.row(0, TITLE_HEIGHT + list_height + BOTTOM_MARGIN);
        let menu = Menu::new(panel.inset(6, 0).row(TITLE_HEIGHT, list_height), items);
        Dialog { menu, panel, title: title.into(), text: DialogBody::None, footer: None }
    }

    pub fn centered(title: &str, width: i32, items: Vec<Item<T>>) -> Dialog<T> {
        let height = TITLE_HEIGHT + items.len() as i32 * ROW_HEIGHT + BOTTOM_MARGIN;
        Dialog::new(title, SCREEN.centered(width, height), items)
    }

    /// The dialog fills `panel`. It has room for `lines` lines of text, and its menu is centred at the bottom.
    pub fn with_paragraph(
        title: &str,
        text: &str,
        lines: i32,
        panel: Rect,
        menu_width: i32,
        items: Vec<Item<T>>,
    ) -> Dialog<T> {
        let list_height = items.len() as i32 * ROW_HEIGHT;
        let area = panel.centered(menu_width, panel.height).row(panel.height - list_height - 8, list_height);
        let text = DialogBody::Paragraph { text: text.into(), lines };
        Dialog { menu: Menu::new(area, items), panel, title: title.into(), text, footer: None }
    }

    /// Adds a line above the menu.
    pub fn with_line(mut self, line: String) -> Dialog<T> {
        self.panel.height += ROW_HEIGHT;
        self.menu.move_down(ROW_HEIGHT);
        Dialog { text: DialogBody::Line(line), ..self }
    }

    /// Adds a dim line below the menu.
    pub fn with_footer(mut self, footer: String) -> Dialog<T> {
        self.panel.height += LINE_HEIGHT + 2;
        Dialog { footer: Some(footer), ..self }
    }

    pub fn draw(&self, surface: &mut Surface) {
        let inside = widgets::titled_panel(surface, self.panel, &self.title);
        let style = TextStyle::new(Argb::CREAM).centered();
        match &self.text {
            DialogBody::None => {}
            DialogBody::Line(line) => {
                surface.label(line, inside.row(0, ROW_HEIGHT), style);
            }
            DialogBody::Paragraph { text, lines } => {
                surface.paragraph(text, inside.row(6, lines * LINE_HEIGHT), style);
            }
        }
        self.menu.draw(surface);
        if let Some(footer) = &self.footer {
            let area = inside.row(inside.height - LINE_HEIGHT, LINE_HEIGHT);
            surface.label(footer, area, TextStyle::new(Argb::MUTED).centered());
        }
    }
}
