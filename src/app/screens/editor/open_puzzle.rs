//! The puzzle that is open in the editor, and how it is saved.

use super::history::History;
use crate::app::ui::notices::Notices;
use crate::store::puzzles::{Puzzle, PuzzlePack, PuzzleWriteError, code};

pub struct OpenPuzzle {
    pub pack: PuzzlePack,
    pub history: History,
    /// The version of this puzzle that is in the pack, if it has been saved.
    stored: Option<Puzzle>,
    /// The version that the last save tried to write, so that a failing save is not retried ten times a second.
    tried: Option<Puzzle>,
    /// Why the last save failed, if it did.
    pub failure: Option<PuzzleWriteError>,
    notices: Notices,
}

impl OpenPuzzle {
    /// A blank puzzle is not saved until it is changed.
    pub fn new(pack: PuzzlePack, puzzle: Puzzle, notices: Notices) -> OpenPuzzle {
        let stored = pack.index_of(&puzzle).map(|_| puzzle.clone());
        let tried = (stored.is_some() || puzzle.plays_like(&Puzzle::blank())).then(|| puzzle.clone());
        OpenPuzzle { pack, history: History::new(puzzle), stored, tried, failure: None, notices }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.history.current
    }

    /// Returns the puzzle's index in the pack.
    pub fn index(&self) -> Option<usize> {
        self.pack.index_of(self.stored.as_ref()?)
    }

    /// Returns true if there was anything to save.
    pub fn save_changes(&mut self) -> bool {
        let changed = self.tried.as_ref() != Some(self.puzzle());
        if changed {
            self.save();
        }
        changed
    }

    /// Saves even an unchanged puzzle, since the file may have changed. Returns true on success.
    pub fn save(&mut self) -> bool {
        let puzzle = self.puzzle().clone();
        self.failure = self.pack.save(self.stored.as_ref(), &puzzle, &|text| self.notices.add(text)).err();
        if self.failure.is_none() {
            self.stored = Some(puzzle.clone());
        }
        self.tried = Some(puzzle);
        self.failure.is_none()
    }

    /// Saves any changes, and retries a failed save. Returns true if the whole puzzle is on the disk.
    pub fn finish(&mut self) -> bool {
        if !self.save_changes() && self.failure.is_some() {
            self.save();
        }
        self.failure.is_none()
    }

    pub fn shift(&mut self, by: isize) {
        if self.save() {
            self.failure = self.pack.shift(&self.history.current, by, &|text| self.notices.add(text)).err();
        }
    }

    pub fn delete(&mut self) -> Result<(), PuzzleWriteError> {
        if let Some(stored) = &self.stored {
            self.pack.remove(stored, &|text| self.notices.add(text))?;
        }
        self.abandon();
        Ok(())
    }

    /// Discards any unsaved changes.
    pub fn abandon(&mut self) {
        self.tried = Some(self.puzzle().clone());
        self.failure = None;
    }
}

/// Saves, since the window may close at any moment. If that fails, the puzzle's code goes to stderr.
impl Drop for OpenPuzzle {
    fn drop(&mut self) {
        if !self.finish() {
            self.notices.add(format_args!("The puzzle is not saved. Its code is {}", code::write(self.puzzle())));
        }
    }
}
