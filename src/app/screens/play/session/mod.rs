//! One round as people play it: the wait before it, its frames, its pauses and its results.

mod replaying;

use std::sync::Arc;

use super::dialogs::{self, DialogItem};
use super::ghost::Ghost;
use super::level_card::LevelCard;
use super::results::{ANIMATED_FRAMES, ResultsMenu};
use super::storage::GameStorage;
use crate::app::game::autosave::Autosave;
use crate::app::game::hints::Hints;
use crate::app::game::on_screen::{GameOnScreen, RESULTS_DELAY, seats_of_people};
use crate::app::game::speed::SpeedLimiter;
use crate::app::game::standings::{self, Placing, Standings};
use crate::app::input::{InputEvent, Key};
use crate::app::ui::Context;
use crate::app::ui::dialog::Dialog;
use crate::app::warn;
use crate::debug::Journal;
use crate::engine::{Buttons, FRAMES_PER_SECOND, Game};
use crate::mods::Failure;
use crate::render::{
    Art, Look, Page, PageExtra, PageKind, PageLayout, PictureFormat, Scene, Surface, copy_games, widgets,
};
use crate::replay::Replay;
use crate::round::Round;
use crate::script::{HINT_ACTION, Player};

const SAVE_INTERVAL: u32 = 10 * FRAMES_PER_SECOND;
/// Frames for each of the three numbers that are counted down after a pause.
const FRAMES_PER_COUNT: u32 = 20;
pub const COUNTDOWN: u32 = 3 * FRAMES_PER_COUNT;
const NO_RECORD_NOTICE: &str = "With help, this game sets no record, even if you restart it.";
const HINT_WARNING: &str = "A game with a hint sets no record. Press Hint again to take one.";
/// How long the next level is announced after a level's card.
pub const ANNOUNCEMENT_FRAMES: u32 = 50;
const PAUSE_WIDTH: i32 = 148;
const RACERS: [&str; 2] = ["You", "Ghost"];

pub enum PlayPhase {
    /// The word "READY" is shown before the first step.
    Ready {
        frames_left: u32,
    },
    /// Play is about to go on after a pause.
    Countdown {
        frames_left: u32,
    },
    Running,
    Paused(Dialog<DialogItem>),
    /// [`PlaySession::level_card`] waits for the player.
    LevelCleared,
    /// The next level is shown with its number, before it runs.
    NextLevel {
        frames_left: u32,
    },
    /// The round is over, and its results are yet to appear.
    Ending {
        frames_left: u32,
    },
    Results(Box<ResultsMenu>),
    Failed(Failure),
}

impl PlayPhase {
    /// Returns true if the round is in progress and no menu covers it.
    pub fn is_in_play(&self) -> bool {
        matches!(
            self,
            PlayPhase::Ready { .. } | PlayPhase::Countdown { .. } | PlayPhase::NextLevel { .. } | PlayPhase::Running
        )
    }

    /// Returns true if no menu or error covers the game.
    pub fn is_uncovered(&self) -> bool {
        self.is_in_play() || matches!(self, PlayPhase::Ending { .. })
    }
}

pub struct PlaySession {
    pub phase: PlayPhase,
    pub game: GameOnScreen,
    pub journal: Journal,
    round: Round,
    ghost: Option<Ghost>,
    hints: Option<Hints>,
    has_warned_of_hint: bool,
    /// The card of a cleared level. It lasts through a pause.
    level_card: Option<LevelCard>,
    /// The layout of the phase's page, if it has one.
    pub page: PageLayout,
    speed: SpeedLimiter,
    /// The debugger has frozen the game at least once.
    was_frozen: bool,
    /// The game's mode and seed are known to have had help.
    has_noted_help: bool,
    storage: GameStorage,
    /// The game's place among the high scores, once it has been stored.
    pub placing: Option<Placing>,
    standings: Standings,
    /// The rows that the standings add to the results card.
    standing_rows: Vec<(String, String)>,
}

fn put_on_screen(round: &Round, context: &Context) -> (GameOnScreen, Option<Hints>) {
    let mut game =
        GameOnScreen::new(round.mode(), copy_games(&round.games()), &seats_of_people(round.players()), context);
    let hints = Hints::offered(round);
    if hints.is_some() {
        game.add_extra_key(Hints::LETTER, "Hint");
    }
    (game, hints)
}

impl PlaySession {
    pub fn new(round: Round, mut autosave: Autosave, context: &Context) -> PlaySession {
        autosave.assisted |= context.has_had_help(&round);
        if autosave.assisted && standings::table_of(&round, context).is_some() {
            context.notices.flash("You have had help with this game, so it sets no record.", NO_RECORD_NOTICE);
        }
        let (mut game, hints) = put_on_screen(&round, context);
        game.forget_presses(&context.devices.held);
        let phase = match game.games().iter().map(|game| game.rules.ready_delay as u32).max() {
            _ if round.over() => PlayPhase::Ending { frames_left: RESULTS_DELAY },
            Some(frames_left @ 1..) => PlayPhase::Ready { frames_left },
            _ => PlayPhase::Running,
        };
        let mut session = PlaySession {
            phase,
            game,
            journal: Journal::default(),
            ghost: None,
            hints,
            has_warned_of_hint: false,
            level_card: None,
            page: PageLayout::default(),
            speed: SpeedLimiter::default(),
            was_frozen: false,
            has_noted_help: autosave.assisted,
            storage: GameStorage::new(autosave),
            placing: None,
            standings: Standings::before(&round, context),
            standing_rows: Vec::new(),
            round,
        };
        session.follow_settings(context);
        session
    }

    pub fn follow_settings(&mut self, context: &Context) {
        self.game.follow_settings(context);
        self.game.view.names = self.round.captions(&context.settings.names);
        self.storage.autosave.names = context.settings.names.to_vec();
    }

    /// Adds a replay to race against. Call this before the first frame of a one-seat game.
    pub fn race(&mut self, replay: &Replay) -> Result<(), Failure> {
        self.standings.raced = Some(replay.summary.clone());
        self.ghost = Some(Ghost::new(replay)?);
        self.refresh_games();
        Ok(())
    }

    fn refresh_games(&mut self) {
        let mut games = copy_games(&self.round.games());
        games.extend(self.ghost.as_mut().map(|ghost| ghost.seek(self.round.frame())));
        self.game.replace(games);
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The name of the game's file, unless the game has stopped.
    #[cfg(test)]
    pub fn file_name(&mut self) -> Option<String> {
        self.storage.following()?.name()
    }

    /// Ends the round: every seat gives up, except for the last of several.
    #[cfg(test)]
    pub fn forfeit(&mut self) {
        let mut inputs = self.game.next_inputs();
        for input in &mut inputs[..(self.round.seats() - 1).max(1)] {
            input.buttons = crate::engine::Buttons::FORFEIT;
        }
        self.round.step(&inputs).unwrap();
        self.refresh_games();
    }

    /// Takes an event while the game is in play.
    pub fn handle(&mut self, event: InputEvent, context: &Context) {
        if matches!(event, InputEvent::Press(key) if self.is_hint_key(key)) && self.must_warn_of_hint(context) {
            self.has_warned_of_hint = true;
            return context.notices.flash(HINT_WARNING, "");
        }
        match (event, &mut self.hints) {
            (InputEvent::Press(key), Some(hints)) if self.game.is_extra_key(key) => hints.ask(&self.round),
            _ => self.game.handle(event),
        }
    }

    /// The hint is the expert's, or an action of the mode.
    fn is_hint_key(&self, key: Key) -> bool {
        let action = self.round.mode().actions.iter().position(|action| action.name == HINT_ACTION);
        self.game.is_extra_key(key) || action.is_some_and(|index| self.game.presses(key, Buttons::action(index)))
    }

    /// Returns true if the game can still set a record, and the player has not been told that a hint ends that.
    fn must_warn_of_hint(&self, context: &Context) -> bool {
        !self.has_warned_of_hint
            && !self.storage.has_stopped()
            && !self.storage.autosave.assisted
            && standings::table_of(&self.round, context).is_some()
    }

    /// Marks the game as assisted once a hint or the debugger has been used. The game and its seed then set no record.
    pub fn note_help(&mut self, context: &mut Context) {
        let helped = self.was_frozen || self.hints.as_ref().is_some_and(Hints::used) || self.round.game(0).assisted;
        if helped && !self.has_noted_help && !self.storage.has_stopped() {
            self.has_noted_help = true;
            self.storage.autosave.assisted = true;
            if standings::table_of(&self.round, context).is_some() {
                context.notices.flash(NO_RECORD_NOTICE, HINT_WARNING);
                context.note_help(&self.round);
            }
        }
    }

    /// Lays out the game and the phase's menu. Call this when the format has changed, and when a menu opens.
    pub fn follow_format(&mut self, format: PictureFormat) {
        self.game.set_format(format);
        let games = self.game.games();
        match (&mut self.phase, &mut self.level_card) {
            (PlayPhase::Paused(dialog), _) if games.len() == 1 => dialog.center(PAUSE_WIDTH, format),
            (PlayPhase::Paused(dialog), _) => {
                let extra = if self.game.help().people.len() > 1 { PageExtra::Keys } else { PageExtra::None };
                self.page = dialog.place_on_page(games, format, extra);
            }
            (PlayPhase::LevelCleared, Some(card)) => {
                card.follow_format(format);
                self.page = card.prompt.place_on_page(games, format, PageExtra::None);
            }
            (PlayPhase::Results(results), _) => {
                let extra = results.extra();
                self.page = results.dialog.place_on_page(games, format, extra);
            }
            _ => {}
        }
    }

    pub fn enter(&mut self, phase: PlayPhase, context: &Context) {
        self.phase = phase;
        self.follow_format(context.format);
    }

    pub fn pause(&mut self, context: &Context) {
        if let Some(autosave) = self.storage.following() {
            autosave.save(&self.round);
        }
        self.enter(PlayPhase::Paused(dialogs::pause(&self.round, context)), context);
    }

    /// Returns true if the window waits for the player after each level.
    fn waits_after_level(&self) -> bool {
        matches!(self.round.players(), [Player::Human])
    }

    /// For a continued game. If it was left on a level's card, it shows that card when it resumes.
    pub fn restore_level_card(&mut self, previous_games: Vec<Game>, format: PictureFormat) {
        let games = copy_games(&self.round.games());
        if previous_games.first().is_some_and(|before| self.is_card_due(before, &games[0])) {
            self.level_card = Some(LevelCard::new(games, format));
            self.game.replace(previous_games);
        }
    }

    fn is_card_due(&self, before: &Game, after: &Game) -> bool {
        self.waits_after_level() && !self.round.over() && LevelCard::is_due(before, after)
    }

    /// Takes an event while a level's card is shown.
    pub fn handle_on_level_card(&mut self, event: InputEvent) {
        let steers = matches!(event, InputEvent::Press(key) if self.game.uses(key));
        if self.level_card.as_mut().is_some_and(|card| card.handle(event, steers)) {
            self.show_next_level();
        }
    }

    fn show_next_level(&mut self) {
        let Some(card) = self.level_card.take() else { return };
        self.game.cut_to(self.round.frame());
        self.game.observe(card.next_games);
        self.game.forget_presses(&[]);
        self.phase = PlayPhase::NextLevel { frames_left: ANNOUNCEMENT_FRAMES };
    }

    /// Returns true if the picture changes from frame to frame.
    pub fn is_animated(&self) -> bool {
        match (&self.phase, &self.level_card) {
            (PlayPhase::Results(results), _) => results.is_moving(),
            (PlayPhase::LevelCleared, Some(card)) => card.age < ANIMATED_FRAMES,
            (phase, _) => phase.is_uncovered(),
        }
    }

    pub fn resume(&mut self, context: &Context) {
        self.game.forget_presses(&context.devices.held);
        if let Some(autosave) = self.storage.following() {
            autosave.refresh(&mut self.round);
        }
        let phase = if self.round.over() {
            PlayPhase::Ending { frames_left: RESULTS_DELAY }
        } else if self.level_card.is_some() {
            PlayPhase::LevelCleared
        } else {
            PlayPhase::Countdown { frames_left: COUNTDOWN }
        };
        self.enter(phase, context);
    }

    /// Call this when the debugger freezes the game. It skips any wait, so that a single step plays a frame.
    pub fn freeze(&mut self) {
        self.was_frozen = true;
        if matches!(self.phase, PlayPhase::LevelCleared) {
            self.show_next_level();
        }
        match self.phase {
            PlayPhase::Results(_) => self.phase = PlayPhase::Ending { frames_left: 1 },
            _ if self.phase.is_in_play() => self.phase = PlayPhase::Running,
            _ => {}
        }
    }

    /// Call this on each of the window's frames. Returns false if a slowed game must skip the frame.
    pub fn is_tick_due(&mut self, context: &Context) -> bool {
        !matches!(self.phase, PlayPhase::Running) || self.speed.is_step_due(context.settings.game_speed)
    }

    /// `again` is the choice that the results will offer first.
    pub fn tick(&mut self, again: DialogItem, context: &mut Context) {
        match &mut self.phase {
            PlayPhase::Running => return self.step(context),
            PlayPhase::Paused(_) | PlayPhase::Failed(_) => return,
            PlayPhase::Ready { frames_left }
            | PlayPhase::Countdown { frames_left }
            | PlayPhase::NextLevel { frames_left } => {
                self.game.stand_by();
                *frames_left -= 1;
                if *frames_left == 0 {
                    self.phase = PlayPhase::Running;
                }
            }
            PlayPhase::Ending { frames_left } => {
                *frames_left -= 1;
                if *frames_left == 0 {
                    self.enter(PlayPhase::Results(Box::new(ResultsMenu::new(&self.round, again, context))), context);
                }
            }
            PlayPhase::LevelCleared => {
                if let Some(card) = &mut self.level_card {
                    card.age += 1;
                }
            }
            PlayPhase::Results(results) => results.tick(),
        }
        self.game.view.idle();
    }

    fn step(&mut self, context: &mut Context) {
        self.storage.go_on_with(&self.round);
        self.storage.autosave.note_speed(context.settings.game_speed);
        let inputs = self.game.next_inputs();
        let (stepped, printed) = self.journal.record(&mut self.round, |round| round.step(&inputs));
        for line in printed {
            warn(line);
        }
        if let Some(debugger) = &context.debugger {
            debugger.frame_played(&self.round);
        }
        if stepped.is_ok() {
            let mut games = copy_games(&self.round.games());
            games.extend(self.ghost.as_mut().map(|ghost| ghost.step_to(self.round.frame())));
            if self.is_card_due(&self.game.games()[0], &games[0]) {
                self.level_card = Some(LevelCard::new(games, context.format));
                self.enter(PlayPhase::LevelCleared, context);
            } else {
                self.game.observe(games);
            }
        } else {
            self.refresh_games();
        }
        if let Some(hints) = &mut self.hints {
            hints.answer_request(&self.round);
        }
        self.note_help(context);
        if stepped.is_err() || self.round.over() {
            self.end();
            self.standing_rows = self.standings.rows(&self.round, context);
            self.phase = match stepped {
                Ok(()) => PlayPhase::Ending { frames_left: RESULTS_DELAY },
                Err(error) => PlayPhase::Failed(error.into()),
            };
        } else if self.round.frame().is_multiple_of(SAVE_INTERVAL)
            && let Some(autosave) = self.storage.following()
        {
            autosave.save_during_play(&mut self.round);
        }
    }

    /// Ends and stores the game. It cannot be continued afterwards.
    pub fn end(&mut self) {
        if !self.storage.has_stopped() {
            self.placing = self.storage.end(&self.round);
        }
    }

    fn scene(&self, look: Look) -> Scene<'_> {
        Scene {
            knows_keys: self.standings.has_learned_keys(&self.round),
            waits_after_level: self.waits_after_level(),
            ..self.game.scene(look)
        }
    }

    /// Returns the key of the game's help that is shown at a pixel.
    pub fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.game.key_at(&self.scene(Look::default()), x, y)
    }

    /// Draws the game alone, whatever its phase.
    pub fn draw_uncovered(&self, surface: &mut Surface, look: Look, art: &Arc<Art>) {
        let racers = RACERS.map(String::from);
        let mut scene = self.scene(look);
        if self.ghost.is_some() {
            scene.names = &racers;
        }
        self.game.view.draw(&scene, art, surface);
    }

    /// Draws the game, and the menu of its pause or its results.
    pub fn draw(&self, surface: &mut Surface, look: Look, art: &Arc<Art>) {
        let best = self.standings.best();
        let racers = RACERS.map(String::from);
        let level = format!("LEVEL {}", self.game.games()[0].display.level().unwrap_or_default());
        let record = self.placing.as_ref().map(|placing| (placing.headline(), placing.ranked_result.as_str()));
        let mut scene = Scene {
            hint: self.hints.as_ref().and_then(|hints| hints.shown(&self.round)).map(|placement| (0, placement)),
            best: best.as_deref(),
            standings: &self.standing_rows,
            ..self.scene(look)
        };
        match self.phase {
            PlayPhase::Ready { .. } => scene.ready = Some(0),
            PlayPhase::Countdown { frames_left } => scene.ready = Some(frames_left.div_ceil(FRAMES_PER_COUNT)),
            PlayPhase::NextLevel { .. } => scene.announcement = Some(&level),
            PlayPhase::Paused(_) => {
                scene.covered = true;
                scene.page = (self.round.seats() > 1).then(|| Page::new(PageKind::Pause, self.page));
            }
            PlayPhase::LevelCleared => scene.page = Some(Page::new(PageKind::ClearedLevel, self.page)),
            PlayPhase::Results(_) => {
                let record = record.as_ref().map(|(headline, detail)| (headline.as_str(), *detail));
                scene.page = Some(Page { record, ..Page::new(PageKind::Results, self.page) });
            }
            PlayPhase::Running | PlayPhase::Ending { .. } | PlayPhase::Failed(_) => {}
        }
        if scene.covered || scene.page.is_some() {
            // The dialogs are laid out for the round's own seats, without a ghost.
            scene.games = self.game.games();
        } else if self.ghost.is_some() {
            scene.names = &racers;
        }
        self.game.view.draw(&scene, art, surface);
        match &self.phase {
            PlayPhase::Paused(dialog) => {
                match scene.page {
                    Some(page) => dialogs::draw_keys(surface, &self.game, page.layout.extra),
                    None => widgets::dim(surface),
                }
                dialog.draw(surface);
            }
            PlayPhase::LevelCleared => {
                if let Some(card) = &self.level_card
                    && card.is_ready()
                {
                    card.prompt.draw(surface);
                }
            }
            PlayPhase::Results(results) => results.draw(surface, self.page),
            _ => {}
        }
    }
}

impl Drop for PlaySession {
    fn drop(&mut self) {
        self.storage.leave(&self.round);
    }
}
