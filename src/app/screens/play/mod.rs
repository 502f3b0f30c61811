//! The screen of a game: its keys and menus, the debugger, and restarting when a script is saved.

mod debug;
mod dialogs;
mod ghost;
mod level_card;
mod results;
mod session;
mod starter;
#[cfg(test)]
mod tests;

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
use crate::app::warn;
use crate::mods::Failure;
use crate::render::{Surface, widgets};
use crate::replay::Replay;
use crate::script::Setup;
use debug::{DebugState, Debugger};
use dialogs::DialogItem;
use results::ResultsMenu;
use session::{PlayPhase, PlaySession};
use starter::GameStarter;

const NOTICE_FRAMES: u32 = 90;

pub struct Play {
    starter: GameStarter,
    /// The error says why the round could not start.
    session: Result<PlaySession, Failure>,
    assets: AssetLoader,
    debugger: Debugger,
    /// How many more frames to show the notice that a saved script restarted the game.
    reload_notice: u32,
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
        let mut play =
            Play { starter, session, assets: AssetLoader::default(), debugger: Debugger::default(), reload_notice: 0 };
        play.begin(context);
        play
    }

    fn restart(&mut self, context: &Context) {
        if let Ok(session) = &mut self.session {
            session.end();
        }
        self.session = self.starter.start(context);
        self.reload_notice = 0;
        self.begin(context);
    }

    /// Call this for each new session.
    fn begin(&mut self, context: &Context) {
        match &self.session {
            Ok(session) => self.debugger.start(session.round()),
            Err(failure) => warn(failure),
        }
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
            Err(failure) | Ok(PlaySession { phase: PlayPhase::Failed(failure), .. }) => Some(failure),
            Ok(_) => None,
        }
    }

    fn own_keys(&self) -> OwnKeys<'_> {
        match &self.session {
            Ok(session) if session.phase.is_uncovered() => OwnKeys::Steering(&session.game),
            _ => OwnKeys::None,
        }
    }

    /// Returns true if the mouse's Pause button would cover seat 1's name. The key bar has Pause in that case.
    fn has_name_in_corner(&self) -> bool {
        self.session.as_ref().is_ok_and(|session| session.phase.is_in_play() && session.game.games().len() > 2)
    }

    fn is_moving(&self) -> bool {
        let Ok(session) = &self.session else { return false };
        session.is_animated() && !(session.phase.is_uncovered() && self.debugger.is_frozen())
    }

    fn advance(&mut self, context: &mut Context) {
        let Ok(session) = &mut self.session else { return };
        let next_frame = session.round().frame() + 1;
        session.tick(self.starter.again(), context);
        self.debugger.note(session.round(), next_frame);
        self.reload_notice = self.reload_notice.saturating_sub(1);
    }

    /// Returns true if the key was one of the debugger's.
    fn debug(&mut self, key: Key, context: &mut Context) -> bool {
        match (key.0, self.debugger.state) {
            _ if self.own_keys().includes(key) => return false,
            ("F3", DebugState::Closed) => self.debugger.state = DebugState::Open,
            (_, DebugState::Closed) => return false,
            ("F3", _) => self.debugger.state = DebugState::Closed,
            ("F5", _) => self.restart(context),
            ("F6", DebugState::Frozen) => self.debugger.state = DebugState::Open,
            ("F6", _) => self.debugger.state = DebugState::Frozen,
            ("F7", _) => self.step_one_frame(context),
            _ => return false,
        }
        true
    }

    fn step_one_frame(&mut self, context: &mut Context) {
        self.debugger.state = DebugState::Frozen;
        let Ok(session) = &mut self.session else { return };
        if matches!(session.phase, PlayPhase::Paused(_)) {
            session.resume(context);
        }
        session.freeze();
        if session.phase.is_uncovered() {
            self.advance(context);
        }
    }

    /// Passes an event to the game or to the menu over it, and returns what the player has chosen.
    fn dispatch(&mut self, event: InputEvent, context: &Context) -> Option<DialogItem> {
        let is_start = event.pad_press() == Some("Start");
        // During play, the pad's menu buttons turn the capsule. Enter may be bound to a move too.
        let is_game_input =
            event.pad_press().is_some() || matches!(event, InputEvent::Press(key) if self.own_keys().includes(key));
        let intent_in_play = if is_game_input { None } else { event.intent() };
        let is_back = event.intent() == Some(Intent::Back);
        let Ok(session) = &mut self.session else { return choice_after_failure(event) };
        match &mut session.phase {
            PlayPhase::Ready { .. }
            | PlayPhase::Countdown { .. }
            | PlayPhase::Running
            | PlayPhase::NextLevel { .. } => {
                // Keys that are pressed while a level is announced must not move its first capsule.
                if !matches!(session.phase, PlayPhase::NextLevel { .. }) {
                    session.handle(event, context);
                }
                let is_interrupted = event == InputEvent::Interrupt && !self.debugger.is_frozen();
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
            (DialogItem::Settings, _) => return Some(Response::Open(Route::Settings)),
            (DialogItem::Restart, Ok(session))
                if matches!(session.phase, PlayPhase::Paused(_)) && is_worth_saving(session.round()) =>
            {
                session.enter(PlayPhase::Paused(dialogs::confirm_restart()), context);
            }
            (DialogItem::Restart | DialogItem::RestartAnyway, _) => self.restart(context),
            (_, Err(_)) => {}
            (DialogItem::Resume, Ok(session)) => session.resume(context),
            (DialogItem::NewGame, Ok(session)) => {
                self.starter.choose_new_seed(session.round());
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
        // A mode that has a restart action of its own gets the key instead.
        if let InputEvent::Press(key) = event
            && !self.own_keys().includes(key)
            && let Ok(session) = &mut self.session
            && session.phase.is_uncovered()
            && is_restart_key(key, &context.settings.layouts, seats_of_people(session.round().players()).len())
        {
            session.pause(context);
            return self.choose(DialogItem::Restart, context);
        }
        let is_for_debugger = matches!(event, InputEvent::Press(key) if self.debug(key, context));
        let choice = if is_for_debugger { None } else { self.dispatch(event, context) };
        if let Ok(session) = &mut self.session {
            if self.debugger.is_frozen() {
                session.freeze();
            }
            session.note_help(context);
        }
        self.choose(choice?, context)
    }

    fn update(&mut self, update: Update, context: &mut Context) -> Option<Response> {
        match update {
            Update::Frame if self.is_moving() => {
                let is_due = self.session.as_mut().is_ok_and(|session| session.is_tick_due(context));
                if is_due {
                    self.advance(context);
                }
            }
            Update::Poll => {
                let has_restarted = self.starter.scripts_changed();
                if has_restarted {
                    self.restart(context);
                    self.reload_notice = NOTICE_FRAMES;
                }
                return Response::redraw_if(self.assets.poll(context) || has_restarted);
            }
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
        match &self.session {
            Ok(session) => session.draw(surface, context.look(), &self.assets.media().art),
            Err(_) => widgets::backdrop(surface),
        }
        let debugged = if self.debugger.is_shown() { self.session.as_ref().ok() } else { None };
        if let Some(failure) = self.failure() {
            dialogs::draw_error(
                surface,
                &context.without_page_paths(&failure.to_string()),
                debugged.map(|_| debug::PANEL),
            );
        } else if self.reload_notice > 0 && self.phase().is_some_and(PlayPhase::is_uncovered) {
            widgets::toast(surface, "Script saved: the same game has restarted");
        }
        if let Some(session) = debugged {
            self.debugger.draw(surface, session.round());
        }
    }

    fn state(&self) -> ScreenState<'_> {
        let (legend, back_button) = match self.phase() {
            Some(PlayPhase::Paused(_)) => (legend::menu(Some("Resume")), "Resume"),
            Some(PlayPhase::Results(_)) => (legend::menu(Some("Menu")), "Menu"),
            Some(PlayPhase::Ending { .. }) => (Vec::new(), "Menu"),
            Some(PlayPhase::LevelCleared) => (vec![(BACK, "Pause")], "Pause"),
            Some(PlayPhase::Failed(_)) | None => {
                (vec![(CONFIRM, "Try again"), (BACK, "Menu"), (Press("F3", None), "Debugger")], "Menu")
            }
            Some(_) => (Vec::new(), "Pause"),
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
            fits_any_format: fits_any_format && !self.debugger.is_shown(),
            legend,
            back_button: (!self.debugger.is_shown() && !self.has_name_in_corner()).then_some(back_button),
            moving,
            is_menu: !self.phase().is_some_and(PlayPhase::is_uncovered),
            own_keys: self.own_keys(),
            ..ScreenState::game(music, self.assets.media())
        }
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        let session = self.session.as_ref().ok()?;
        match &session.phase {
            PlayPhase::Results(results) => results.costliest.as_ref()?.key_at(session.page.extra, x, y),
            phase if phase.is_in_play() && !self.debugger.is_shown() => session.key_at(x, y),
            _ => None,
        }
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        self.session.as_mut().map(|session| session.game.take_cues()).unwrap_or_default()
    }
}
