//! One online match on the screen. The match goes on while its menu is open.

use std::time::Duration;

use super::sentence;
use crate::app::game::on_screen::{GameOnScreen, RESULTS_DELAY};
use crate::app::game::recorder::Recorder;
use crate::app::game::saves::Saves;
use crate::app::game::standings;
use crate::app::input::{InputEvent, Intent, Key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::dialog::Dialog;
use crate::app::ui::media::{AssetLoader, AssetSource};
use crate::app::ui::menu::Item;
use crate::app::ui::{Context, OwnKeys, ScreenState, legend};
use crate::engine::{FRAMES_PER_SECOND, Game, Input};
use crate::net::OnlineMatch;
use crate::render::{
    Argb, Look, Page, PageExtra, PageKind, PageLayout, PictureFormat, Rect, Scene, Surface, TextStyle, widgets,
};
use crate::script::MAX_SEATS;
use crate::store::Statistics;

/// What the player has chosen from a match's menu, for the lobby to carry out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchChoice {
    /// Only closes the menu.
    KeepPlaying,
    Rematch,
    Lobby,
    Guests,
    Leave,
}

#[derive(PartialEq, Eq)]
enum MatchScreenPhase {
    Playing,
    /// The match is over, and its results are yet to appear.
    Ending {
        frames_left: u32,
    },
    Results,
}

pub struct MatchScreen {
    /// Has this machine's seats as predicted, and the others as confirmed.
    game: GameOnScreen,
    assets: AssetLoader,
    phase: MatchScreenPhase,
    /// The menu that Escape opens, or that of the results. The first stays open if the match ends beneath it.
    dialog: Option<Dialog<MatchChoice>>,
    page: PageLayout,
    is_host: bool,
    /// False once this machine is out of the lobby, when no rematch is possible.
    has_lobby: bool,
    standings: Vec<(String, String)>,
    /// `None` once the replay has been saved.
    recorder: Option<Recorder>,
    saves: Saves,
}

impl MatchScreen {
    pub fn new(current: &OnlineMatch, recorder: Recorder, is_host: bool, context: &Context) -> MatchScreen {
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
            dialog: None,
            page: PageLayout::default(),
            is_host,
            has_lobby: true,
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
    pub fn follow(&mut self, current: &OnlineMatch, views: Vec<Vec<Game>>, context: &Context) {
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
            self.phase = MatchScreenPhase::Ending { frames_left: RESULTS_DELAY };
        }
        if let MatchScreenPhase::Ending { frames_left } = &mut self.phase {
            *frames_left -= 1;
            if *frames_left == 0 {
                self.show_results(current);
            }
        }
    }

    pub fn lose_lobby(&mut self, current: &OnlineMatch) {
        self.has_lobby = false;
        if self.phase == MatchScreenPhase::Results {
            self.show_results(current);
        }
    }

    fn show_results(&mut self, current: &OnlineMatch) {
        self.phase = MatchScreenPhase::Results;
        if !self.has_lobby {
            return self.open("The lobby has ended", vec![("Leave", MatchChoice::Leave)]);
        }
        let mut choices = vec![("Lobby", MatchChoice::Lobby), ("Leave", MatchChoice::Leave)];
        if !current.people().is_empty() {
            choices.insert(0, ("Rematch", MatchChoice::Rematch));
        }
        self.open(if current.is_forfeited() { "Won by forfeit" } else { "Another match?" }, choices);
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

    fn open(&mut self, title: &str, choices: Vec<(&'static str, MatchChoice)>) {
        let mut dialog = Dialog::titled(title, Item::list(choices));
        self.page = dialog.place_on_page(self.game.games(), PictureFormat::STANDARD, PageExtra::None);
        self.dialog = Some(dialog);
    }

    fn open_menu(&mut self) {
        self.game.forget_presses(&[]);
        let mut choices = vec![("Keep playing", MatchChoice::KeepPlaying), ("Leave the match", MatchChoice::Leave)];
        if self.is_host {
            choices.push(("Guests…", MatchChoice::Guests));
        }
        self.open("The match goes on", choices);
    }

    pub fn handle(&mut self, event: InputEvent, context: &Context) -> Option<MatchChoice> {
        let is_over = self.phase != MatchScreenPhase::Playing;
        let is_back = event.intent() == Some(Intent::Back);
        match &mut self.dialog {
            Some(_) if is_over && is_back => return Some(MatchChoice::Lobby),
            Some(dialog) => {
                let choice = if is_back { MatchChoice::KeepPlaying } else { *dialog.menu.handle(event)? };
                // This menu stays open beneath the list of guests, and so keeps the keys from the game.
                if choice != MatchChoice::Guests {
                    self.dialog = None;
                    self.game.forget_presses(&context.devices.held);
                }
                return Some(choice);
            }
            None if is_over => {}
            None if event == InputEvent::Press(Key::ESCAPE) || event.pad_press() == Some("Start") => self.open_menu(),
            None => self.game.handle(event),
        }
        None
    }

    pub fn state(&self) -> ScreenState<'_> {
        let music = if self.phase == MatchScreenPhase::Playing { self.game.tune() } else { Music::Stopped };
        let state = ScreenState { back_button: Some("Menu"), ..ScreenState::game(music, self.assets.media()) };
        match self.dialog {
            Some(_) => ScreenState { legend: legend::menu(Some("Back")), is_menu: true, ..state },
            None => ScreenState { own_keys: OwnKeys::Steering(&self.game), ..state },
        }
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.game.take_cues()
    }

    /// `waiting` says whom the match waits for.
    pub fn draw(&self, surface: &mut Surface, current: &OnlineMatch, waiting: Option<String>, look: Look) {
        let error = current.error_message();
        let ready = match current.countdown() {
            None => Some(0),
            Some(0) => None,
            Some(ticks) => Some(ticks.div_ceil(FRAMES_PER_SECOND)),
        };
        let names = current.names();
        let results = self.phase == MatchScreenPhase::Results && error.is_none();
        let page = results.then(|| Page::new(PageKind::Results, self.page));
        let scene = Scene { names: &names, standings: &self.standings, ready, page, ..self.game.scene(look) };
        self.game.view.draw(&scene, &self.assets.media().art, surface);
        if let Some(error) = error {
            widgets::dim(surface);
            let inside = widgets::titled_panel(surface, Rect::new(140, 70, 360, 108), "The match has ended");
            let text = format!("{} Your replay is saved.", sentence(&error));
            surface.paragraph(&text, inside.inset(2, 4), TextStyle::new(Argb::CREAM).centered());
        }
        if let Some(words) = waiting {
            widgets::toast(surface, &words);
        }
        if let Some(dialog) = &self.dialog {
            dialog.draw(surface);
        }
    }
}
