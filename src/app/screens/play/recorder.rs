//! Keeps the replay of each game, and its record if it sets one.

use std::path::PathBuf;

use crate::app::notices::Notices;
use crate::app::screens::wording;
use crate::engine::Input;
use crate::round::{Player, Round};
use crate::store::{Replay, Shelf, Table, write_whole};

/// Where replays go.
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
    /// A replay that cannot be saved is reported, and is no reason to stop.
    pub fn keep(&self, round: &Round, assisted: bool) -> Option<Placing> {
        let mut replay = Replay::of(round)?;
        replay.summary.assisted |= assisted;
        if let Some(file) = &self.file
            && let Err(error) = replay.to_bytes().and_then(|bytes| write_whole(file, |out| out.write_all(&bytes)))
        {
            self.notices.add(format_args!("Cannot write the replay '{}': {error}", file.display()));
        }
        let home = self.home.as_ref().filter(|_| worth_shelving(round))?;
        let report = |what: &str, error: std::io::Error| {
            self.notices.add(format_args!("Cannot keep the {what} in '{}': {}", home.display(), cause(&error)));
        };
        // The record goes first, in case there is room for only one.
        let entered =
            Table::of(home, &replay.summary).map(|table| table.enter(&replay, &|text| self.notices.add(text)));
        let rank = entered.and_then(|entered| entered.map_err(|error| report("record", error)).ok()?);
        if let Err(error) = Shelf::recent(home).keep(&replay) {
            report("replay", error);
        }
        let placing = Placing { rank: rank?, merit: wording::merit(&replay.summary) };
        if !round.over() {
            self.notices.show(format!("★ {} {} is among your high scores.", placing.headline(), placing.merit));
        }
        Some(placing)
    }
}

/// Without the name of the draft, which means nothing to a player.
fn cause(error: &std::io::Error) -> String {
    if error.kind() == std::io::ErrorKind::Other { error.to_string() } else { error.kind().to_string() }
}

/// A game that was left untouched, as between two saves of a script, must not push a real one off the shelf.
fn worth_shelving(round: &Round) -> bool {
    let ended = round.over() || round.error().is_some();
    let touched = |seat: usize| {
        round.tape().is_some_and(|tape| tape.tracks[seat].iter().any(|(input, _)| *input != Input::default()))
    };
    round.players().iter().enumerate().any(|(seat, player)| *player == Player::Human && (ended || touched(seat)))
}
