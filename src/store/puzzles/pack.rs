//! The pack that the editor saves to. Each change is made to the file as it is at that moment, under a lock, so that
//! no change by another copy of the game, or by a text editor, is lost.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{Puzzle, listing};
use crate::mods::{Kind, Pack};
use crate::store::files::{persist_new, read_within, write_atomically, write_temporary};
use crate::store::lock::FileLock;
use crate::store::stored_file::{FileError, StoredFile};

const SIZE_LIMIT: u64 = 1 << 20;

const INIT: &str = r#"-- The puzzles that you made in the editor. This file is yours to change.

return require("lib.puzzle_mode") {
  name = "My puzzles",
  description = "Made in the puzzle editor.",
  puzzles = require("puzzles"),
}
"#;

#[derive(Clone, Debug)]
pub struct PuzzlePack {
    folder: PathBuf,
    /// The puzzles that the file had when it was last read or written.
    puzzles: Vec<Puzzle>,
}

#[derive(Default)]
struct ParsedPuzzles {
    puzzles: Vec<Puzzle>,
    /// The file's text, if it is not what the editor would write: it may have comments that would be lost.
    edited_text: Option<Vec<u8>>,
}

/// Why a change could not be written. The two parts are separate, since the editor has no room to show a path.
#[derive(Debug)]
pub struct PuzzleWriteError {
    path: PathBuf,
    pub reason: String,
}

impl fmt::Display for PuzzleWriteError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "cannot write '{}': {}", self.path.display(), self.reason)
    }
}

impl PuzzlePack {
    pub const NAME: &str = "my_puzzles";

    pub const MAX_PUZZLES: usize = 200;

    /// The result has no puzzles until it is read or changed.
    pub fn in_home(home: &Path) -> PuzzlePack {
        PuzzlePack { folder: home.join(Kind::Mode.folder()).join(PuzzlePack::NAME), puzzles: Vec::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(listing::FILE)
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn index_of(&self, puzzle: &Puzzle) -> Option<usize> {
        self.puzzles.iter().position(|known| known == puzzle)
    }

    /// Returns the puzzle's stage number, from 1. A draft has none.
    pub fn stage_of(&self, puzzle: &Puzzle) -> Option<usize> {
        let mut stages = self.puzzles.iter().filter(|known| known.flaw().is_none());
        Some(stages.position(|known| known == puzzle)? + 1)
    }

    fn stored_file(&self) -> StoredFile {
        StoredFile::new(self.file(), SIZE_LIMIT).with_lock_name(".lock")
    }

    /// Changes nothing on the disk, so that the player can repair a typo. The next change sets a damaged file aside.
    pub fn read(&mut self) -> Result<(), String> {
        match self.stored_file().peek(|text| self.parse(text)) {
            Ok(parsed) => {
                self.puzzles = parsed.unwrap_or_default().puzzles;
                Ok(())
            }
            Err(FileError::Damaged(why)) => Err(why),
            Err(error) => Err(format!("cannot read {}: {error}", listing::FILE)),
        }
    }

    fn parse(&self, text: &[u8]) -> Result<ParsedPuzzles, FileError> {
        let is_editors_text = |puzzles: &[Puzzle]| listing::write(puzzles).as_bytes() == text;
        // Usually the file has not changed, and no Lua needs to run.
        if is_editors_text(&self.puzzles) {
            return Ok(ParsedPuzzles { puzzles: self.puzzles.clone(), edited_text: None });
        }
        let puzzles = listing::read(text).map_err(|error| FileError::Damaged(error.summary()))?;
        let edited_text = if is_editors_text(&puzzles) { None } else { Some(text.to_vec()) };
        Ok(ParsedPuzzles { puzzles, edited_text })
    }

    /// Puts `new` in the place of `old`. If that has been changed by someone else, both are kept.
    pub fn save(&mut self, old: Option<&Puzzle>, new: &Puzzle, warn: &dyn Fn(String)) -> Result<(), PuzzleWriteError> {
        self.change(warn, |puzzles| match puzzles.iter().position(|known| Some(known) == old) {
            Some(place) => puzzles[place] = new.clone(),
            None if puzzles.contains(new) => {}
            None => puzzles.push(new.clone()),
        })
    }

    pub fn remove(&mut self, puzzle: &Puzzle, warn: &dyn Fn(String)) -> Result<(), PuzzleWriteError> {
        self.change(warn, |puzzles| {
            if let Some(place) = puzzles.iter().position(|known| known == puzzle) {
                puzzles.remove(place);
            }
        })
    }

    /// Exchanges a puzzle with the one before it (-1) or after it (1).
    pub fn shift(&mut self, puzzle: &Puzzle, by: isize, warn: &dyn Fn(String)) -> Result<(), PuzzleWriteError> {
        self.change(warn, |puzzles| {
            if let Some(place) = puzzles.iter().position(|known| known == puzzle) {
                let other = place.saturating_add_signed(by).min(puzzles.len() - 1);
                puzzles.swap(place, other);
            }
        })
    }

    /// Sets a damaged file aside.
    pub fn set_aside_if_damaged(&mut self, warn: &dyn Fn(String)) -> Result<(), PuzzleWriteError> {
        self.change(warn, |_| ())
    }

    fn change(&mut self, warn: &dyn Fn(String), edit: impl FnOnce(&mut Vec<Puzzle>)) -> Result<(), PuzzleWriteError> {
        self.try_change(warn, edit).map_err(|error| PuzzleWriteError { path: self.file(), reason: error.to_string() })
    }

    fn try_change(&mut self, warn: &dyn Fn(String), edit: impl FnOnce(&mut Vec<Puzzle>)) -> Result<(), FileError> {
        let file = self.stored_file();
        let _lock = file.lock(FileLock::LONG_TIMEOUT)?;
        let ParsedPuzzles { mut puzzles, edited_text } = match file.peek(|text| self.parse(text)) {
            // The puzzles that were last read take the place of the damaged file's.
            Err(FileError::Damaged(why)) => {
                file.set_aside(&why, warn)?;
                // They are written at once, since the edit below may be refused.
                file.write(listing::write(&self.puzzles).as_bytes())?;
                ParsedPuzzles { puzzles: self.puzzles.clone(), edited_text: None }
            }
            parsed => parsed?.unwrap_or_default(),
        };
        edit(&mut puzzles);
        if puzzles.len() > PuzzlePack::MAX_PUZZLES {
            return Err(io::Error::other(format!("it is at the limit of {} puzzles", PuzzlePack::MAX_PUZZLES)).into());
        }
        if let Some(text) = edited_text {
            let copy = self.keep_copy(&text)?;
            warn(format!("{} was edited by hand, and is kept as '{}'", listing::FILE, copy.display()));
        }
        file.write(listing::write(&puzzles).as_bytes())?;
        self.puzzles = puzzles;
        Ok(self.update_init()?)
    }

    fn keep_copy(&self, text: &[u8]) -> io::Result<PathBuf> {
        let mut names = (1..).map(|copy| self.file().with_added_extension(format!("edited-{copy}")));
        let name = names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
        persist_new(write_temporary(&self.folder, |out| out.write_all(text))?, &name)?;
        Ok(name)
    }

    /// Adds or removes `init.lua`, so that the folder is a pack only while it has a puzzle to play. An `init.lua` that
    /// a person has changed is left alone.
    fn update_init(&self) -> io::Result<()> {
        let path = self.folder.join(Pack::INIT);
        let playable = self.puzzles.iter().any(|puzzle| puzzle.flaw().is_none());
        match read_within(&path, SIZE_LIMIT) {
            Err(error) if error.kind() == ErrorKind::NotFound && playable => {
                write_atomically(&path, |out| out.write_all(INIT.as_bytes()))
            }
            Ok(text) if text == INIT.as_bytes() && !playable => fs::remove_file(path),
            _ => Ok(()),
        }
    }
}
