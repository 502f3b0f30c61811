//! A puzzle as it is, as it was, and as it was before an undo.

use crate::store::puzzles::Puzzle;

const MOST_STEPS: usize = 1000;

pub struct History {
    /// Changes to it are one step, until that is closed.
    pub now: Puzzle,
    steps: Vec<Puzzle>,
    place: usize,
}

impl History {
    pub fn new(puzzle: Puzzle) -> History {
        History { steps: vec![puzzle.clone()], place: 0, now: puzzle }
    }

    pub fn close_step(&mut self) {
        if self.now != self.steps[self.place] {
            self.steps.truncate(self.place + 1);
            self.steps.drain(..self.steps.len().saturating_sub(MOST_STEPS));
            self.place = self.steps.len();
            self.steps.push(self.now.clone());
        }
    }

    /// Back (-1) or forward (1).
    pub fn can_go(&self, by: isize) -> bool {
        self.place.checked_add_signed(by).is_some_and(|place| place < self.steps.len())
    }

    pub fn go(&mut self, by: isize) {
        self.close_step();
        if self.can_go(by) {
            self.place = self.place.saturating_add_signed(by);
            self.now = self.steps[self.place].clone();
        }
    }
}
