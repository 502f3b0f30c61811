//! A question with the answers no and yes.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::dialog::Dialog;
use crate::app::ui::menu::Item;
use crate::app::ui::{Context, Repeats, Response, ReturnTo, Route, Screen, ScreenState, legend};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{LINE_HEIGHT, Rect, Surface};

const LARGE_PANEL: Rect = Rect::new(160, 100, 320, 5 * LINE_HEIGHT + 2 * ROW_HEIGHT + 44);
const SMALL_PANEL: Rect = Rect::new(200, 96, 240, 4 * LINE_HEIGHT + 2 * ROW_HEIGHT + 24);

/// Asks for confirmation of something that is hard to undo. The callback runs only if the answer is yes.
pub struct Question<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// The label of the answer that does nothing, which is selected at first.
    pub no: &'static str,
    pub yes: &'static str,
}

impl Question<'_> {
    fn answers(&self) -> Vec<Item<bool>> {
        Item::list([(self.no, false), (self.yes, true)])
    }

    /// Shows the question in a small panel over the dimmed screen.
    pub fn over_screen(self, on_yes: ReturnTo<()>) -> Route {
        let width = SMALL_PANEL.width - 16;
        let dialog = Dialog::with_paragraph(self.title, self.text, 3, SMALL_PANEL, width, self.answers());
        Route::screen(QuestionScreen { dialog, is_overlay: true, on_yes })
    }

    /// Shows the question in a large panel that hides the screen.
    pub fn on_backdrop(self, on_yes: ReturnTo<()>) -> Route {
        let dialog = Dialog::with_paragraph(self.title, self.text, 5, LARGE_PANEL, 160, self.answers());
        Route::screen(QuestionScreen { dialog, is_overlay: false, on_yes })
    }
}

struct QuestionScreen {
    /// The choice is true for yes.
    dialog: Dialog<bool>,
    is_overlay: bool,
    on_yes: ReturnTo<()>,
}

impl Screen for QuestionScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) || !*self.dialog.menu.handle(event)? {
            return Some(Response::Back);
        }
        self.on_yes.send(())
    }

    fn draw(&self, surface: &mut Surface, _: &Context) {
        if self.is_overlay {
            widgets::dim(surface);
        } else {
            widgets::backdrop(surface);
        }
        self.dialog.draw(surface);
    }

    fn state(&self) -> ScreenState<'_> {
        let (back, repeats) =
            if self.is_overlay { ("Cancel", Repeats::Directions) } else { ("Back", Repeats::Nothing) };
        ScreenState { is_overlay: self.is_overlay, repeats, ..ScreenState::menu(legend::menu(Some(back))) }
    }
}
