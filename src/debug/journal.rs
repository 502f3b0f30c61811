//! What a round's scripts printed, and which hooks ran, frame by frame.

use std::collections::VecDeque;

use crate::lua::capture_prints;
use crate::round::Round;
use crate::script::HookCall;

const MAX_LINES: usize = 2000;
const MAX_HOOK_CALLS: usize = 20_000;

/// Only the latest entries are kept.
#[derive(Default)]
pub struct Journal {
    printed: VecDeque<(u32, String)>,
    hook_calls: VecDeque<HookCall>,
}

impl Journal {
    /// For a round that has just started, and has printed these lines.
    pub fn new(round: &Round, printed: &[String]) -> Journal {
        let mut journal = Journal::default();
        journal.add(round, 0, printed);
        journal
    }

    /// Runs `play`, which plays at most one frame. Returns its result and the lines that it printed.
    pub fn record<T>(&mut self, round: &mut Round, play: impl FnOnce(&mut Round) -> T) -> (T, Vec<String>) {
        let next_frame = round.frame() + 1;
        let (result, printed) = capture_prints(|| play(round));
        self.add(round, next_frame, &printed);
        (result, printed)
    }

    pub(super) fn record_quietly<T>(&mut self, round: &mut Round, play: impl FnOnce(&mut Round) -> T) -> T {
        self.record(round, play).0
    }

    fn add(&mut self, round: &Round, first_new_frame: u32, printed: &[String]) {
        self.printed.extend(printed.iter().map(|line| (round.frame(), line.clone())));
        self.printed.drain(..self.printed.len().saturating_sub(MAX_LINES));
        if round.frame() >= first_new_frame {
            self.hook_calls.extend(round.recent_hooks().into_iter().filter(|call| call.frame >= first_new_frame));
            self.hook_calls.drain(..self.hook_calls.len().saturating_sub(MAX_HOOK_CALLS));
        }
    }

    /// Each line up to and including a frame, with its own frame. The latest comes first.
    pub fn printed_up_to(&self, frame: u32) -> impl Iterator<Item = &(u32, String)> {
        self.printed.iter().rev().skip_while(move |(printed_on, _)| *printed_on > frame)
    }

    /// The latest comes first.
    pub fn hook_calls_up_to(&self, frame: u32) -> impl Iterator<Item = &HookCall> {
        self.hook_calls.iter().rev().skip_while(move |call| call.frame > frame)
    }
}
