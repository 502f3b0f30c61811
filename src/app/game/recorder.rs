//! Which games are saved, their places among the high scores, and the file that `--record` names.

use std::path::PathBuf;

use crate::app::ui::notices::Notices;
use crate::app::ui::wording;
use crate::engine::Input;
use crate::replay::Replay;
use crate::round::Round;
use crate::script::Player;
use crate::store::cannot_write;

/// Writes replays for `--record`. A failed write is reported, and play goes on.
#[derive(Clone)]
pub struct Recorder {
    /// The file that `--record` names, which gets the latest game whoever played it.
    pub file: Option<PathBuf>,
    pub notices: Notices,
}

/// A game's place among the high scores.
pub struct Placing {
    /// From 1.
    pub rank: usize,
    pub ranked_result: String,
}

impl Placing {
    pub fn headline(&self) -> String {
        if self.rank == 1 { "New record!".into() } else { format!("{} best!", wording::ordinal(self.rank)) }
    }
}

impl Recorder {
    pub fn write_file(&self, replay: &Replay) {
        if let Some(file) = &self.file {
            let written = replay.write(file);
            written.unwrap_or_else(|error| self.notices.add(cannot_write(file, &error)));
        }
    }
}

/// Returns false for a game that no person finished or gave any input to, such as one between two saves of a script.
/// Such a game must not push a real one out of the last fifty replays.
pub fn is_worth_saving(round: &Round) -> bool {
    let ended = round.over() || round.error().is_some();
    let touched = |seat: usize| {
        round.input_log().is_some_and(|tape| tape.tracks[seat].iter().any(|(input, _)| *input != Input::default()))
    };
    round.players().iter().enumerate().any(|(seat, player)| *player == Player::Human && (ended || touched(seat)))
}
