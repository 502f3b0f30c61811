//! Plays a game's inputs into a new round, whose scripts may have changed.

use std::time::{Duration, Instant};

use super::Journal;
use crate::engine::Buttons;
use crate::round::{InputCursor, InputLog, Round};
use crate::script::Action;

/// A game's inputs, and how many of them a new round has been given.
#[derive(Clone)]
pub struct Tape {
    pub log: InputLog,
    /// The actions that the log's buttons stand for.
    actions: Vec<Action>,
    cursor: InputCursor,
}

impl Tape {
    /// The inputs so far, including those of a frame that failed.
    pub fn of(round: &Round) -> Tape {
        let mut log = round.input_log().cloned().unwrap_or_default();
        // A bot fails before its frame is logged.
        if round.bot_error().is_some() {
            log.push(&[]);
        }
        Tape { log, actions: round.mode().actions.clone(), cursor: InputCursor::default() }
    }

    /// Returns the tape at its start, for a new round. An action keeps its meaning if the mode has gained or lost others.
    pub fn rewound_for(&self, round: &Round) -> Tape {
        let mut actions = round.mode().actions.clone();
        // An action that is gone stays on the tape, since a later save may bring it back.
        let is_gone = |old: &&Action| round.mode().actions.iter().all(|new| new.name != old.name);
        actions.extend(self.actions.iter().filter(is_gone).cloned());
        actions.truncate(Buttons::MAX_ACTIONS);
        let mut log = self.log.clone();
        for (input, _) in log.tracks.iter_mut().flatten() {
            let names = input.buttons.actions().filter_map(|index| Some(&self.actions.get(index)?.name));
            let indices = names.filter_map(|name| actions.iter().position(|action| action.name == *name));
            let standard = Buttons(input.buttons.0 & (Buttons::action(0).0 - 1));
            input.buttons = indices.fold(standard, |all, index| all | Buttons::action(index));
        }
        Tape { log, actions, cursor: InputCursor::default() }
    }

    /// Plays towards `frame` for about `budget`. Returns true once the round has got there, has ended or has failed.
    pub fn play_to(&mut self, frame: u32, round: &mut Round, journal: &mut Journal, budget: Duration) -> bool {
        let began = Instant::now();
        let known_buttons = Buttons(Buttons::action(round.mode().actions.len()).0 - 1);
        let can_go_on = |round: &Round| !round.over() && round.error().is_none();
        while can_go_on(round) {
            // The round keeps its own error.
            let _ = journal.record_quietly(round, |round| self.cursor.apply_changes(&self.log, round));
            if self.cursor.frame() >= frame || !can_go_on(round) {
                break;
            }
            let mut inputs = self.cursor.inputs(&self.log);
            for input in &mut inputs {
                input.buttons = input.buttons & known_buttons;
            }
            let _ = journal.record_quietly(round, |round| round.step_again(&inputs));
            if began.elapsed() >= budget {
                return false;
            }
        }
        true
    }
}
