//! One round as people play it: the wait before it, its frames, its pauses and its results.

use std::sync::Arc;

use super::dialogs::{self, DialogItem};
use super::ghost::Ghost;
use super::results::ResultsMenu;
use crate::app::game::autosave::Autosave;
use crate::app::game::hints::Hints;
use crate::app::game::on_screen::{GameOnScreen, RESULTS_DELAY, seats_of_people};
use crate::app::game::speed::SpeedLimiter;
use crate::app::game::standings::{self, Placing, Standings};
use crate::app::input::{InputEvent, Key};
use crate::app::ui::Context;
use crate::app::ui::dialog::Dialog;
use crate::app::warn;
use crate::engine::FRAMES_PER_SECOND;
use crate::mods::Failure;
use crate::render::{Art, Look, Scene, Surface, copy_games, widgets};
use crate::replay::Replay;
use crate::round::Round;

const SAVE_INTERVAL: u32 = 10 * FRAMES_PER_SECOND;
/// Frames for each of the three numbers that are counted down after a pause.
const FRAMES_PER_COUNT: u32 = 20;
pub const COUNTDOWN: u32 = 3 * FRAMES_PER_COUNT;
const NO_RECORD_NOTICE: &str = "With help, this game sets no record. Nor does this seed, if you restart.";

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
        matches!(self, PlayPhase::Ready { .. } | PlayPhase::Countdown { .. } | PlayPhase::Running)
    }

    /// Returns true if no menu or error covers the game.
    pub fn is_uncovered(&self) -> bool {
        self.is_in_play() || matches!(self, PlayPhase::Ending { .. })
    }
}

pub struct PlaySession {
    pub phase: PlayPhase,
    pub game: GameOnScreen,
    round: Round,
    ghost: Option<Ghost>,
    hints: Option<Hints>,
    speed: SpeedLimiter,
    /// The debugger has frozen the game at least once.
    was_frozen: bool,
    /// `None` once the game has ended and been stored.
    autosave: Option<Autosave>,
    /// The game's place among the high scores, once it has been stored.
    pub placing: Option<Placing>,
    standings: Standings,
    /// The rows that the standings add to the results card.
    standing_rows: Vec<(String, String)>,
}

impl PlaySession {
    pub fn new(round: Round, mut autosave: Autosave, context: &Context) -> PlaySession {
        autosave.assisted |= context.has_had_help(&round);
        if autosave.assisted && standings::table_of(&round, context).is_some() {
            context.notices.flash("You have had help with this seed, so it sets no record.", NO_RECORD_NOTICE);
        }
        let mut game =
            GameOnScreen::new(round.mode(), copy_games(&round.games()), &seats_of_people(round.players()), context);
        game.forget_presses(&context.devices.held);
        let hints = Hints::offered(&round);
        if hints.is_some() {
            game.add_extra_key(Hints::LETTER, "Hint");
        }
        let phase = match game.games().iter().map(|game| game.rules.ready_delay as u32).max() {
            _ if round.over() => PlayPhase::Ending { frames_left: RESULTS_DELAY },
            Some(frames_left @ 1..) => PlayPhase::Ready { frames_left },
            _ => PlayPhase::Running,
        };
        let mut session = PlaySession {
            phase,
            game,
            ghost: None,
            hints,
            speed: SpeedLimiter::default(),
            was_frozen: false,
            autosave: Some(autosave),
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
        if let Some(autosave) = &mut self.autosave {
            autosave.names = context.settings.names.to_vec();
        }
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
        games.extend(self.ghost.as_ref().map(Ghost::game));
        self.game.replace(games);
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The name of the game's file, unless the game has stopped.
    #[cfg(test)]
    pub fn file_name(&mut self) -> Option<String> {
        self.autosave.as_mut()?.name()
    }

    /// Takes an event while the game is in play.
    pub fn handle(&mut self, event: InputEvent) {
        match (event, &mut self.hints) {
            (InputEvent::Press(key), Some(hints)) if self.game.is_extra_key(key) => hints.ask(&self.round),
            _ => self.game.handle(event),
        }
    }

    /// Marks the game as assisted once a hint or the debugger has been used. The game and its seed then set no record.
    pub fn note_help(&mut self, context: &mut Context) {
        let helped = self.was_frozen || self.hints.as_ref().is_some_and(Hints::used) || self.round.game(0).assisted;
        if let Some(autosave) = &mut self.autosave
            && helped
            && !autosave.assisted
        {
            autosave.assisted = true;
            if standings::table_of(&self.round, context).is_some() {
                context.notices.flash(NO_RECORD_NOTICE, "");
                context.note_help(&self.round);
            }
        }
    }

    pub fn pause(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.save(&self.round);
        }
        self.phase = PlayPhase::Paused(dialogs::pause(&self.round));
    }

    /// `held` is the keys that are down now.
    pub fn resume(&mut self, held: &[Key]) {
        self.game.forget_presses(held);
        if let Some(autosave) = &mut self.autosave {
            autosave.refresh(&mut self.round);
        }
        self.phase = if self.round.over() {
            PlayPhase::Ending { frames_left: RESULTS_DELAY }
        } else {
            PlayPhase::Countdown { frames_left: COUNTDOWN }
        };
    }

    /// Call this when the debugger freezes the game. It skips any countdown, so that a single step plays a frame.
    pub fn freeze(&mut self) {
        self.was_frozen = true;
        if self.phase.is_in_play() {
            self.phase = PlayPhase::Running;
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
            PlayPhase::Ready { frames_left } | PlayPhase::Countdown { frames_left } => {
                self.game.stand_by();
                *frames_left -= 1;
                if *frames_left == 0 {
                    self.phase = PlayPhase::Running;
                }
            }
            PlayPhase::Ending { frames_left } => {
                *frames_left -= 1;
                if *frames_left == 0 {
                    self.phase = PlayPhase::Results(Box::new(ResultsMenu::new(&self.round, again, context)));
                }
            }
            PlayPhase::Results(results) => results.tick(),
        }
        self.game.view.idle();
    }

    fn step(&mut self, context: &mut Context) {
        if let Some(autosave) = &mut self.autosave {
            autosave.note_speed(context.settings.game_speed);
        }
        let stepped = self.round.step(&self.game.next_inputs());
        if stepped.is_ok() {
            let mut games = copy_games(&self.round.games());
            games.extend(self.ghost.as_mut().map(Ghost::step));
            self.game.observe(games);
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
                Err(error) => {
                    let failure = Failure::from(error);
                    warn(&failure);
                    PlayPhase::Failed(failure)
                }
            };
        } else if self.round.frame().is_multiple_of(SAVE_INTERVAL)
            && let Some(autosave) = &mut self.autosave
        {
            autosave.save_during_play(&mut self.round);
        }
    }

    /// Ends and stores the game. It cannot be continued afterwards.
    pub fn end(&mut self) {
        if let Some(autosave) = self.autosave.take() {
            self.placing = autosave.end(&self.round);
        }
    }

    fn scene(&self, look: Look) -> Scene<'_> {
        Scene { knows_keys: self.standings.has_learned_keys(&self.round), ..self.game.scene(look) }
    }

    /// Returns the key of the game's help that is shown at a pixel.
    pub fn key_at(&self, x: i32, y: i32) -> Option<Key> {
        self.game.key_at(&self.scene(Look::default()), x, y)
    }

    /// Draws the game, and the menu of its pause or its results.
    pub fn draw(&self, surface: &mut Surface, look: Look, art: &Arc<Art>) {
        let best = self.standings.best();
        let racers = ["You", "Ghost"].map(String::from);
        let mut scene = Scene {
            hint: self.hints.as_ref().and_then(|hints| hints.shown(&self.round)).map(|placement| (0, placement)),
            best: best.as_deref(),
            standings: &self.standing_rows,
            ..self.scene(look)
        };
        match self.phase {
            PlayPhase::Ready { .. } => scene.ready = Some(0),
            PlayPhase::Countdown { frames_left } => scene.ready = Some(frames_left.div_ceil(FRAMES_PER_COUNT)),
            PlayPhase::Paused(_) => scene.covered = true,
            PlayPhase::Results(_) => scene.results = true,
            PlayPhase::Running | PlayPhase::Ending { .. } | PlayPhase::Failed(_) => {}
        }
        if scene.covered || scene.results {
            // The dialogs are laid out for the round's own seats, without a ghost.
            scene.games = self.game.games();
        } else if self.ghost.is_some() {
            scene.names = &racers;
        }
        self.game.view.draw(&scene, art, surface);
        match &self.phase {
            PlayPhase::Paused(dialog) => {
                widgets::dim(surface);
                dialogs::draw_keys(surface, &self.game);
                dialog.draw(surface);
            }
            PlayPhase::Results(results) => results.draw(surface, self.placing.as_ref(), look),
            _ => {}
        }
    }
}

impl Drop for PlaySession {
    fn drop(&mut self) {
        if let Some(autosave) = self.autosave.take() {
            autosave.leave(&self.round);
        }
    }
}
