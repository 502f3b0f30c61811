//! The screen that names the people at this machine.

use crate::app::input::{InputEvent, Intent};
use crate::app::ui::entry::TextEntry;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::overlays::TextPrompt;
use crate::app::ui::{Context, Response, ReturnTo, Screen, ScreenState, Update, legend};
use crate::render::{Rect, Surface, widgets};

/// As many letters as a seat's card has room for.
const MAX_LETTERS: usize = 16;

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

fn parse_name(text: &str) -> Result<String, String> {
    if text.trim().chars().count() > MAX_LETTERS {
        return Err(format!("That is over the limit of {MAX_LETTERS} letters."));
    }
    Ok(text.trim().into())
}

impl Screen for NamesScreen {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if event.intent() == Some(Intent::Back) {
            return Some(Response::Back);
        }
        let person = *self.menu.handle(event)?;
        let entry =
            TextEntry::text("Name", context.settings.names[person].clone(), format!("Up to {MAX_LETTERS} letters."));
        let rename = ReturnTo::any_screen(move |name, context| {
            context.settings.names[person] = name;
            None
        });
        Some(TextPrompt::new(entry, parse_name, rename).open())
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
        ScreenState { fits_any_format: true, ..ScreenState::menu(legend::menu(Some("Back"))) }
    }
}
