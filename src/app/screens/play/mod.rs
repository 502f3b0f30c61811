//! The screen of a game: play, pause, results, a script's fault, and restarting when a script is saved.

mod costliest;
mod debug;
mod dialogs;
mod session;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use crate::app::game::autosave::Autosave;
use crate::app::game::progress;
use crate::app::game::recorder::worth_keeping;
use crate::app::input::{Event, Intent, Key};
use crate::app::screens::Viewer;
use crate::app::screens::help::HelpScreen;
use crate::app::screens::scores::{self, Scores};
use crate::app::screens::settings::SettingsScreen;
use crate::app::sound::{Cue, Music};
use crate::app::ui::legend::{self, BACK, CONFIRM, Legend, Press};
use crate::app::ui::media::{AssetLoader, AssetSource, Media};
use crate::app::ui::{Context, Go, Screen};
use crate::app::warn;
use crate::engine::Handling;
use crate::mods::{Failure, Watch};
use crate::render::{Surface, widgets};
use crate::replay::Replay;
use crate::round::{Printing, Round};
use crate::script::{Player, Setting, Setup, random_seed};
use crate::store::{SaveFile, Unfinished, today};
use costliest::Costliest;
use debug::Debugger;
use dialogs::{Dialog, DialogItem};
use session::Session;

/// Frames from a round's end to the results' menu, and to when the picture comes to rest.
const RESULTS_DELAY: u32 = 60;
const ENDING_LENGTH: u32 = 600;
const NOTICE_FRAMES: u32 = 90;

enum State {
    Running,
    Paused(Dialog),
    Results(Dialog),
    Failed(Failure),
}

pub struct Play {
    setup: Setup,
    /// `None` if the round could not start.
    session: Option<Session>,
    state: State,
    watch: Watch,
    /// The file that `--record` names.
    record_to: Option<PathBuf>,
    assets: AssetLoader,
    debugger: Debugger,
    /// Frames for which to say that a save restarted the game.
    reload_notice: u32,
    /// The player chose the seed, so another game is by default the same one.
    keeps_seed: bool,
    /// The game that is played beside this one.
    raced: Option<Replay>,
    /// The replay whose scripts are played, if the player's folder has no such mode.
    recorded: Option<Replay>,
    /// While the results are up.
    costliest: Option<Costliest>,
}

impl Play {
    pub fn new(setup: Setup, context: &Context) -> Play {
        Play::on_date(today(), setup, context)
    }

    /// For a game that was offered on a date, which may have passed since.
    pub fn on_date(date: String, setup: Setup, context: &Context) -> Play {
        Play::load(date, setup, None, context).reported()
    }

    /// The same deal again, beside a game that one person played.
    pub fn racing(replay: Replay, context: &Context) -> Play {
        // The same scripts in the player's folder are better than the replay's, which may lack art and modules.
        let installed = replay.setup_from(&context.library);
        let recorded = installed.is_none().then(|| replay.clone());
        let setup = Setup { today: today(), ..installed.unwrap_or_else(|| replay.setup_by_file_names()) };
        let mut play = Play { keeps_seed: true, raced: Some(replay), recorded, ..Play::before(setup, None) };
        play.restart(context);
        play
    }

    /// For a setup from the command line, where a wrong request is refused, not shown.
    pub fn requested(setup: Setup, file: Option<PathBuf>, context: &Context) -> Result<Play, String> {
        match Play::load(today(), setup, file, context) {
            Play { state: State::Failed(Failure::Usage(message)), .. } => Err(message),
            play => Ok(play.reported()),
        }
    }

    /// Paused, with a round that has been played up to where `game` was left. `watch` has seen it load.
    pub fn continued(round: Round, watch: Watch, game: &Unfinished, file: SaveFile, context: &Context) -> Play {
        let mut play = Play { watch, keeps_seed: game.origin.keeps_seed, ..Play::before(game.setup(), None) };
        play.debugger.start(&round);
        play.state = State::Paused(Dialog::pause(&round));
        let autosave = Autosave::continuing(&round, &context.saves, file, game);
        play.session = Some(Session::new(round, autosave, context));
        play.dress(context);
        play
    }

    fn before(mut setup: Setup, record_to: Option<PathBuf>) -> Play {
        setup.record = record_to.is_some() || progress::is_a_persons(&setup);
        let (watch, debugger, state) = (Watch::default(), Debugger::default(), State::Running);
        Play {
            setup,
            session: None,
            state,
            watch,
            record_to,
            assets: AssetLoader::default(),
            debugger,
            reload_notice: 0,
            keeps_seed: false,
            raced: None,
            recorded: None,
            costliest: None,
        }
    }

    fn load(date: String, mut setup: Setup, file: Option<PathBuf>, context: &Context) -> Play {
        if progress::is_a_persons(&setup) {
            setup.today = date;
        }
        let mut play = Play::before(setup, file);
        play.start(context);
        play
    }

    pub fn keeping_seed(mut self) -> Play {
        if let Some(autosave) = self.session.as_mut().and_then(|session| session.autosave.as_mut()) {
            autosave.keeps_seed = true;
        }
        Play { keeps_seed: true, ..self }
    }

    fn again(&self) -> DialogItem {
        if self.keeps_seed { DialogItem::Restart } else { DialogItem::NewGame }
    }

    fn reported(self) -> Play {
        self.report();
        self
    }

    fn report(&self) {
        if let State::Failed(failure) = &self.state {
            warn(failure);
        }
    }

    fn start(&mut self, context: &Context) {
        self.session.iter_mut().for_each(Session::end);
        (self.session, self.costliest, self.reload_notice) = (None, None, 0);
        self.raced.take_if(|raced| (raced.summary.seed, raced.summary.stage) != (self.setup.seed, self.setup.stage));
        self.setup.handling = std::array::from_fn(|seat| match self.setup.players.get(seat) {
            Some(Player::Bot(_)) => Handling::default(),
            _ => context.settings.handling,
        });
        if progress::is_a_persons(&self.setup) {
            // A game that was cut off may have a record for this one to beat.
            context.saves.catch_up();
            let id = self.recorded.as_ref().map(|replay| &*replay.summary.mode);
            self.setup.saved = context.saves.saved_table(&self.setup.mode, id);
        }
        self.state = match self.load_round(context) {
            Ok(round) => {
                self.begin(round, context);
                State::Running
            }
            Err(failure) => State::Failed(failure),
        };
        self.dress(context);
    }

    fn load_round(&mut self, context: &Context) -> Result<Round, Failure> {
        let mut load = |setup: &Setup| match &self.recorded {
            Some(replay) => Round::start(setup, replay.source(Printing::On)),
            None => self.watch.load(&context.library, |library| Round::start(setup, library)),
        };
        let round = load(&Setup { practice: false, ..self.setup.clone() })?;
        if !progress::is_a_persons(&self.setup) {
            return Ok(round);
        }
        if let Some(stage) = round.mode().stage.as_ref().filter(|stage| stage.locked) {
            return Err(Failure::Usage(format!("stage {} is locked", stage.number)));
        }
        if !progress::is_altered_stage(&round) {
            return Ok(round);
        }
        // Only a loaded mode can say what its stage is, and its hooks must know from the start that this is practice.
        context.notices.flash("This is not the stage as it was set, so it is practice and saves no progress.", "");
        load(&Setup { practice: true, ..self.setup.clone() })
    }

    fn begin(&mut self, round: Round, context: &Context) {
        self.debugger.start(&round);
        let mut autosave = Autosave::new(&round, &context.saves, self.record_to.clone(), self.keeps_seed);
        // The mode's setup may have saved something already.
        autosave.save(&round);
        let session = self.session.insert(Session::new(round, autosave, context));
        if let Some(raced) = &self.raced {
            session.race(raced).unwrap_or_else(|why| context.notify(why));
        }
    }

    fn dress(&mut self, context: &Context) {
        if let Some(session) = &self.session {
            self.assets.choose(AssetSource::of(&session.round().mode().presentation), &context.media, &context.library);
            self.assets.fetch(context.time_budget, &context.notices);
        }
    }

    /// What to offer when the round is over.
    fn results(&self, round: &Round, context: &Context) -> Dialog {
        let ranked = scores::table(round, context).is_some();
        let Some(stage) = round.setup().stage else {
            let mut dialog = Dialog::results(round, ranked);
            dialog.menu.select_where(|&choice| choice == self.again());
            return dialog;
        };
        let stages = round.stages().map_err(|failure| context.notify(failure.summary())).unwrap_or_default();
        Dialog::stage_results(round, stage, &stages, self.again(), ranked)
    }

    /// Only the options that are the player's to choose go on to it.
    fn go_to_next_stage(&mut self, context: &Context) {
        let Some(round) = self.session.as_ref().map(Session::round) else { return };
        let chosen = round.mode().options.iter().zip(&round.seat(0).options).filter(|(spec, _)| spec.for_stages);
        let settings = chosen.map(|(spec, value)| Setting { seat: None, key: spec.name.clone(), value: value.clone() });
        self.setup.settings = settings.collect();
        self.setup.stage = round.setup().stage.map(|stage| stage + 1);
        (self.setup.players, self.setup.seed) = (Vec::new(), random_seed());
        self.restart(context);
    }

    fn restart(&mut self, context: &Context) {
        self.start(context);
        self.report();
    }

    fn advance(&mut self, context: &mut Context) {
        let Some(session) = &mut self.session else { return };
        let next_frame = session.round().frame() + 1;
        let outcome = session.tick(context);
        self.debugger.note(session.round(), next_frame);
        self.reload_notice = self.reload_notice.saturating_sub(1);
        if let Err(error) = outcome {
            self.state = State::Failed(error.into());
            self.report();
        } else if session.frames_over() == RESULTS_DELAY {
            let Some(mut dialog) = self.session.as_ref().map(|it| self.results(it.round(), context)) else { return };
            dialog.still = context.settings.reduced_motion;
            self.state = State::Results(dialog);
            let replay = self.session.as_ref().and_then(|session| Replay::of(session.round()));
            self.costliest = replay.map(|replay| Costliest::new(replay, &context.caps));
        }
    }

    /// Says whether the key was one of the debugger's.
    fn debug(&mut self, key: Key, context: &mut Context) -> bool {
        match key.0 {
            _ if self.claims(key) => return false,
            "F3" => (self.debugger.shown, self.debugger.frozen) = (!self.debugger.shown, false),
            "F5" if self.debugger.shown => self.restart(context),
            "F6" if self.debugger.shown => self.debugger.frozen ^= true,
            "F7" if self.debugger.shown => {
                self.debugger.frozen = true;
                if matches!(self.state, State::Paused(_)) {
                    self.choose(DialogItem::Resume, context);
                }
                if let (State::Running, Some(session)) = (&self.state, &mut self.session) {
                    session.freeze();
                    self.advance(context);
                }
            }
            _ => return false,
        }
        true
    }

    /// Passes an event to whatever is uppermost.
    fn route(&mut self, event: Event, context: &Context) -> Option<DialogItem> {
        let over = self.session.as_ref().is_some_and(|session| session.round().over());
        // In play, the buttons that a pad has for menus turn the capsule, and so may Enter.
        let intent = match (&self.state, event.pad_press()) {
            (State::Running | State::Paused(_), Some("Start")) if !over => Some(Intent::Back),
            (State::Running, Some(name)) if name != "Start" => None,
            (State::Running, None) if matches!(event, Event::Press(key) if self.claims(key)) => None,
            _ => event.intent(),
        };
        match (&mut self.state, intent) {
            (State::Paused(_), Some(Intent::Back)) => Some(DialogItem::Resume),
            (State::Paused(dialog) | State::Results(dialog), intent) if intent != Some(Intent::Back) => {
                dialog.menu.handle(event).copied()
            }
            (State::Failed(_), Some(Intent::Confirm)) => Some(DialogItem::Restart),
            (State::Failed(_), _) if matches!(event, Event::Click(..)) => Some(DialogItem::Restart),
            (State::Running, Some(Intent::Confirm)) if over => {
                self.results(self.session.as_ref()?.round(), context).menu.selected().map(|item| item.choice)
            }
            (State::Running, intent) if !over => {
                let session = self.session.as_mut()?;
                session.handle(event);
                if event == Event::Interrupt && self.debugger.frozen {
                    session.forget_presses(&context.held);
                } else if event == Event::Interrupt || intent == Some(Intent::Back) {
                    session.save();
                    self.state = State::Paused(Dialog::pause(session.round()));
                }
                None
            }
            (_, intent) => (intent == Some(Intent::Back)).then_some(DialogItem::Leave),
        }
    }

    fn choose(&mut self, choice: DialogItem, context: &mut Context) -> Option<Go> {
        match choice {
            DialogItem::Resume => {
                self.session.as_mut()?.resume(&context.held);
                self.state = State::Running;
            }
            DialogItem::Restart
                if let (State::Paused(_), Some(session)) = (&self.state, &self.session)
                    && worth_keeping(session.round()) =>
            {
                self.state = State::Paused(Dialog::confirm_restart(session.round()));
            }
            DialogItem::Restart | DialogItem::RestartAnyway => self.restart(context),
            DialogItem::NewGame => {
                // A stage is tried again on the date that it was begun, since on another it may be another stage.
                let is_stage = self.session.as_ref().is_some_and(|session| session.round().setup().stage.is_some());
                if !is_stage && progress::is_a_persons(&self.setup) {
                    self.setup.today = today();
                }
                self.setup.seed = random_seed();
                self.restart(context);
            }
            DialogItem::NextStage => self.go_to_next_stage(context),
            DialogItem::Share => {
                let result = self.session.as_ref()?.round().game(0).display.share.clone()?;
                context.copy(result, "Copied. Paste it anywhere.");
            }
            DialogItem::Watch => return Some(Go::to(Viewer::new(Replay::of(self.session.as_ref()?.round())?, None))),
            DialogItem::Scores => {
                let session = self.session.as_ref()?;
                let scores = Scores::new(scores::table(session.round(), context).as_ref(), context);
                return Some(Go::to(scores.at(session.placing.as_ref().map(|placing| placing.rank))));
            }
            DialogItem::Settings => return Some(Go::to(SettingsScreen::new(context))),
            DialogItem::Help => {
                let mode = self.session.as_ref()?.round().mode();
                return Some(Go::to(HelpScreen::of(mode, self.assets.media.art.clone(), context)));
            }
            DialogItem::Leave => return Some(Go::Back),
            DialogItem::Quit => return Some(Go::Quit),
        }
        None
    }
}

impl Screen for Play {
    fn handle(&mut self, event: Event, context: &mut Context) -> Option<Go> {
        if let (Event::Press(key), Some(costliest)) = (event, &self.costliest)
            && let Some(viewer) = costliest.follow(key)
        {
            return Some(Go::to(viewer));
        }
        let debugged = matches!(event, Event::Press(key) if self.debug(key, context));
        let choice = if debugged { None } else { self.route(event, context) };
        if let Some(session) = &mut self.session {
            if self.debugger.frozen {
                session.freeze();
            }
            session.note_help(context);
        }
        self.choose(choice?, context)
    }

    fn draw(&mut self, surface: &mut Surface) {
        match &mut self.session {
            Some(session) => session.draw(surface, matches!(self.state, State::Paused(_)), &self.assets.media.art),
            None => widgets::backdrop(surface),
        }
        match (&self.state, &self.session) {
            (State::Paused(dialog), Some(session)) => {
                widgets::dim(surface);
                dialogs::draw_keys(surface, session.round(), session.help());
                dialog.draw(surface, self.setup.seed);
            }
            (State::Results(dialog), Some(session)) => {
                dialog.draw(surface, self.setup.seed);
                self.costliest.iter().for_each(|costliest| costliest.draw(surface));
                if let Some(placing) = &session.placing {
                    dialog.celebrate(surface, placing, session.frames_over() - RESULTS_DELAY);
                }
            }
            (State::Failed(failure), session) => {
                let beside = (self.debugger.shown && session.is_some()).then_some(debug::PANEL);
                dialogs::draw_fault(surface, &failure.to_string(), beside);
            }
            _ if self.reload_notice > 0 => widgets::toast(surface, "Script saved: restarted with the same seed"),
            _ => {}
        }
        if let Some(session) = self.session.as_ref().filter(|_| self.debugger.shown) {
            self.debugger.draw(surface, session.round(), self.setup.seed);
        }
    }

    fn legend(&self) -> Legend {
        match self.state {
            // The game shows its own keys.
            State::Running => Vec::new(),
            State::Paused(_) => legend::menu(Some("Resume")),
            State::Results(_) => legend::menu(Some("Menu")),
            State::Failed(_) => vec![(CONFIRM, "Try again"), (BACK, "Menu"), (Press("F3", None), "Recent hooks")],
        }
    }

    fn back_button(&self) -> Option<&'static str> {
        let over = self.session.as_ref().is_some_and(|session| session.round().over());
        match self.state {
            _ if self.debugger.shown => None,
            State::Running if !over => Some("Pause"),
            State::Paused(_) => Some("Resume"),
            _ => Some("Menu"),
        }
    }

    fn adopt(&mut self, context: &Context) {
        self.session.iter_mut().for_each(|session| session.adopt(context));
        self.dress(context);
    }

    fn media(&self) -> Option<&Media> {
        Some(&self.assets.media)
    }

    fn claims(&self, key: Key) -> bool {
        matches!((&self.state, &self.session), (State::Running, Some(session)) if session.uses(key))
    }

    fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        if let Some(costliest) = &self.costliest {
            return costliest.key_at(x, y);
        }
        let playing = matches!(self.state, State::Running) && !self.debugger.shown;
        self.session.as_ref().filter(|session| playing && !session.round().over())?.key_at(x, y)
    }

    fn moving(&self) -> bool {
        match self.state {
            State::Running => !self.debugger.frozen,
            State::Results(_) if self.costliest.as_ref().is_some_and(Costliest::is_working) => true,
            State::Results(_) => self.session.as_ref().is_some_and(|session| session.frames_over() < ENDING_LENGTH),
            State::Paused(_) | State::Failed(_) => false,
        }
    }

    fn music(&self) -> Music {
        self.session.as_ref().map_or(Music::Stopped, |session| session.music(!self.moving()))
    }

    fn cues(&mut self) -> Vec<Cue> {
        self.session.as_mut().map(Session::cues).unwrap_or_default()
    }

    fn is_menu(&self) -> bool {
        !matches!(self.state, State::Running)
    }

    fn tick(&mut self, context: &mut Context) -> Option<Go> {
        if self.moving() {
            self.advance(context);
        }
        self.costliest.iter_mut().for_each(Costliest::work);
        None
    }

    fn poll(&mut self, context: &mut Context) -> bool {
        let saved = self.watch.saved();
        if saved {
            self.restart(context);
            self.reload_notice = NOTICE_FRAMES;
        }
        self.assets.poll(&context.library, &context.notices) || saved
    }

    #[cfg(test)]
    fn game(&mut self) -> Option<(&Round, Option<String>)> {
        let session = self.session.as_mut()?;
        let name = session.autosave.as_mut().and_then(Autosave::name);
        Some((session.round(), name))
    }
}
