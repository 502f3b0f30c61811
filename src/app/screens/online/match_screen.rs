//! One online match on the screen. The match goes on while its menu is open.

use std::time::Duration;

use super::match_menus::{MatchChoice, MatchMenu, seat_notes};
use crate::app::game::costliest::CostliestMoves;
use crate::app::game::on_screen::{GameOnScreen, RESULTS_DELAY};
use crate::app::game::recorder::Recorder;
use crate::app::game::saves::Saves;
use crate::app::game::standings;
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::dialog::Dialog;
use crate::app::ui::media::{AssetLoader, AssetSource};
use crate::app::ui::menu::Item;
use crate::app::ui::{Context, OwnKeys, Route, ScreenState, legend};
use crate::engine::{FRAMES_PER_SECOND, Game, Input};
use crate::net::{Online, OnlineError, OnlineMatch};
use crate::render::{Look, Page, PageExtra, PageKind, PageLayout, PictureFormat, Scene, Surface, widgets};
use crate::script::MAX_SEATS;
use crate::store::Statistics;

const MENU_WIDTH: i32 = 184;

#[derive(PartialEq, Eq)]
enum MatchScreenPhase {
    Playing,
    /// The match is over, and its results are yet to appear.
    Ending {
        frames_left: u32,
    },
    Results,
}

struct OpenMenu {
    contents: MatchMenu,
    dialog: Dialog<MatchChoice>,
}

pub struct MatchScreen {
    /// Has this machine's seats as predicted, and the others as confirmed.
    game: GameOnScreen,
    assets: AssetLoader,
    phase: MatchScreenPhase,
    /// The menu that Escape opens, or that of the results. The first stays open if the match ends beneath it.
    menu: Option<OpenMenu>,
    page: PageLayout,
    /// `None` until the match has ended.
    costliest: Option<CostliestMoves>,
    standings: Vec<(String, String)>,
    /// `None` once the replay has been saved.
    recorder: Option<Recorder>,
    saves: Saves,
}

impl MatchScreen {
    pub fn new(current: &OnlineMatch, recorder: Recorder, context: &Context) -> MatchScreen {
        let mode = current.round().mode();
        let mut game = GameOnScreen::new(mode, current.games().to_vec(), current.people(), context);
        game.forget_presses(&context.devices.held);
        game.rename_pause("Menu");
        let mut assets = AssetLoader::default();
        assets.choose(AssetSource::of(&mode.presentation), context.media(), &current.library());
        MatchScreen {
            game,
            assets,
            phase: MatchScreenPhase::Playing,
            menu: None,
            page: PageLayout::default(),
            costliest: None,
            standings: Vec::new(),
            recorder: Some(recorder),
            saves: context.saves.clone(),
        }
    }

    pub fn inputs(&mut self) -> [Input; MAX_SEATS] {
        self.game.next_inputs()
    }

    pub fn follow_settings(&mut self, context: &Context) {
        self.game.follow_settings(context);
    }

    /// Call this after each tick of the match. `views` has the games after each frame that the tick has played.
    pub fn follow(&mut self, online: &Online, views: Vec<Vec<Game>>, context: &Context) {
        let Some(current) = online.current() else { return };
        self.assets.fetch(Duration::ZERO, &context.notices);
        if views.is_empty() {
            self.game.view.idle();
        }
        for games in views {
            self.game.observe(games);
        }
        self.game.replace(current.games().to_vec());
        self.game.point_to_place.input_lag = current.input_lag();
        if current.countdown() != Some(0) {
            self.game.stand_by();
        }
        if self.phase == MatchScreenPhase::Playing && current.ending().is_some() {
            self.save_replay(current);
            if let Some(&seat) = current.people().first() {
                self.standings = standings::head_to_head_rows(&current.names(), seat, context);
            }
            self.costliest = current.replay().map(|replay| CostliestMoves::new(replay, &context.devices.caps));
            self.phase = MatchScreenPhase::Ending { frames_left: RESULTS_DELAY };
        }
        if let MatchScreenPhase::Ending { frames_left } = &mut self.phase {
            *frames_left -= 1;
            if *frames_left == 0 {
                self.phase = MatchScreenPhase::Results;
                self.menu = None;
            }
        }
    }

    /// Does one frame's share of the coach's review.
    pub fn run_coach(&mut self) {
        if let Some(costliest) = &mut self.costliest {
            costliest.work();
        }
    }

    /// Opens the results' menu when it is due, and keeps an open menu in step with the lobby.
    pub fn refresh_menu(&mut self, online: &Online, lobby_error: Option<&OnlineError>, news: Option<&str>) {
        let Some(current) = online.current() else { return };
        if self.phase == MatchScreenPhase::Results {
            self.show_menu(MatchMenu::results(current, online, lobby_error, news));
        } else if self.menu.is_some() {
            self.show_menu(MatchMenu::during_play(current, online.is_host()));
        }
    }

    fn show_menu(&mut self, contents: MatchMenu) {
        if self.menu.as_ref().is_some_and(|open| open.contents == contents) {
            return;
        }
        let selected = self.menu.as_ref().and_then(|open| open.dialog.menu.selected()).map(|item| item.choice);
        let items = Item::list(contents.choices.iter().copied());
        let mut dialog = Dialog::titled(contents.title, items).with_text(&contents.text).with_footer(&contents.footer);
        dialog.menu.select_where(|&choice| Some(choice) == selected);
        self.menu = Some(OpenMenu { contents, dialog });
    }

    pub fn place(&mut self, format: PictureFormat) {
        self.game.set_format(format);
        let Some(OpenMenu { dialog, .. }) = &mut self.menu else { return };
        if self.phase == MatchScreenPhase::Results {
            self.page = dialog.place_on_page(self.game.games(), format, PageExtra::CostliestMoves);
        } else {
            dialog.center(MENU_WIDTH, format);
        }
    }

    fn costliest_on_show(&self) -> Option<&CostliestMoves> {
        if self.phase == MatchScreenPhase::Results { self.costliest.as_ref() } else { None }
    }

    /// Returns the viewer at one of the costliest moves, if the event has chosen one.
    pub fn route_to_coach(&self, event: InputEvent) -> Option<Route> {
        let InputEvent::Press(key) = event else { return None };
        self.costliest_on_show()?.follow(key)
    }

    pub fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        match self.menu {
            Some(_) => self.costliest_on_show()?.key_at(self.page.extra, x, y),
            None => self.game.key_at(&self.game.scene(Look::default()), x, y),
        }
    }

    /// Saves the replay, however the match has ended, and adds the match to the statistics. Later calls do nothing.
    pub fn save_replay(&mut self, current: &OnlineMatch) {
        let round = current.round();
        if let Some(recorder) = self.recorder.take()
            && round.frame() > 0
            && let Some(replay) = current.replay()
        {
            recorder.write_file(&replay);
            self.saves.add_ended_game(replay, Statistics::of_seats(round, current.people(), &current.names()));
        }
    }

    pub fn handle(&mut self, event: InputEvent, online: &Online, context: &Context) -> Option<MatchChoice> {
        let is_over = self.phase != MatchScreenPhase::Playing;
        let is_back = event.intent() == Some(Intent::Back);
        match &mut self.menu {
            Some(_) if is_over && is_back => return Some(MatchChoice::Lobby),
            Some(open) => {
                let choice = if is_back { MatchChoice::KeepPlaying } else { *open.dialog.menu.handle(event)? };
                // The menu stays open beneath a list, and so keeps the keys from the game.
                if choice == MatchChoice::KeepPlaying {
                    self.close_menu(context);
                }
                return Some(choice);
            }
            None if is_over => {}
            None if event == InputEvent::Press(Key::ESCAPE) || event.pad_press() == Some("Start") => {
                self.game.forget_presses(&[]);
                self.show_menu(MatchMenu::during_play(online.current()?, online.is_host()));
                self.place(context.format);
            }
            None => self.game.handle(event),
        }
        None
    }

    /// Gives the keys back to the game. The results' menu stays open.
    pub fn close_menu(&mut self, context: &Context) {
        if self.phase != MatchScreenPhase::Results {
            self.menu = None;
            self.game.forget_presses(&context.devices.held);
        }
    }

    pub fn state(&self) -> ScreenState<'_> {
        let music = if self.phase == MatchScreenPhase::Playing { self.game.tune() } else { Music::Stopped };
        let is_standard = self.game.scene(Look::default()).format == PictureFormat::STANDARD;
        let back_button = match self.menu {
            Some(_) => Some("Back"),
            // The button would cover a name or a bottle. The key bar opens the menu too.
            None if self.game.games().len() > 2 || !is_standard => None,
            None => Some("Menu"),
        };
        let state = ScreenState {
            back_button,
            fits_any_format: self.game.fits_any_format(self.menu.is_some()),
            ..ScreenState::game(music, self.assets.media())
        };
        match self.menu {
            Some(_) => ScreenState { legend: legend::menu(Some("Back")), is_menu: true, ..state },
            None => ScreenState { own_keys: OwnKeys::Steering(&self.game), ..state },
        }
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.game.take_cues()
    }

    /// `notice` is shown during play. The results have their news in their menu.
    pub fn draw(&self, surface: &mut Surface, online: &Online, notice: Option<&str>, look: Look) {
        let Some(current) = online.current() else { return };
        let ready = match current.countdown() {
            None => Some(0),
            Some(0) => None,
            Some(ticks) => Some(ticks.div_ceil(FRAMES_PER_SECOND)),
        };
        let names = current.names();
        let scene = Scene { names: &names, standings: &self.standings, ready, ..self.game.scene(look) };
        let art = &self.assets.media().art;
        if self.phase == MatchScreenPhase::Results {
            let notes = seat_notes(current, online);
            let page = Page { notes: &notes, ..Page::new(PageKind::Results, self.page) };
            self.game.view.draw(&Scene { page: Some(page), ..scene }, art, surface);
        } else {
            self.game.view.draw(&Scene { notice, ..scene }, art, surface);
            if self.menu.is_some() {
                widgets::dim(surface);
            }
        }
        if let Some(costliest) = self.costliest_on_show() {
            costliest.draw(surface, self.page.extra);
        }
        if let Some(open) = &self.menu {
            open.dialog.draw(surface);
        }
    }
}
