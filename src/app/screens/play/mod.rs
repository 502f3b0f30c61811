//! The screen of a game: its keys and menus, and the debugger.
//!
//! `session` is the live round. `time_travel` decides which of its frames is on show, and plays its inputs again after a
//! save. `debugging` connects that to the keys and to `overlay`.

mod debugging;
mod dialogs;
mod error_report;
mod ghost;
mod level_card;
mod overlay;
mod results;
mod scenario_file;
mod session;
mod starter;
mod storage;
#[cfg(test)]
mod tests;
mod time_travel;

use std::path::PathBuf;

use crate::app::game::autosave::{Autosave, is_worth_saving};
use crate::app::game::on_screen::seats_of_people;
use crate::app::game::standings;
use crate::app::input::{InputEvent, Intent, Key, is_restart_key};
use crate::app::sound::{Cue, Music};
use crate::app::ui::legend::{self, BACK, CONFIRM, Press};
use crate::app::ui::media::{AssetLoader, AssetSource};
use crate::app::ui::route::{NewGame, ResumedGame};
use crate::app::ui::{Context, OwnKeys, Response, Route, Screen, ScreenState, Update};
use crate::debug::Tape;
use crate::mods::{Failure, catalogue};
use crate::render::{Surface, widgets};
use crate::replay::Replay;
use crate::round::InputLog;
use crate::script::Setup;
use dialogs::DialogItem;
use error_report::ErrorReport;
use overlay::Overlay;
use results::ResultsMenu;
use session::{PlayPhase, PlaySession};
use starter::GameStarter;
use time_travel::{Motion, TimeTravel};

pub struct Play {
    starter: GameStarter,
    /// The error says why the round could not start.
    session: Result<PlaySession, Failure>,
    assets: AssetLoader,
    travel: TimeTravel,
    overlay: Overlay,
    /// Why the scripts could not be loaded again. The session's round then waits for the next save.
    reload_failure: Option<Failure>,
    error_report: Option<ErrorReport>,
    /// The round has replaced another, and the editor's debugger has yet to be told.
    is_new_to_editor: bool,
}

impl Play {
    pub fn new(game: NewGame, context: &Context) -> Play {
        Play::start(GameStarter::new(game, None), context)
    }

    /// Starts a game with the seed of a one-player replay, and shows that replay beside it.
    pub fn racing(replay: Replay, context: &Context) -> Play {
        Play::start(GameStarter::racing(replay, &context.library), context)
    }

    /// For a setup from the command line. A usage error is returned, and not shown on the screen.
    pub fn requested(setup: Setup, file: Option<PathBuf>, context: &Context) -> Result<Play, String> {
        let mut starter = GameStarter::new(NewGame::today(setup), file);
        match starter.start(context) {
            Err(Failure::Usage(message)) => Err(message),
            session => Ok(Play::showing(starter, session, context)),
        }
    }

    /// The game opens paused.
    pub fn resumed(ResumedGame { game, file, round, previous_games, watch }: ResumedGame, context: &Context) -> Play {
        let autosave = Autosave::continuing(&round, &context.saves, file, &game);
        let mut session = PlaySession::new(round, autosave, context);
        session.restore_level_card(previous_games, context.format);
        session.phase = PlayPhase::Paused(dialogs::pause(session.round(), context));
        Play::showing(GameStarter::following(&game, watch), Ok(session), context)
    }

    fn start(mut starter: GameStarter, context: &Context) -> Play {
        let session = starter.start(context);
        Play::showing(starter, session, context)
    }

    fn showing(starter: GameStarter, session: Result<PlaySession, Failure>, context: &Context) -> Play {
        let mut play = Play {
            starter,
            session,
            assets: AssetLoader::default(),
            travel: TimeTravel::default(),
            overlay: Overlay::default(),
            reload_failure: None,
            error_report: None,
            is_new_to_editor: false,
        };
        play.begin(context);
        play
    }

    fn restart(&mut self, context: &Context) {
        if let Ok(session) = &mut self.session {
            session.end();
        }
        self.session = self.starter.start(context);
        self.travel.reset();
        self.reload_failure = None;
        self.error_report = None;
        self.is_new_to_editor = false;
        self.begin(context);
    }

    /// Call this for each new session.
    fn begin(&mut self, context: &Context) {
        if let Some(debugger) = &context.debugger {
            let log = self.session.as_ref().map_or(InputLog::default(), |session| Tape::of(session.round()).log);
            debugger.begin_game(&self.starter.setup, log);
        }
        self.refresh_debugger(context);
        self.follow_format(context);
        self.load_assets(context);
    }

    fn follow_format(&mut self, context: &Context) {
        if let Ok(session) = &mut self.session {
            session.follow_format(context.format);
        }
    }

    fn load_assets(&mut self, context: &Context) {
        if let Ok(session) = &self.session {
            self.assets.load_over_skin(AssetSource::of(&session.round().mode().presentation), context);
        }
    }

    fn phase(&self) -> Option<&PlayPhase> {
        self.session.as_ref().ok().map(|session| &session.phase)
    }

    /// Why the round could not start, or cannot go on.
    fn failure(&self) -> Option<&Failure> {
        match &self.session {
            _ if self.reload_failure.is_some() => self.reload_failure.as_ref(),
            Err(failure) | Ok(PlaySession { phase: PlayPhase::Failed(failure), .. }) => Some(failure),
            Ok(_) => None,
        }
    }

    fn own_keys(&self) -> OwnKeys<'_> {
        match &self.session {
            _ if self.is_typing() => OwnKeys::All,
            _ if self.reload_failure.is_some() || (self.shows_overlay() && self.overlay.has_keys) => OwnKeys::None,
            Ok(session) if session.phase.is_uncovered() || self.shows_past() => OwnKeys::Steering(&session.game),
            _ => OwnKeys::None,
        }
    }

    /// Returns true if the mouse's Pause button would cover seat 1's name. The key bar has Pause in that case.
    fn has_name_in_corner(&self) -> bool {
        self.session.as_ref().is_ok_and(|session| session.phase.is_in_play() && session.game.games().len() > 2)
    }

    fn is_moving(&self) -> bool {
        let Ok(session) = &self.session else { return false };
        self.reload_failure.is_none() && self.travel.is_live() && session.is_animated()
    }

    /// Plays one of the window's frames.
    fn advance(&mut self, context: &mut Context) {
        let Ok(session) = &mut self.session else { return };
        let is_running = matches!(session.phase, PlayPhase::Running);
        if !is_running || context.debugger.as_ref().is_none_or(debugging::has_caught_up) {
            session.tick(self.starter.again(), context);
        }
    }

    fn after_event(&mut self, context: &mut Context) {
        if let Ok(session) = &mut self.session {
            if self.travel.motion == Motion::Frozen {
                session.freeze();
            }
            session.note_help(context);
        }
        self.refresh_debugger(context);
    }

    /// Passes an event to the game or to the menu over it, and returns what the player has chosen.
    fn dispatch(&mut self, event: InputEvent, context: &Context) -> Option<DialogItem> {
        let is_start = event.pad_press() == Some("Start");
        // During play, the pad's menu buttons turn the capsule. Enter may be bound to a move too.
        let is_game_input =
            event.pad_press().is_some() || matches!(event, InputEvent::Press(key) if self.own_keys().includes(key));
        let intent_in_play = if is_game_input { None } else { event.intent() };
        let is_back = event.intent() == Some(Intent::Back);
        let (Ok(session), None) = (&mut self.session, &self.reload_failure) else { return choice_after_failure(event) };
        match &mut session.phase {
            PlayPhase::Ready { .. }
            | PlayPhase::Countdown { .. }
            | PlayPhase::Running
            | PlayPhase::NextLevel { .. } => {
                // Keys that are pressed while a level is announced must not move its first capsule.
                if !matches!(session.phase, PlayPhase::NextLevel { .. }) {
                    session.handle(event, context);
                }
                let is_interrupted = event == InputEvent::Interrupt && self.travel.motion == Motion::Running;
                if is_interrupted || is_start || intent_in_play == Some(Intent::Back) {
                    session.pause(context);
                }
                None
            }
            PlayPhase::LevelCleared => {
                if event == InputEvent::Interrupt || is_start || intent_in_play == Some(Intent::Back) {
                    session.pause(context);
                } else {
                    session.handle_on_level_card(event);
                }
                None
            }
            PlayPhase::Paused(_) if is_start || is_back => Some(DialogItem::Resume),
            PlayPhase::Paused(dialog) => dialog.menu.handle(event).copied(),
            PlayPhase::Ending { .. } if is_start || intent_in_play == Some(Intent::Confirm) => {
                let results = ResultsMenu::new(session.round(), self.starter.again(), context);
                results.dialog.menu.selected().map(|item| item.choice)
            }
            PlayPhase::Ending { .. } => (intent_in_play == Some(Intent::Back)).then_some(DialogItem::Leave),
            PlayPhase::Results(_) if is_back => Some(DialogItem::Leave),
            PlayPhase::Results(results) => results.dialog.menu.handle(event).copied(),
            PlayPhase::Failed(_) => choice_after_failure(event),
        }
    }

    fn choose(&mut self, choice: DialogItem, context: &Context) -> Option<Response> {
        match (choice, &mut self.session) {
            (DialogItem::Leave, _) => return Some(Response::Back),
            (DialogItem::Quit, _) => return Some(Response::Quit),
            (DialogItem::AfterTutorial, _) => {
                return Some(Response::Replace(Route::Mode(catalogue().mode_after_tutorial.clone()), Vec::new()));
            }
            (DialogItem::Settings, _) => return Some(Response::Open(Route::Settings)),
            (DialogItem::Restart, Ok(session))
                if matches!(session.phase, PlayPhase::Paused(_)) && is_worth_saving(session.round()) =>
            {
                session.enter(PlayPhase::Paused(dialogs::confirm_restart()), context);
            }
            (DialogItem::Restart | DialogItem::RestartAnyway, _) => self.restart(context),
            (_, Err(_)) => {}
            (DialogItem::Resume, Ok(session)) => {
                session.resume(context);
                if self.travel.motion == Motion::Waiting {
                    self.go_on(context);
                }
            }
            (DialogItem::NewGame, Ok(session)) => {
                self.starter.choose_new_game(session.round(), context);
                self.restart(context);
            }
            (DialogItem::NextStage, Ok(session)) => {
                self.starter.choose_next_stage(session.round());
                self.restart(context);
            }
            (DialogItem::Share, Ok(session)) => {
                let text = session.round().game(0).display.share.clone()?;
                return Some(Response::Copy { text, notice: "Copied. Paste it anywhere." });
            }
            (DialogItem::Watch, Ok(session)) => {
                return Some(Response::Open(Route::watch(Replay::of(session.round())?)));
            }
            (DialogItem::Scores, Ok(session)) => {
                let table = standings::table_of(session.round(), context);
                let rank = session.placing.as_ref().map(|placing| placing.rank);
                return Some(Response::Open(Route::Scores { table, rank }));
            }
            (DialogItem::More, Ok(session)) => return Some(Response::Open(dialogs::show_seed(session.round()))),
            (DialogItem::Help, Ok(session)) => {
                let mode = Box::new(session.round().mode().clone());
                return Some(Response::Open(Route::ModeHelp(mode, self.assets.media().art.clone())));
            }
        }
        None
    }

    #[cfg(test)]
    pub fn forfeit(&mut self) {
        self.session.as_mut().unwrap().forfeit();
    }

    /// The frame of each game that is drawn, including a ghost.
    #[cfg(test)]
    pub fn frames_shown(&self) -> Vec<u32> {
        self.session.as_ref().unwrap().game.view.games().iter().map(crate::engine::Game::frame).collect()
    }

    /// The game on this screen, with the name of its file unless it has stopped.
    #[cfg(test)]
    pub fn game(&mut self) -> Option<(&crate::round::Round, Option<String>)> {
        let session = self.session.as_mut().ok()?;
        let name = session.file_name();
        Some((session.round(), name))
    }
}

fn choice_after_failure(event: InputEvent) -> Option<DialogItem> {
    match (event, event.intent()) {
        (InputEvent::Click(..), _) | (_, Some(Intent::Confirm)) => Some(DialogItem::Restart),
        (_, Some(Intent::Back)) => Some(DialogItem::Leave),
        _ => None,
    }
}

impl Screen for Play {
    fn handle(&mut self, event: InputEvent, context: &mut Context) -> Option<Response> {
        if let (InputEvent::Press(key), Some(PlayPhase::Results(results))) = (event, self.phase())
            && let Some(route) = results.costliest.as_ref().and_then(|costliest| costliest.follow(key))
        {
            return Some(Response::Open(route));
        }
        if self.debug(event, context) {
            self.after_event(context);
            return None;
        }
        // A mode that has a restart action of its own gets the key instead.
        if let InputEvent::Press(key) = event
            && !self.own_keys().includes(key)
            && self.reload_failure.is_none()
            && let Ok(session) = &mut self.session
            && session.phase.is_uncovered()
            && is_restart_key(key, &context.settings.layouts, seats_of_people(session.round().players()).len())
        {
            session.pause(context);
            return self.choose(DialogItem::Restart, context);
        }
        let response = self.dispatch(event, context).and_then(|choice| self.choose(choice, context));
        self.after_event(context);
        response
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame => {
                self.follow_editor(context);
                if self.travel.is_busy() {
                    self.catch_up(context, context.time_budget());
                } else if self.is_moving() && self.session.as_mut().is_ok_and(|session| session.is_tick_due(context)) {
                    self.advance(context);
                }
                self.refresh_debugger(context);
            }
            Update::Poll => {
                let has_changed = self.poll_debugger(context);
                return Response::redraw_if(self.assets.poll(context) || has_changed);
            }
            Update::Pasted(text) if self.is_typing() => self.overlay.console.insert(text),
            Update::TextEdited(text) if self.is_typing() => self.overlay.console.replace_text(text),
            Update::Resized => self.follow_format(context),
            Update::SettingsChanged => {
                if let Ok(session) = &mut self.session {
                    session.follow_settings(context);
                }
                self.load_assets(context);
            }
            _ => {}
        }
        None
    }

    fn draw(&self, surface: &mut Surface, context: &Context) {
        let art = &self.assets.media().art;
        match &self.session {
            Ok(session) if self.hides_menus() => session.draw_uncovered(surface, context.look(), art),
            Ok(session) => session.draw(surface, context.look(), art),
            Err(_) => widgets::backdrop(surface),
        }
        self.draw_debugger(surface, context);
    }

    fn state(&self) -> ScreenState<'_> {
        let (legend, back_button) = match self.phase() {
            _ if self.shows_error_screen() => {
                let mut legend = vec![(CONFIRM, "Try again"), (BACK, "Menu")];
                if self.can_travel() {
                    legend.extend([(Press("F8", None), "Step back"), (Press("F3", None), "Debugger")]);
                }
                if self.session.as_ref().is_ok_and(|session| !session.game.uses_touch()) {
                    legend.push((legend::UP_DOWN, "Scroll"));
                }
                (legend, "Menu")
            }
            _ if self.hides_menus() => (Vec::new(), "Pause"),
            Some(PlayPhase::Paused(_)) => (legend::menu(Some("Resume")), "Resume"),
            Some(PlayPhase::Results(_)) => (legend::menu(Some("Menu")), "Menu"),
            Some(PlayPhase::Ending { .. }) => (Vec::new(), "Menu"),
            Some(PlayPhase::LevelCleared) => (vec![(BACK, "Pause")], "Pause"),
            _ => (Vec::new(), "Pause"),
        };
        let moving = self.is_moving();
        let music = match &self.session {
            // The end of a round has a fanfare of its own.
            Ok(session) if session.round().over() => Music::Stopped,
            Ok(session) if moving => session.game.tune(),
            Ok(_) => Music::Paused,
            Err(_) => Music::Stopped,
        };
        let fits_any_format = match &self.session {
            Ok(session) => session.game.fits_any_format(!session.phase.is_uncovered()),
            Err(_) => true,
        };
        ScreenState {
            fits_any_format: fits_any_format && !self.shows_overlay(),
            legend,
            back_button: (!self.shows_overlay() && !self.has_name_in_corner()).then_some(back_button),
            moving: moving || self.travel.is_busy(),
            repeats: self.repeats(),
            takes_paste: self.is_typing(),
            text_field: self.is_typing().then(|| self.overlay.console.field()),
            is_menu: !self.phase().is_some_and(PlayPhase::is_uncovered) && !self.hides_menus(),
            own_keys: self.own_keys(),
            ..ScreenState::game(music, self.assets.media())
        }
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        let session = self.session.as_ref().ok()?;
        match &session.phase {
            _ if self.shows_overlay() => overlay::key_at(x, y),
            _ if self.shows_error_screen() => None,
            _ if self.is_on_status(x, y) => Some(Key("F6")),
            PlayPhase::Results(results) => results.costliest.as_ref()?.key_at(session.page.extra, x, y),
            phase if phase.is_in_play() => session.key_at(x, y),
            _ => None,
        }
    }

    fn takes_drag(&self, x: i32, y: i32) -> bool {
        self.shows_overlay() && overlay::TIMELINE.contains(x, y)
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.session.as_mut().map(|session| session.game.take_cues()).unwrap_or_default()
    }
}
