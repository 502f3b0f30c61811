//! Gives a session a new round for the same game, and shows frames that are not its newest.

use std::time::Duration;

use super::{PlayPhase, PlaySession, put_on_screen};
use crate::app::game::on_screen::RESULTS_DELAY;
use crate::app::ui::Context;
use crate::debug::{Journal, Tape};
use crate::engine::Game;
use crate::round::Round;

impl PlaySession {
    /// `round` is at its start. [`PlaySession::play_tape`] then gives it the game's inputs.
    pub fn replace_round(&mut self, round: Round, journal: Journal, context: &Context) {
        self.storage.set_aside(std::mem::replace(&mut self.round, round));
        self.journal = journal;
        (self.game, self.hints) = put_on_screen(&self.round, context);
        self.level_card = None;
        self.placing = None;
        self.standing_rows.clear();
        self.follow_round();
        self.follow_settings(context);
        self.follow_format(context.format);
    }

    /// As [`Tape::play_to`].
    pub fn play_tape(&mut self, tape: &mut Tape, frame: u32, budget: Duration) -> bool {
        let state = |round: &Round| (round.frame(), round.over(), round.error().is_some());
        let before = state(&self.round);
        let has_arrived = tape.play_to(frame, &mut self.round, &mut self.journal, budget);
        if state(&self.round) != before {
            self.follow_round();
        }
        has_arrived
    }

    fn follow_round(&mut self) {
        self.phase = match self.round.error() {
            Some(error) => PlayPhase::Failed(error.clone().into()),
            None if self.round.over() => PlayPhase::Ending { frames_left: RESULTS_DELAY },
            None => PlayPhase::Running,
        };
    }

    pub fn show_past(&mut self, frame: u32, mut games: Vec<Game>) {
        games.extend(self.ghost.as_mut().map(|ghost| ghost.seek(frame)));
        self.game.cut_to(frame);
        self.game.replace(games);
    }

    pub fn show_newest(&mut self) {
        self.game.cut_to(self.round.frame());
        self.refresh_games();
    }
}
