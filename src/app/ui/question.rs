//! Asks before something is done that cannot be taken back at a key.

use super::legend::{self, Legend};
use super::menu::Menu;
use super::{Context, Go, Screen};
use crate::app::input::{Event, Intent};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, LINE_HEIGHT, Rect, SCREEN, Style, Surface};

const PANEL: Rect = Rect::new(160, 100, 320, 5 * LINE_HEIGHT + 2 * ROW_HEIGHT + 44);

/// What is done if the answer is yes. It says where to go from the question.
type Deed = Box<dyn FnOnce(&mut Context) -> Go>;

pub struct Question {
    title: String,
    text: String,
    /// Whether each answer is yes.
    menu: Menu<bool>,
    deed: Option<Deed>,
}

impl Question {
    /// The answer that does nothing comes first.
    pub fn new(
        title: String,
        text: String,
        [no, yes]: [&'static str; 2],
        deed: impl FnOnce(&mut Context) -> Go + 'static,
    ) -> Question {
        let area = SCREEN.centered(160, SCREEN.height).row(PANEL.bottom() - 2 * ROW_HEIGHT - 8, 2 * ROW_HEIGHT);
        Question { title, text, menu: Menu::of(area, [(no, false), (yes, true)]), deed: Some(Box::new(deed)) }
    }
}

impl Screen for Question {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if event.intent() == Some(Intent::Back) || !*self.menu.handle(event)? {
            return Some(Go::Back);
        }
        self.deed.take().map(|deed| deed(context))
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        let inside = widgets::titled_panel(surface, PANEL, &self.title);
        surface.paragraph(&self.text, inside.row(6, 5 * LINE_HEIGHT), Style::new(Color::CREAM).centered());
        self.menu.draw(surface);
    }

    fn legend(&self) -> Legend {
        legend::menu(Some("Back"))
    }
}
