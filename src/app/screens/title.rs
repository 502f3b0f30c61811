//! The first screen.

use crate::app::game::demo::Demo;
use crate::app::input::InputEvent;
use crate::app::ui::menu::{Item, Menu};
use crate::app::ui::{Context, Response, Route, Screen, ScreenState, Update, legend, wording};
use crate::mods::{TitleEntry, catalogue};
use crate::render::widgets::{self, ROW_HEIGHT};
use crate::render::{Argb, Rect, SCREEN, Surface, TextStyle};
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

/// Returns every item with its label and a line about it. The second column begins at Modes.
fn choices() -> Vec<(&'static str, TitleItem, &'static str)> {
    let mut choices =
        vec![("Continue", TitleItem::Continue, ""), ("Play", TitleItem::Play, "Four of a colour cures anything")];
    for TitleEntry { mode, label, about } in &catalogue().title {
        choices.push((label, TitleItem::Mode(mode), about));
    }
    let multiplayer = TitleItem::Mode(&catalogue().multiplayer_mode);
    let place = choices.iter().position(|choice| choice.1 == multiplayer).map_or(choices.len(), |place| place + 1);
    choices.insert(place, ("Online", TitleItem::Online, "Send friends a short code, and play from anywhere"));
    choices.extend(SECOND_COLUMN);
    choices
}

const SECOND_COLUMN: [(&str, TitleItem, &str); 8] = [
    ("Modes", TitleItem::Modes, "Every way to play, and yours too"),
    ("High scores", TitleItem::Scores, "Your best games, each with its replay"),
    ("Statistics", TitleItem::Statistics, "All your games, added up"),
    ("Replays", TitleItem::Replays, "Watch your last fifty games"),
    ("Puzzle editor", TitleItem::Editor, "Make a puzzle, and share it as a code"),
    ("Settings", TitleItem::Settings, "Sound, look, names and keys"),
    ("Help", TitleItem::Help, "The rules in pictures, and the keys"),
    ("Quit", TitleItem::Quit, "Close the shop"),
];
const GOAL: &str = "Line up four of a colour to clear every virus. New? Try Lessons.";
/// The part of the screen that the demo game leaves free.
const MENU_SIDE: Rect = Rect::new(0, 0, 440, SCREEN.height);
const MENU_BOTTOM: i32 = 306;

/// A frame on which no letter of the logo hops.
const STILL_LOGO_FRAME: u32 = 100;

pub struct Title {
    menu: Menu<TitleItem>,
    area: Rect,
    /// Describes the game that Continue would restore.
    unfinished: Option<String>,
    /// Nobody has played here yet.
    is_new: bool,
    frame: u32,
    demo: Demo,
}

fn unfinished_game(context: &Context) -> Option<String> {
    context.saves.latest().map(|game| wording::progress(&game))
}

impl Title {
    pub fn new(context: &Context) -> Title {
        let area = Rect::default();
        let mut title = Title {
            menu: Menu::new(area, Vec::new()),
            area,
            unfinished: None,
            is_new: false,
            frame: 0,
            demo: Demo::default(),
        };
        title.uncover(context);
        title
    }

    /// Selects Continue if a game has been left since the title was last shown.
    fn uncover(&mut self, context: &Context) {
        let offered = self.unfinished.clone();
        self.rebuild_menu(context);
        if self.unfinished != offered {
            self.menu.select_where(|&choice| choice == TitleItem::Continue);
        }
    }

    fn rebuild_menu(&mut self, context: &Context) {
        self.unfinished = unfinished_game(context);
        let all = choices();
        // A page cannot quit.
        let end = all.len() - usize::from(cfg!(feature = "web"));
        let choices = &all[usize::from(self.unfinished.is_none())..end];
        let selected = self.menu.selected().map_or(TitleItem::Play, |item| item.choice);
        let has_replays = context.library.home().is_some_and(|home| !ReplayFolder::recent(home).files().is_empty());
        self.is_new = self.unfinished.is_none() && !has_replays;
        let split = choices.iter().position(|choice| choice.1 == TitleItem::Modes).unwrap_or_default();
        let height = split.max(choices.len() - split) as i32 * ROW_HEIGHT;
        self.area = MENU_SIDE.centered(300, MENU_SIDE.height).row(MENU_BOTTOM - height, height);
        let tutorial = TitleItem::Mode(&catalogue().tutorial_mode);
        let note = |choice| (choice == tutorial && self.is_new).then(|| "★ Start here".into());
        let items = choices.iter().map(|&(label, choice, _)| Item { note: note(choice), ..Item::new(label, choice) });
        self.menu = Menu::new(self.area, items.collect()).split_at(split);
        self.menu.select_where(|&choice| choice == selected);
    }
}

impl Screen for Title {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        let route = match self.menu.handle(event)? {
            TitleItem::Continue => {
                // Another copy of the game may have taken it since.
                self.rebuild_menu(context);
                Route::Continue
            }
            TitleItem::Play => Route::QuickPlay(catalogue().default_mode.clone()),
            &TitleItem::Mode(name) => Route::Mode(name.into()),
            TitleItem::Online => Route::Online,
            TitleItem::Modes => Route::Modes(None),
            TitleItem::Scores => Route::Scores { table: None, rank: None },
            TitleItem::Statistics => Route::Statistics,
            TitleItem::Replays => Route::Replays,
            TitleItem::Editor => Route::Editor,
            TitleItem::Settings => Route::Settings,
            TitleItem::Help => Route::Help,
            TitleItem::Quit => return Some(Response::Quit),
        };
        Some(Response::Open(route))
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame => {
                self.frame = self.frame.wrapping_add(1);
                self.demo.tick();
            }
            // Another copy of the game may leave a game, or take this one.
            Update::Poll if self.unfinished != unfinished_game(context) => {
                self.rebuild_menu(context);
                return Some(Response::Redraw);
            }
            Update::Uncovered => self.uncover(context),
            Update::Pasted(text) => return Some(Response::Open(Route::PuzzleCode(text.into()))),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        self.demo.draw(surface, SCREEN.column(MENU_SIDE.width - 10, 150), context);
        widgets::logo(
            surface,
            MENU_SIDE.row(76, 48),
            if context.settings.reduced_motion { STILL_LOGO_FRAME } else { self.frame },
        );
        let description = match self.menu.selected().map(|item| item.choice) {
            Some(TitleItem::Continue) => self.unfinished.as_deref().unwrap_or_default(),
            Some(TitleItem::Play) if self.is_new => GOAL,
            selected => choices().iter().find(|choice| Some(choice.1) == selected).map_or("", |choice| choice.2),
        };
        surface.label(description, MENU_SIDE.row(138, 12), TextStyle::new(Argb::CREAM).centered().outline());
        widgets::panel(surface, self.area.inset(-8, -8));
        self.menu.draw(surface);
    }

    fn state(&self) -> ScreenState<'_> {
        ScreenState { back_button: None, moving: true, takes_paste: true, ..ScreenState::menu(legend::menu(None)) }
    }
}
