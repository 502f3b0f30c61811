//! The screen that names the people at this machine.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::overlays::name_prompt;
use crate::app::ui::{Context, Response, Screen, ScreenState, Update, legend};
use crate::render::{Rect, Surface, widgets};

pub struct NamesScreen {
    /// Each choice is a person's number, from 0.
    menu: Menu<usize>,
}

impl NamesScreen {
    pub fn new(context: &Context) -> NamesScreen {
        NamesScreen { menu: Menu::new(Rect::default(), items(context)) }
    }
}

/// Returns the areas of the panel and of its menu.
fn areas(context: &Context) -> [Rect; 2] {
    widgets::list_panel(context.format, 260, context.settings.names.len(), 0)
}

fn items(context: &Context) -> Vec<Item<usize>> {
    let item = |(person, name): (usize, &String)| Item {
        note: Some(name.clone()),
        may_shorten: true,
        ..Item::new(format!("Player {}", person + 1), person)
    };
    context.settings.names.iter().enumerate().map(item).collect()
}

impl Screen for NamesScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let person = *self.menu.handle(event)?;
        Some(name_prompt("Name", "", person, &context.settings))
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        if matches!(update, Update::SettingsChanged | Update::Resized) {
            self.menu.place(areas(context)[1], context.format);
            self.menu.replace(items(context));
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        widgets::backdrop(surface);
        widgets::titled_panel(surface, areas(context)[0], "Names");
        self.menu.draw(surface);
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState::menu(legend::menu(Some("Back")))
    }
}
