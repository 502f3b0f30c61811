//! What the people at this machine are called.

use crate::app::input::{Event, Intent, Key};
use crate::app::ui::entry::{self, Entry, Outcome};
use crate::app::ui::legend::{self, Legend};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Go, Screen};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Rect, Surface};

const PANEL: Rect = Rect::new(190, 110, 260, 4 * ROW_HEIGHT + 34);
/// As many letters as a seat's card has room for.
const LONGEST: usize = 16;

pub struct Names {
    menu: Menu<usize>,
    /// With the person that it is for.
    entry: Option<(usize, Entry)>,
}

impl Names {
    pub fn new() -> Names {
        Names { menu: Menu::new(PANEL.inset(8, 0).row(24, 4 * ROW_HEIGHT), Vec::new()), entry: None }
    }
}

impl Screen for Names {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        let Some((person, entry)) = &mut self.entry else {
            if event.intent() == Some(Intent::Back) {
                return Some(Go::Back);
            }
            let (&person, advice) = (self.menu.handle(event)?, format!("Up to {LONGEST} letters."));
            self.entry = Some((person, Entry::new("Name", context.settings.names[person].clone(), advice, false)));
            return None;
        };
        match entry.handle(event)? {
            Outcome::Done(name) if name.trim().chars().count() > LONGEST => {
                entry.complaint = Some(format!("That is over the limit of {LONGEST} letters."));
                return None;
            }
            Outcome::Done(name) => context.settings.names[*person] = name.trim().into(),
            Outcome::Cancelled => {}
        }
        self.entry = None;
        None
    }

    fn adopt(&mut self, context: &Context) {
        let item = |(person, name): (usize, &String)| Item {
            note: Some(name.clone()),
            ..Item::new(format!("Player {}", person + 1), person)
        };
        self.menu.replace(context.settings.names.iter().enumerate().map(item).collect());
    }

    fn draw(&mut self, surface: &mut Surface) {
        widgets::backdrop(surface);
        widgets::titled_panel(surface, PANEL, "Names");
        self.menu.draw(surface);
        self.entry.iter().for_each(|(_, entry)| entry.draw(surface));
    }

    fn legend(&self) -> Legend {
        if self.entry.is_some() { entry::legend() } else { legend::menu(Some("Back")) }
    }

    fn claims(&self, _: Key) -> bool {
        self.entry.is_some()
    }
}
