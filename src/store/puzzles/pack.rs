//! The pack that the editor saves to. Each change is made to the file as it is at that moment, under a lock, so that
//! neither another copy of the game nor a text editor loses anything by it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Puzzle, listing};
use crate::mods::{Kind, Pack};
use crate::store::files::{
    cannot_write, draft, name_draft, plainly, read_within, require_regular, set_aside, write_whole,
};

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
    /// As the file last had them.
    puzzles: Vec<Puzzle>,
}

/// What the file holds.
enum Found {
    /// What the editor wrote, or no file.
    Ours(Vec<Puzzle>),
    /// With its text, which has more to it than the puzzles: comments, perhaps.
    Edited(Vec<Puzzle>, Vec<u8>),
    Damaged(String),
}

impl PuzzlePack {
    pub const NAME: &str = "my_puzzles";

    pub const MOST: usize = 200;

    /// With no puzzle until it is read or changed.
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

    pub fn place_of(&self, puzzle: &Puzzle) -> Option<usize> {
        self.puzzles.iter().position(|known| known == puzzle)
    }

    /// From 1. A draft is no stage.
    pub fn stage_of(&self, puzzle: &Puzzle) -> Option<usize> {
        let mut stages = self.puzzles.iter().filter(|known| known.flaw().is_none());
        Some(stages.position(|known| known == puzzle)? + 1)
    }

    /// Changes nothing on the disk.
    pub fn read(&mut self) -> Result<(), String> {
        match self.look().map_err(|error| format!("cannot read {}: {}", listing::FILE, plainly(&error)))? {
            Found::Ours(puzzles) | Found::Edited(puzzles, _) => self.puzzles = puzzles,
            Found::Damaged(why) => return Err(why),
        }
        Ok(())
    }

    fn look(&self) -> io::Result<Found> {
        let text = match read_within(&self.file(), SIZE_LIMIT) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Ours(Vec::new())),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                return Ok(Found::Damaged(format!("{}: {error}", listing::FILE)));
            }
            text => text?,
        };
        let is_ours = |puzzles: &[Puzzle]| listing::write(puzzles).as_bytes() == text;
        // The usual case needs no Lua.
        if is_ours(&self.puzzles) {
            return Ok(Found::Ours(self.puzzles.clone()));
        }
        Ok(match listing::read(&text) {
            Ok(puzzles) if is_ours(&puzzles) => Found::Ours(puzzles),
            Ok(puzzles) => Found::Edited(puzzles, text),
            Err(error) => Found::Damaged(error.summary().to_string()),
        })
    }

    /// Puts `new` in the place of `old`. If that has been changed by someone else, both are kept.
    pub fn save(&mut self, old: Option<&Puzzle>, new: &Puzzle, warn: &dyn Fn(String)) -> Result<(), String> {
        self.change(warn, |puzzles| match puzzles.iter().position(|known| Some(known) == old) {
            Some(place) => puzzles[place] = new.clone(),
            None if puzzles.contains(new) => {}
            None => puzzles.push(new.clone()),
        })
    }

    pub fn remove(&mut self, puzzle: &Puzzle, warn: &dyn Fn(String)) -> Result<(), String> {
        self.change(warn, |puzzles| {
            _ = puzzles.iter().position(|known| known == puzzle).map(|place| puzzles.remove(place));
        })
    }

    /// Exchanges a puzzle with the one before it (-1) or after it (1).
    pub fn shift(&mut self, puzzle: &Puzzle, by: isize, warn: &dyn Fn(String)) -> Result<(), String> {
        self.change(warn, |puzzles| {
            if let Some(place) = puzzles.iter().position(|known| known == puzzle) {
                let other = place.saturating_add_signed(by).min(puzzles.len() - 1);
                puzzles.swap(place, other);
            }
        })
    }

    /// Sets a damaged file aside.
    pub fn mend(&mut self, warn: &dyn Fn(String)) -> Result<(), String> {
        self.change(warn, |_| ())
    }

    fn change(&mut self, warn: &dyn Fn(String), edit: impl FnOnce(&mut Vec<Puzzle>)) -> Result<(), String> {
        self.try_change(warn, edit).map_err(|error| cannot_write(&self.file(), &error))
    }

    fn try_change(&mut self, warn: &dyn Fn(String), edit: impl FnOnce(&mut Vec<Puzzle>)) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let _lock = self.lock()?;
        let found = self.look()?;
        let mut puzzles = match &found {
            Found::Ours(puzzles) | Found::Edited(puzzles, _) => puzzles.clone(),
            Found::Damaged(_) => self.puzzles.clone(),
        };
        edit(&mut puzzles);
        if puzzles.len() > PuzzlePack::MOST {
            return Err(io::Error::other(format!("it is at the limit of {} puzzles", PuzzlePack::MOST)));
        }
        let kept = match found {
            Found::Ours(_) => None,
            Found::Edited(_, text) => Some(("was edited by hand", self.keep_copy(&text)?)),
            Found::Damaged(_) => Some(("could not be read", set_aside(&self.file())?)),
        };
        if let Some((why, copy)) = kept {
            warn(format!("{} {why}, and is kept as '{}'", listing::FILE, copy.display()));
        }
        write_whole(&self.file(), |out| out.write_all(listing::write(&puzzles).as_bytes()))?;
        self.puzzles = puzzles;
        self.follow_with_init()
    }

    /// Gives up in the end, since a copy of the game that is suspended would never let go.
    fn lock(&self) -> io::Result<File> {
        let path = self.folder.join(".lock");
        require_regular(&path)?;
        let file = File::options().create(true).append(true).read(true).open(path)?;
        for _ in 0..400 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                // A file system with no locks is no reason to lose a puzzle.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(io::Error::other("another copy of the game is writing it"))
    }

    fn keep_copy(&self, text: &[u8]) -> io::Result<PathBuf> {
        let mut names = (1..).map(|copy| self.file().with_added_extension(format!("edited-{copy}")));
        let name = names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
        name_draft(draft(&self.folder, |out| out.write_all(text))?, &name)?;
        Ok(name)
    }

    /// The folder is a pack while it has a puzzle to play. An `init.lua` that a person has changed is left alone.
    fn follow_with_init(&self) -> io::Result<()> {
        let (path, playable) = (self.folder.join(Pack::INIT), self.puzzles.iter().any(|it| it.flaw().is_none()));
        match read_within(&path, SIZE_LIMIT) {
            Err(error) if error.kind() == ErrorKind::NotFound && playable => {
                write_whole(&path, |out| out.write_all(INIT.as_bytes()))
            }
            Ok(text) if text == INIT.as_bytes() && !playable => fs::remove_file(path),
            _ => Ok(()),
        }
    }
}
