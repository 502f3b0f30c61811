//! The first screen: a few large choices, with the default mode's main options beside Play.

mod badges;
mod layout;
mod more;
mod own_game;

use crate::app::game::demo::Demo;
use crate::app::input::{InputEvent, Intent};
use crate::app::ui::legend::{CONFIRM, Press, SIDEWAYS, UP_DOWN};
use crate::app::ui::values::stepped;
use crate::app::ui::{Context, Repeats, Response, Route, Screen, ScreenState, Update, wording};
use crate::mods::{Task, catalogue};
use crate::render::widgets::{self, LargeButton};
use crate::render::{Argb, Rect, Surface, TextStyle};
use crate::script::{OptionSpec, OptionValue, describe_mode, label_of};
use crate::store::ReplayFolder;
use badges::Badges;
use layout::{TitleLayout, option_arrows};
use more::MoreScreen;
use own_game::OwnGame;

/// A first loss is when the lessons help most, so the title offers them for this many games.
const GAMES_AS_NEWCOMER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TitleItem {
    Continue,
    Play,
    /// An index into [`Title::options`].
    Option(usize),
    /// An index into the catalogue's title entries.
    Mode(usize),
    Online,
    Progress,
    Scores,
    Settings,
    More,
}

const GOAL: &str = "Line up four of a colour to clear every virus.";

/// A frame on which no letter of the logo hops.
const STILL_LOGO_FRAME: u32 = 100;

pub struct Title {
    layout: TitleLayout,
    selected: TitleItem,
    /// The player has moved the selection, so a game that turns up later does not move it to Continue.
    has_moved: bool,
    /// The options beside Play.
    options: Vec<OptionSpec>,
    loading_options: Task<Vec<OptionSpec>>,
    badges: Badges,
    /// Describes the game that Continue would restore.
    unfinished: Option<String>,
    /// Nobody has played here yet.
    is_new: bool,
    /// Enough has been played here for Progress to have something to show.
    is_regular: bool,
    frame: u32,
    demo: Demo,
    /// Set if a pack runs as a game of its own. The title is then that game's.
    own_game: Option<OwnGame>,
}

fn unfinished_game(context: &Context) -> Option<String> {
    context.saves.latest().map(|game| wording::progress(&game, &context.library))
}

/// Returns the value that Play will use.
fn chosen_value(spec: &OptionSpec, context: &Context) -> OptionValue {
    let chosen = context.choices().of(&catalogue().default_mode).options.remove(&spec.name);
    chosen.and_then(|text| spec.accept(&OptionValue::Text(text)).ok()).unwrap_or(spec.default.clone())
}

fn is_tutorial(entry: usize) -> bool {
    catalogue().title[entry].mode == catalogue().tutorial_mode
}

impl Title {
    pub fn new(context: &Context) -> Title {
        let library = context.library.clone();
        let mut loading_options = Task::default();
        let own_game = OwnGame::load(context);
        if own_game.is_none() {
            loading_options.queue(move || {
                let mode = describe_mode(&library, &catalogue().default_mode);
                let specs = mode.map(|mode| mode.options).unwrap_or_default();
                let named = |name: &String| specs.iter().find(|spec| spec.name == *name).cloned();
                catalogue().title_options.iter().filter_map(named).collect()
            });
        }
        let mut title = Title {
            layout: TitleLayout::default(),
            selected: TitleItem::Play,
            has_moved: false,
            options: loading_options.poll(context.time_budget()).unwrap_or_default(),
            loading_options,
            badges: Badges::default(),
            unfinished: None,
            is_new: false,
            is_regular: false,
            frame: 0,
            demo: Demo::default(),
            own_game,
        };
        title.refresh(true, context);
        title
    }

    /// Looks for an unfinished game, and selects Continue for a new one if `may_select` is true.
    fn refresh(&mut self, may_select: bool, context: &Context) {
        let unfinished = unfinished_game(context);
        if may_select && unfinished != self.unfinished {
            self.selected = TitleItem::Continue;
        }
        self.unfinished = unfinished;
        let games = context.library.home().map_or(0, |home| ReplayFolder::recent(home).files().len());
        self.is_new = self.unfinished.is_none() && games < GAMES_AS_NEWCOMER;
        self.is_regular = games >= GAMES_AS_NEWCOMER;
        self.place(context);
    }

    /// Returns the choices below Play.
    fn other_items(&self, context: &Context) -> Vec<TitleItem> {
        if self.own_game.is_some() {
            return vec![TitleItem::Scores, TitleItem::Settings, TitleItem::More];
        }
        let entries = 0..catalogue().title.len();
        let mut others = Vec::from_iter(entries.clone().filter(|&entry| !is_tutorial(entry)).map(TitleItem::Mode));
        if !context.in_browser {
            others.push(TitleItem::Online);
        }
        if self.is_new {
            others.extend(entries.filter(|&entry| is_tutorial(entry)).map(TitleItem::Mode));
        } else if self.is_regular {
            others.push(TitleItem::Progress);
        }
        others.push(TitleItem::More);
        others
    }

    fn place(&mut self, context: &Context) {
        let (can_continue, has_demo) = (self.unfinished.is_some(), self.own_game.is_none());
        let others = self.other_items(context);
        self.layout = TitleLayout::new(context.format, can_continue, has_demo, self.options.len(), &others);
        if self.layout.area_of(self.selected).is_none() {
            self.selected = TitleItem::Play;
        }
    }

    fn select(&mut self, item: TitleItem) {
        self.has_moved |= item != self.selected;
        self.selected = item;
    }

    fn step_option(&self, option: usize, by: i32, context: &mut Context) {
        let spec = &self.options[option];
        let mode = &catalogue().default_mode;
        let mut chosen = context.choices().of(mode);
        chosen.options.insert(spec.name.clone(), stepped(&spec.kind, &chosen_value(spec, context), by).to_string());
        context.remember_choices(mode, chosen);
    }

    /// A click on an option never starts a game, since it may have been meant for an arrow.
    fn click(&mut self, x: i32, y: i32, context: &mut Context) -> Option<Response> {
        let (item, area) = self.layout.item_at(x, y)?;
        self.select(item);
        let TitleItem::Option(option) = item else { return self.choose(context) };
        let [less, _] = option_arrows(area, context.format);
        if x >= less.x {
            let is_left_half = x < (less.x + area.right()) / 2;
            self.step_option(option, if is_left_half { -1 } else { 1 }, context);
        }
        None
    }

    fn choose(&mut self, context: &Context) -> Option<Response> {
        let route = match self.selected {
            TitleItem::Continue => {
                // Another copy of the game may have taken it since.
                self.refresh(false, context);
                Route::Continue
            }
            TitleItem::Play if let Some(own_game) = &self.own_game => own_game.play(),
            TitleItem::Play | TitleItem::Option(_) => Route::QuickPlay(catalogue().default_mode.clone()),
            TitleItem::Mode(entry) => Route::Mode(catalogue().title[entry].mode.clone()),
            TitleItem::Online => Route::Online,
            TitleItem::Progress => Route::Progress,
            TitleItem::Scores => Route::Scores { table: None, rank: None },
            TitleItem::Settings => Route::Settings,
            TitleItem::More => Route::screen(MoreScreen::new(context)),
        };
        Some(Response::Open(route))
    }

    fn description(&self) -> &str {
        match self.selected {
            TitleItem::Continue => self.unfinished.as_deref().unwrap_or_default(),
            TitleItem::Play => self.own_game.as_ref().map_or(GOAL, OwnGame::description),
            TitleItem::Option(option) => &self.options[option].description,
            TitleItem::Mode(entry) => &catalogue().title[entry].about,
            TitleItem::Online => "Send friends a short code, and play from anywhere",
            TitleItem::Progress => "See how you improve, and drill your mistakes",
            TitleItem::Scores => "Your best games, each with its replay",
            TitleItem::Settings => "Sound, look, names and controls",
            TitleItem::More if self.own_game.is_some() => "Statistics, replays and help",
            TitleItem::More => "More modes, high scores, replays, settings and help",
        }
    }

    fn draw_item(&self, surface: &mut Surface, item: TitleItem, area: Rect, context: &Context) {
        let (label, badge) = match item {
            TitleItem::Option(option) => return self.draw_option(surface, option, area, context),
            TitleItem::Continue => ("Continue", None),
            TitleItem::Play => ("Play", None),
            TitleItem::Mode(entry) if is_tutorial(entry) => (&*catalogue().title[entry].label, Some("Start here")),
            TitleItem::Mode(entry) => (&*catalogue().title[entry].label, self.badges.of(entry)),
            TitleItem::Online => ("Online", None),
            TitleItem::Progress => ("Progress", None),
            TitleItem::Scores => ("Scores", None),
            TitleItem::Settings => ("Settings", None),
            TitleItem::More => ("More", None),
        };
        let is_main = matches!(item, TitleItem::Continue | TitleItem::Play);
        LargeButton { label, badge, is_main, is_selected: item == self.selected }.draw(surface, area);
    }

    fn draw_option(&self, surface: &mut Surface, option: usize, area: Rect, context: &Context) {
        let spec = &self.options[option];
        let is_selected = self.selected == TitleItem::Option(option);
        let accent = if is_selected { Argb::GOLD } else { Argb::CREAM };
        surface.fill_rounded(area, 5, if is_selected { Argb::GOLD } else { Argb::PANEL_EDGE });
        surface.fill_rounded(area.inset(1, 1), 4, Argb::INK);
        let [less, more] = option_arrows(area, context.format);
        surface.label(&label_of(&spec.name), area.column(6, less.x - area.x), TextStyle::new(accent));
        let value = spec.shown(&chosen_value(spec, context));
        surface.label(&value, less.union(more).inset(12, 0), TextStyle::new(Argb::SKY).centered());
        for (arrow, area) in [("◀", less), ("▶", more)] {
            surface.mark_target(area);
            surface.label(arrow, area, TextStyle::new(accent).centered());
        }
    }
}

impl Screen for Title {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        match (event, event.intent(), self.selected) {
            (_, Some(Intent::Confirm), _) => return self.choose(context),
            (_, Some(Intent::Left), TitleItem::Option(option)) => self.step_option(option, -1, context),
            (_, Some(Intent::Right), TitleItem::Option(option)) => self.step_option(option, 1, context),
            (_, Some(direction), _) => self.select(self.layout.neighbour(self.selected, direction)?),
            (InputEvent::Point(Some((x, y))), ..) => self.select(self.layout.item_at(x, y)?.0),
            (InputEvent::Click(x, y), ..) => return self.click(x, y, context),
            _ => {}
        }
        None
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame => {
                self.frame = self.frame.wrapping_add(1);
                if self.layout.demo.is_some() {
                    self.demo.tick();
                }
            }
            Update::Poll => {
                let mut has_changed = self.own_game.is_none() && self.badges.poll(context);
                if let Some(options) = self.loading_options.poll(context.time_budget()) {
                    self.options = options;
                    self.place(context);
                    has_changed = true;
                }
                // Another copy of the game may leave a game, or take this one. A page that has been reloaded learns
                // of its own game in the same way.
                if self.unfinished != unfinished_game(context) {
                    self.refresh(!self.has_moved, context);
                    has_changed = true;
                }
                return Response::redraw_if(has_changed);
            }
            Update::Uncovered => {
                self.badges.mark_outdated();
                self.refresh(true, context);
            }
            Update::Resized => self.place(context),
            Update::Pasted(text) => return Some(Response::Open(Route::PuzzleCode(text.into()))),
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        if let Some(own_game) = &self.own_game {
            own_game.draw(surface, self.layout.logo);
        } else {
            match self.layout.demo {
                Some(lane) => self.demo.draw(surface, lane, context),
                None => widgets::backdrop(surface),
            }
            let frame = if context.settings.reduced_motion { STILL_LOGO_FRAME } else { self.frame };
            widgets::logo(surface, self.layout.logo, frame);
        }
        widgets::panel(surface, self.layout.panel);
        for &(item, area) in &self.layout.items {
            self.draw_item(surface, item, area, context);
        }
        let style = TextStyle::new(Argb::CREAM).centered();
        let is_users_text = self.selected == TitleItem::Continue || self.own_game.is_some();
        let style = if is_users_text { style.may_shorten() } else { style };
        surface.paragraph(self.description(), self.layout.description, style);
    }

    fn state(&self) -> ScreenState<'_> {
        let (legend, repeats) = match self.selected {
            TitleItem::Option(_) => {
                (vec![(UP_DOWN, "Select"), (SIDEWAYS, "Change"), (CONFIRM, "Play")], Repeats::Directions)
            }
            _ => (vec![(Press("← ↑ ↓ →", Some("← ↑ ↓ →")), "Select"), (CONFIRM, "Choose")], Repeats::Nothing),
        };
        ScreenState {
            back_button: None,
            moving: true,
            takes_paste: self.own_game.is_none(),
            repeats,
            ..ScreenState::menu(legend)
        }
    }
}
