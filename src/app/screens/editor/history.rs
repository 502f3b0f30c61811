//! The undo and redo history of a puzzle.

use crate::store::puzzles::Puzzle;

const MAX_STEPS: usize = 1000;

pub struct History {
    /// All changes to this puzzle form one undo step, until [`History::close_step`] is called.
    pub current: Puzzle,
    steps: Vec<Puzzle>,
    index: usize,
}

impl History {
    pub fn new(puzzle: Puzzle) -> History {
        History { steps: vec![puzzle.clone()], index: 0, current: puzzle }
    }

    pub fn close_step(&mut self) {
        if self.current != self.steps[self.index] {
            self.steps.truncate(self.index + 1);
            self.steps.drain(..self.steps.len().saturating_sub(MAX_STEPS));
            self.index = self.steps.len();
            self.steps.push(self.current.clone());
        }
    }

    /// `by` is -1 for undo and 1 for redo.
    pub fn can_go(&self, by: isize) -> bool {
        self.index.checked_add_signed(by).is_some_and(|index| index < self.steps.len())
    }

    pub fn go(&mut self, by: isize) {
        self.close_step();
        if self.can_go(by) {
            self.index = self.index.saturating_add_signed(by);
            self.current = self.steps[self.index].clone();
        }
    }
}
