//! The first screen.

use crate::app::game::demo::Demo;
use crate::app::game::round_view::Look;
use crate::app::input::{Event, Key};
use crate::app::screens::continuing::Continuing;
use crate::app::screens::help::HelpScreen;
use crate::app::screens::modes::Modes;
use crate::app::screens::replays::Replays;
use crate::app::screens::scores::Scores;
use crate::app::screens::settings::SettingsScreen;
use crate::app::screens::statistics::StatisticsScreen;
use crate::app::screens::{editor, setup};
use crate::app::ui::legend::{self, Legend};
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::shortcuts::Commands;
use crate::app::ui::{Clipping, Context, Go, Screen, wording};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Color, Rect, SCREEN, Style, Surface};
use crate::store::ReplayFolder;

#[derive(Clone, Copy, PartialEq, Eq)]
enum TitleItem {
    Continue,
    Play,
    /// A shipped one, by its name.
    Mode(&'static str),
    Online,
    Modes,
    Scores,
    Statistics,
    Replays,
    Editor,
    Settings,
    Help,
    Quit,
}

/// With a line about each. The second column begins at Modes.
const CHOICES: [(&str, TitleItem, &str); 15] = [
    ("Continue", TitleItem::Continue, ""),
    ("Play", TitleItem::Play, "Four of a colour cures anything"),
    ("Campaign", TitleItem::Mode("campaign"), "One night in the apothecary, and ten rivals at the door"),
    ("Versus", TitleItem::Mode("versus"), "Against friends or bots, up to four at once"),
    ("Online", TitleItem::Online, "Send friends a short code, and play from anywhere"),
    ("Daily", TitleItem::Mode("daily"), "Today's challenge, the same for everyone"),
    ("Lessons", LESSONS, "Learn the game in two minutes"),
    ("Modes", TitleItem::Modes, "Every way to play, and yours too"),
    ("High scores", TitleItem::Scores, "Your best games, each with its replay"),
    ("Statistics", TitleItem::Statistics, "All your games, added up"),
    ("Replays", TitleItem::Replays, "Watch your last fifty games"),
    ("Puzzle editor", TitleItem::Editor, "Make a puzzle, and share it as a code"),
    ("Settings", TitleItem::Settings, "Sound, look, names and keys"),
    ("Help", TitleItem::Help, "The rules in pictures, and the keys"),
    ("Quit", TitleItem::Quit, "Close the shop"),
];
const LESSONS: TitleItem = TitleItem::Mode("lessons");
const GOAL: &str = "Line up four of a colour to clear every virus. New? Try Lessons.";
#[cfg(not(feature = "online"))]
const NOT_IN_A_BROWSER: &str = "Online play is not in the browser. The Windows and Linux downloads have it.";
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
    /// Nobody has played here yet.
    is_new: bool,
    frame: u32,
    demo: Demo,
    look: Look,
    paste: Commands,
}

fn unfinished_game(context: &Context) -> Option<String> {
    context.saves.latest().map(|game| wording::progress(&game))
}

impl Title {
    pub fn new(context: &Context) -> Title {
        let (area, demo, look, paste) = Default::default();
        let mut title = Title {
            menu: Menu::new(area, Vec::new()),
            area,
            unfinished: None,
            is_new: false,
            frame: 0,
            demo,
            look,
            paste,
        };
        title.uncover(context);
        title
    }

    /// Selects Continue if a game has been left since the title was last shown.
    fn uncover(&mut self, context: &Context) {
        let offered = self.unfinished.clone();
        self.list_choices(context);
        if self.unfinished != offered {
            self.menu.select_where(|&choice| choice == TitleItem::Continue);
        }
    }

    fn list_choices(&mut self, context: &Context) {
        self.unfinished = unfinished_game(context);
        // A page cannot quit.
        let end = CHOICES.len() - usize::from(cfg!(feature = "web"));
        let choices = &CHOICES[usize::from(self.unfinished.is_none())..end];
        let selected = self.menu.selected().map_or(TitleItem::Play, |item| item.choice);
        let has_replays = context.library.home().is_some_and(|home| !ReplayFolder::recent(home).files().is_empty());
        self.is_new = self.unfinished.is_none() && !has_replays;
        let split = choices.iter().position(|choice| choice.1 == TitleItem::Modes).unwrap_or_default();
        let height = split.max(choices.len() - split) as i32 * ROW_HEIGHT;
        self.area = ROOM.centered(300, ROOM.height).row(MENU_BOTTOM - height, height);
        let note = |choice| (choice == LESSONS && self.is_new).then(|| "★ Start here".into());
        let items = choices.iter().map(|&(label, choice, _)| Item { note: note(choice), ..Item::new(label, choice) });
        self.menu = Menu::new(self.area, items.collect()).split_at(split);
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
            TitleItem::Mode(name) => setup::open(name, context),
            TitleItem::Statistics => Go::to(StatisticsScreen::new(context)),
            #[cfg(feature = "online")]
            TitleItem::Online => Go::to(super::online::JoinScreen::new(context)),
            #[cfg(not(feature = "online"))]
            TitleItem::Online => {
                context.notify(if cfg!(feature = "web") { NOT_IN_A_BROWSER } else { "This build has no online play." });
                return None;
            }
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
        self.uncover(context);
    }

    /// Another copy of the game may leave a game, or take this one.
    fn poll(&mut self, context: &mut Context) -> bool {
        let changed = self.unfinished != unfinished_game(context);
        if changed {
            self.list_choices(context);
        }
        changed
    }

    fn draw(&mut self, surface: &mut Surface) {
        self.demo.draw(surface, SCREEN.column(ROOM.width - 10, 150), self.look);
        widgets::logo(surface, ROOM.row(76, 48), if self.look.reduced_motion { STILL } else { self.frame });
        let motto = match self.menu.selected().map(|item| item.choice) {
            Some(TitleItem::Continue) => self.unfinished.as_deref().unwrap_or_default(),
            Some(TitleItem::Play) if self.is_new => GOAL,
            selected => CHOICES.iter().find(|choice| Some(choice.1) == selected).map_or("", |choice| choice.2),
        };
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
