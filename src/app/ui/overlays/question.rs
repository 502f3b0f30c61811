//! A question with the answers no and yes.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Repeats, Response, ReturnTo, Route, Screen, ScreenState, Update, legend};
use crate::render::widgets::{self, MessageLayout};
use crate::render::{PictureFormat, Rect, Surface};

/// Asks for confirmation of something that is hard to undo. The callback runs only if the answer is yes.
pub struct Question<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// The label of the answer that does nothing, which is selected at first.
    pub no: &'static str,
    pub yes: &'static str,
}

impl Question<'_> {
    /// Shows the question over the dimmed screen.
    pub fn over_screen(self, on_yes: ReturnTo<()>) -> Route {
        Route::screen(QuestionScreen { is_overlay: true, ..self.screen(on_yes) })
    }

    /// Shows the question in place of the screen.
    pub fn on_backdrop(self, on_yes: ReturnTo<()>) -> Route {
        Route::screen(self.screen(on_yes))
    }

    fn screen(self, on_yes: ReturnTo<()>) -> QuestionScreen {
        let menu = Menu::new(Rect::default(), Item::list([(self.no, false), (self.yes, true)]));
        QuestionScreen { title: self.title.into(), text: self.text.into(), menu, is_overlay: false, on_yes }
    }
}

struct QuestionScreen {
    title: String,
    text: String,
    /// The choice is true for yes.
    menu: Menu<bool>,
    is_overlay: bool,
    on_yes: ReturnTo<()>,
}

impl QuestionScreen {
    fn layout(&self, format: PictureFormat) -> MessageLayout {
        MessageLayout::new(format, &self.text, 280, 2 * format.row_height())
    }
}

impl Screen for QuestionScreen {
    fn handle(&mut self, event: InputEvent, _: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) || !*self.menu.handle(event)? {
            return Some(Response::Back);
        }
        self.on_yes.send(())
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if update == Update::Resized {
            self.menu.place(self.layout(context.format).footer, context.format);
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        if self.is_overlay {
            widgets::dim(surface);
        } else {
            widgets::backdrop(surface);
        }
        self.layout(context.format).draw(surface, &self.title, &self.text);
        self.menu.draw(surface);
    }

    fn state(&self) -> ScreenState<'_> {
        let (back, repeats) =
            if self.is_overlay { ("Cancel", Repeats::Directions) } else { ("Back", Repeats::Nothing) };
        ScreenState { is_overlay: self.is_overlay, repeats, ..ScreenState::menu(legend::menu(Some(back))) }
    }
}
