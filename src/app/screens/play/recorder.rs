//! Keeps the replay of each game, and its record if it sets one.

use std::path::{Path, PathBuf};

use crate::app::notices::Notices;
use crate::app::screens::wording;
use crate::engine::Input;
use crate::round::{Player, Round};
use crate::store::{Replay, ReplayFolder, Statistics, cannot_write, write_whole};

/// Where replays go. One that cannot be saved is reported, and is no reason to stop.
#[derive(Clone)]
pub struct Recorder {
    pub home: Option<PathBuf>,
    /// The file that `--record` names, which gets the latest game whoever played it.
    pub file: Option<PathBuf>,
    pub notices: Notices,
}

/// A game's place among the high scores.
pub struct Placing {
    /// From 1.
    pub rank: usize,
    pub merit: String,
}

impl Placing {
    pub fn headline(&self) -> String {
        if self.rank == 1 { "New record!".into() } else { format!("{} best!", wording::ordinal(self.rank)) }
    }
}

impl Recorder {
    fn reported<T>(&self, path: &Path, written: std::io::Result<T>) -> Option<T> {
        written.map_err(|error| self.notices.add(cannot_write(path, &error))).ok()
    }

    pub fn write_file(&self, replay: &Replay) {
        if let Some(file) = &self.file {
            self.reported(file, replay.to_bytes().and_then(|bytes| write_whole(file, |out| out.write_all(&bytes))));
        }
    }

    pub fn count(&self, game: Statistics) {
        let Some(home) = &self.home else { return };
        let counted = Statistics::file(home).update(|sum| sum.plus(game), &|text| self.notices.add(text));
        counted.unwrap_or_else(|why| self.notices.add(why));
    }

    pub fn archive(&self, replay: &Replay, kept_as: Option<&str>) {
        if let Some(home) = &self.home {
            self.reported(&home.join("replays"), ReplayFolder::recent(home).keep(replay, kept_as));
        }
    }
}

/// A game that was left untouched, as between two saves of a script, must not push a real one out of the last fifty.
pub fn worth_keeping(round: &Round) -> bool {
    let ended = round.over() || round.error().is_some();
    let touched = |seat: usize| {
        round.tape().is_some_and(|tape| tape.tracks[seat].iter().any(|(input, _)| *input != Input::default()))
    };
    round.players().iter().enumerate().any(|(seat, player)| *player == Player::Human && (ended || touched(seat)))
}
