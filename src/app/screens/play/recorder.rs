//! Keeps the replay of each game.

use std::path::PathBuf;

use crate::app::warn;
use crate::engine::Input;
use crate::round::{Player, Round};
use crate::store::{Replay, Shelf, write_whole};

/// Where replays go.
#[derive(Clone, Default)]
pub struct Recorder {
    pub home: Option<PathBuf>,
    /// The file that `--record` names, which gets the latest game whoever played it.
    pub file: Option<PathBuf>,
}

impl Recorder {
    /// A replay that cannot be saved is reported, and is no reason to stop.
    pub fn keep(&self, round: &Round, hinted: bool) {
        let Some(mut replay) = Replay::of(round) else { return };
        replay.summary.assisted |= hinted;
        if let Some(file) = &self.file
            && let Err(error) = replay.to_bytes().and_then(|bytes| write_whole(file, |out| out.write_all(&bytes)))
        {
            warn(format_args!("pillbox: cannot write the replay '{}': {error}", file.display()));
        }
        if let Some(home) = self.home.as_ref().filter(|_| worth_shelving(round))
            && let Err(error) = Shelf::recent(home).keep(&replay)
        {
            warn(format_args!("pillbox: cannot keep the replay in '{}': {error}", home.display()));
        }
    }
}

/// A game that was left untouched, as between two saves of a script, must not push a real one off the shelf.
fn worth_shelving(round: &Round) -> bool {
    let ended = round.over() || round.mode_error().is_some() || round.bot_error().is_some();
    let touched = |seat: usize| {
        round.tape().is_some_and(|tape| tape.tracks[seat].iter().any(|(input, _)| *input != Input::default()))
    };
    round.players().iter().enumerate().any(|(seat, player)| *player == Player::Human && (ended || touched(seat)))
}
