//! The puzzle that is open, and the saving of it.

use super::history::History;
use crate::app::ui::notices::Notices;
use crate::store::puzzles::{Puzzle, PuzzlePack, PuzzleWriteError, code};

pub struct Work {
    pub pack: PuzzlePack,
    pub history: History,
    /// What stands for it in the pack.
    stored: Option<Puzzle>,
    /// What a save was last tried for, so that a failing disk is not asked ten times a second.
    tried: Option<Puzzle>,
    /// Why that failed.
    pub failure: Option<PuzzleWriteError>,
    notices: Notices,
}

impl Work {
    /// A blank puzzle is not saved until it is changed.
    pub fn new(pack: PuzzlePack, puzzle: Puzzle, notices: Notices) -> Work {
        let stored = pack.index_of(&puzzle).map(|_| puzzle.clone());
        let tried = (stored.is_some() || puzzle.plays_like(&Puzzle::blank())).then(|| puzzle.clone());
        Work { pack, history: History::new(puzzle), stored, tried, failure: None, notices }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.history.now
    }

    /// Its place in the pack, from 0.
    pub fn place(&self) -> Option<usize> {
        self.pack.index_of(self.stored.as_ref()?)
    }

    /// Says whether there was anything to save.
    pub fn save_changes(&mut self) -> bool {
        let changed = self.tried.as_ref() != Some(self.puzzle());
        if changed {
            self.save();
        }
        changed
    }

    /// Even if nothing has changed here, since the file may have. Says whether it worked.
    pub fn save(&mut self) -> bool {
        let puzzle = self.puzzle().clone();
        self.failure = self.pack.save(self.stored.as_ref(), &puzzle, &|text| self.notices.add(text)).err();
        if self.failure.is_none() {
            self.stored = Some(puzzle.clone());
        }
        self.tried = Some(puzzle);
        self.failure.is_none()
    }

    /// Says whether all of it is on the disk.
    pub fn finish(&mut self) -> bool {
        if !self.save_changes() && self.failure.is_some() {
            self.save();
        }
        self.failure.is_none()
    }

    pub fn shift(&mut self, by: isize) {
        if self.save() {
            self.failure = self.pack.shift(&self.history.now, by, &|text| self.notices.add(text)).err();
        }
    }

    pub fn delete(&mut self) -> Result<(), PuzzleWriteError> {
        if let Some(stored) = &self.stored {
            self.pack.remove(stored, &|text| self.notices.add(text))?;
        }
        self.abandon();
        Ok(())
    }

    /// Leaves the disk as it is.
    pub fn abandon(&mut self) {
        (self.tried, self.failure) = (Some(self.puzzle().clone()), None);
    }
}

/// The window may close at any moment. The notice goes to stderr too.
impl Drop for Work {
    fn drop(&mut self) {
        if !self.finish() {
            self.notices.add(format_args!("The puzzle is not saved. Its code is {}", code::write(self.puzzle())));
        }
    }
}
