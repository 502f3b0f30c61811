//! The first screen.

use super::demo::Demo;
use super::help::HelpScreen;
use super::legend::{self, Legend};
use super::menu::Menu;
use super::modes::Modes;
use super::replays::Replays;
use super::scores::Scores;
use super::settings::SettingsScreen;
use super::{Context, Go, Play, Screen, setup};
use crate::app::input::Event;
use crate::app::stand::Look;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, SCREEN, Style, Surface};

type Choice = fn(&Context) -> Go;

const CHOICES: [(&str, Choice); 7] = [
    ("Play", |context| Go::to(Play::new(setup::at_once("default", context), context))),
    ("Modes", |context| Go::to(Modes::new(context))),
    ("High scores", |context| Go::to(Scores::new(None, context))),
    ("Replays", |context| Go::to(Replays::new(context))),
    ("Settings", |context| Go::to(SettingsScreen::new(context))),
    ("Help", |context| Go::to(HelpScreen::new(context))),
    ("Quit", |_| Go::Quit),
];
/// What the demo leaves free.
const ROOM: Rect = Rect::new(0, 0, 440, SCREEN.height);
const MENU: Rect = Rect::new(ROOM.x + (ROOM.width - 140) / 2, 180, 140, CHOICES.len() as i32 * ROW_HEIGHT);

/// A frame on which no letter of the logo hops.
const STILL: u32 = 100;

pub struct Title {
    menu: Menu<Choice>,
    frame: u32,
    demo: Demo,
    look: Look,
}

impl Title {
    pub fn new() -> Title {
        Title { menu: Menu::of(MENU, CHOICES), frame: 0, demo: Demo::default(), look: Look::default() }
    }
}

impl Screen for Title {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        self.menu.handle(event).map(|choice| choice(context))
    }

    fn draw(&mut self, surface: &mut Surface) {
        self.demo.draw(surface, SCREEN.column(ROOM.width - 10, 150), self.look);
        widgets::logo(surface, ROOM.row(76, 48), if self.look.reduced_motion { STILL } else { self.frame });
        let motto = "Four of a colour cures anything";
        surface.label(motto, ROOM.row(138, 12), Style::new(Color::CREAM).centered().outline());
        widgets::panel(surface, MENU.inset(-8, -8));
        self.menu.draw(surface);
    }

    fn legend(&self) -> Legend {
        legend::menu(None)
    }

    fn back_button(&self) -> Option<&'static str> {
        None
    }

    fn adopt(&mut self, context: &Context) {
        self.look = Look::of(&context.settings);
    }

    fn moving(&self) -> bool {
        true
    }

    fn tick(&mut self, _context: &mut Context) {
        self.frame = self.frame.wrapping_add(1);
        self.demo.tick();
    }
}
