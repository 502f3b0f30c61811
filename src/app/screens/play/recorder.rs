//! Keeps the replay of each game, and its record if it sets one.

use std::path::{Path, PathBuf};

use crate::app::notices::Notices;
use crate::app::screens::wording;
use crate::engine::Input;
use crate::round::{Player, Round};
use crate::store::{Replay, ReplayFolder, SaveFile, Statistics, Table, cannot_write, write_whole};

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

    /// Puts a game among the replays and records, in place of its own beginning if that was `kept_as` a hash.
    /// `None` if it could be put in neither place.
    pub fn archive(&self, replay: &Replay, kept_as: Option<&str>) -> Option<Option<Placing>> {
        let home = self.home.as_ref()?;
        // The record goes first, in case there is room for only one.
        let rank = Table::of(home, &replay.summary).and_then(|table| {
            self.reported(&home.join("records"), table.enter(replay, kept_as, &|text| self.notices.add(text)))?
        });
        let placing = rank.map(|rank| Placing { rank, merit: wording::merit(&replay.summary) });
        let kept = self.reported(&home.join("replays"), ReplayFolder::recent(home).keep(replay, kept_as));
        (kept.is_some() || placing.is_some()).then_some(placing)
    }

    /// Only the latest game to be left can be continued. Any that was cut off before it is archived now.
    pub fn retire_unfinished(&self) {
        for file in self.home.iter().flat_map(|home| SaveFile::idle(home)) {
            let Some(game) = file.read(&|text| self.notices.add(text)) else { continue };
            let kept_as = game.origin.kept_as.as_deref();
            if kept_as == Some(&game.replay.summary.hash) || self.archive(&game.replay, kept_as).is_some() {
                file.remove();
            }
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
