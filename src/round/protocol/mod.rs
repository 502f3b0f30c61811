//! What passes between Pillbox and a program that plays: requests, and replies as JSON or as arrays. `pillbox pipe` and
//! `exec:` players share it. `docs/pipe.md` describes it.

mod arrays;
pub mod json;
mod numbering;
mod request;
mod view;

use std::collections::VecDeque;

use crate::engine::{Event, Game, Routes};
use crate::script::{ModeInfo, OptionValue};
pub use arrays::{ActionKind, Records};
pub use numbering::Numbering;
pub use request::{BatchEntry, BatchRequest, Operation, PipeRequest, ResetRequest, read_line, read_start_of_line};
pub use view::PipeReply;

/// A game between two actions, for one seat.
pub struct Observation<'a> {
    pub mode: &'a ModeInfo,
    /// For each seat, in the order of the mode's options.
    pub options: &'a [Vec<OptionValue>],
    pub games: &'a [Game],
    pub seat: usize,
    /// The placements, if the seat must decide and they were asked for.
    pub routes: Option<&'a Routes>,
    /// The seat must decide now.
    pub is_due: bool,
    /// The mode's action that the seat is holding, which must be released before it is pressed again.
    pub held_action: Option<usize>,
    /// The seat's last action was played as it was given.
    pub was_legal: bool,
    /// Each of the program's seats has its result.
    pub terminated: bool,
    /// The frame limit was reached first.
    pub truncated: bool,
    /// This and `events` cover the time since the seat's last action.
    pub score_change: i64,
    pub events: &'a VecDeque<(u32, Event)>,
}

impl Observation<'_> {
    fn game(&self) -> &Game {
        &self.games[self.seat]
    }
}
