//! The programs that the command line has named as players. No other program is ever started.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct AllowedProgram {
    /// `exec:` and the command, as it was typed.
    pub request: String,
    /// How long it may take over one answer.
    pub timeout: Duration,
    /// The game does not wait for its answers.
    pub real_time: bool,
    history: Arc<AnswerHistory>,
}

/// What the program has done in all games so far.
#[derive(Debug, Default)]
struct AnswerHistory {
    has_answered: AtomicBool,
    was_silent: AtomicBool,
}

impl AllowedProgram {
    pub fn new(request: String, timeout: Duration, real_time: bool) -> AllowedProgram {
        AllowedProgram { request, timeout, real_time, history: Arc::default() }
    }

    pub fn note_answer(&self) {
        self.history.has_answered.store(true, Ordering::Relaxed);
    }

    pub fn note_silence(&self) {
        self.history.was_silent.store(true, Ordering::Relaxed);
    }

    /// A batch does not wait for such a program in each of its games.
    pub fn never_answers(&self) -> bool {
        !self.real_time
            && self.history.was_silent.load(Ordering::Relaxed)
            && !self.history.has_answered.load(Ordering::Relaxed)
    }
}
