//! The first screen.

use super::continuing::{self, Continuing};
use super::demo::Demo;
use super::editor::{self, Commands};
use super::help::HelpScreen;
use super::legend::{self, Legend};
use super::menu::Menu;
use super::modes::Modes;
use super::replays::Replays;
use super::scores::Scores;
use super::settings::SettingsScreen;
use super::{Clipping, Context, Go, Screen, setup, wording};
use crate::app::input::{Event, Key};
use crate::app::round_view::Look;
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, SCREEN, Style, Surface};

#[derive(Clone, Copy, PartialEq, Eq)]
enum TitleItem {
    Continue,
    Play,
    Modes,
    Scores,
    Replays,
    Editor,
    Settings,
    Help,
    Quit,
}

const CHOICES: [(&str, TitleItem); 9] = [
    ("Continue", TitleItem::Continue),
    ("Play", TitleItem::Play),
    ("Modes", TitleItem::Modes),
    ("High scores", TitleItem::Scores),
    ("Replays", TitleItem::Replays),
    ("Puzzle editor", TitleItem::Editor),
    ("Settings", TitleItem::Settings),
    ("Help", TitleItem::Help),
    ("Quit", TitleItem::Quit),
];
/// What the demo leaves free.
const ROOM: Rect = Rect::new(0, 0, 440, SCREEN.height);
const MENU_BOTTOM: i32 = 306;

/// A frame on which no letter of the logo hops.
const STILL: u32 = 100;

pub struct Title {
    menu: Menu<TitleItem>,
    area: Rect,
    /// What Continue would bring back.
    unfinished: Option<String>,
    frame: u32,
    demo: Demo,
    look: Look,
    paste: Commands,
}

impl Title {
    pub fn new(context: &Context) -> Title {
        let (area, demo, look, paste) = Default::default();
        let mut title =
            Title { menu: Menu::new(area, Vec::new()), area, unfinished: None, frame: 0, demo, look, paste };
        title.list_choices(context);
        title
    }

    fn list_choices(&mut self, context: &Context) {
        self.unfinished = continuing::latest(context).map(|(_, game)| wording::progress(&game.replay.summary));
        let choices = &CHOICES[usize::from(self.unfinished.is_none())..];
        let selected = self.menu.selected().map_or(TitleItem::Play, |item| item.choice);
        let height = choices.len() as i32 * ROW_HEIGHT;
        self.area = ROOM.centered(140, ROOM.height).row(MENU_BOTTOM - height, height);
        self.menu = Menu::of(self.area, choices.iter().copied());
        self.menu.select_where(|&choice| choice == selected);
    }
}

impl Screen for Title {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if self.paste.letter(event).is_some() {
            context.clipping = Some(Clipping::Paste);
            return None;
        }
        Some(match self.menu.handle(event)? {
            TitleItem::Continue => {
                // Another copy of the game may have taken it since.
                self.list_choices(context);
                Go::to(Continuing::new(context)?)
            }
            TitleItem::Play => setup::play_at_once("default", context),
            TitleItem::Modes => Go::to(Modes::new(context)),
            TitleItem::Scores => Go::to(Scores::new(None, context)),
            TitleItem::Replays => Go::to(Replays::new(context)),
            TitleItem::Editor => editor::open(context)?,
            TitleItem::Settings => Go::to(SettingsScreen::new(context)),
            TitleItem::Help => Go::to(HelpScreen::new(context)),
            TitleItem::Quit => Go::Quit,
        })
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Go> {
        editor::open_code(text, context)
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.list_choices(context);
    }

    fn draw(&mut self, surface: &mut Surface) {
        self.demo.draw(surface, SCREEN.column(ROOM.width - 10, 150), self.look);
        widgets::logo(surface, ROOM.row(76, 48), if self.look.reduced_motion { STILL } else { self.frame });
        let continuing = self.menu.selected().is_some_and(|item| item.choice == TitleItem::Continue);
        let motto = self.unfinished.as_deref().filter(|_| continuing).unwrap_or("Four of a colour cures anything");
        surface.label(motto, ROOM.row(138, 12), Style::new(Color::CREAM).centered().outline());
        widgets::panel(surface, self.area.inset(-8, -8));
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
        self.paste = Commands::among(&["V"], context);
        self.demo.art = Some(context.media.art.clone());
    }

    fn claims(&self, key: Key) -> bool {
        self.paste.claims(key)
    }

    fn moving(&self) -> bool {
        true
    }

    fn tick(&mut self, _context: &mut Context) -> Option<Go> {
        self.frame = self.frame.wrapping_add(1);
        self.demo.tick();
        None
    }
}
