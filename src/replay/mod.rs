//! A replay is a game that can be played again on any machine: its scripts, its inputs and the hashes that they gave.
//!
//! `format` reads and writes the bytes. [`ReplayCursor`] plays a replay forwards and verifies it, [`Playhead`] adds
//! seeking, and [`Reviewer`] compares its moves with the expert's.

mod cursor;
mod error;
mod format;
mod playhead;
mod review;
mod summary;
#[cfg(test)]
pub mod tests;

use crate::engine::{Handling, Input, Status};
use crate::mods::assets::Carried;
use crate::mods::{Bundle, Failure, Kind, Library, Script};
use crate::round::{InputLog, Printing, Recordable, Round, Source};
use crate::script::{OptionValue, Player, Saved, Setting, Setup};
pub use cursor::{Divergence, ReplayCursor};
pub use error::ReplayError;
pub use format::PACKED_LIMIT;
pub use playhead::Playhead;
#[cfg(test)]
pub use review::sample_review;
pub use review::{Comparison, MoveJudge, ReasonKind, Review, ReviewedMove, Reviewer};
pub use summary::{RecordedError, SeatSummary, Summary};
#[cfg(test)]
pub use tests::sample as sample_replay;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub summary: Summary,
    input_log: InputLog,
    bundle: Bundle,
    saved: Saved,
    today: String,
}

impl Replay {
    pub const EXTENSION: &str = "replay";

    /// Returns a replay of the round so far, or `None` if the round is not being recorded or a console has edited it.
    pub fn of(round: &impl Recordable) -> Option<Replay> {
        Replay::with_edits(round).filter(|replay| replay.input_log.edits.is_empty())
    }

    /// As [`Replay::of`], even for an edited round. Never store the result: a file has no place for the edits.
    pub fn with_edits(round: &impl Recordable) -> Option<Replay> {
        let input_log = round.input_log()?;
        let Setup { saved, today, .. } = round.setup();
        Some(Replay { input_log, summary: Summary::of(round), bundle: round.bundle(), saved, today })
    }

    /// The setup that starts the recorded game. Every player is `Human`, since the inputs come from the recording.
    pub fn setup(&self) -> Setup {
        let Summary { mode, with, seed, kick, seats, .. } = &self.summary;
        let with = with.iter().map(|mixed| mixed.mode.clone()).collect();
        let mut setup = Setup {
            with,
            kick: kick.clone(),
            stage: self.summary.stage,
            practice: self.summary.practice,
            saved: self.saved.clone(),
            today: self.today.clone(),
            ..Setup::new(mode, *seed)
        };
        for (index, seat) in seats.iter().enumerate() {
            let SeatSummary { repeat_delay, repeat_rate, soft_drop, .. } = *seat;
            setup.players.push(Player::Human);
            setup.attended[index] = seat.attended;
            setup.handling[index] = Handling { repeat_delay, repeat_rate, soft_drop };
            setup.settings.extend(seat.options.iter().map(|(key, value)| Setting {
                seat: Some(index),
                key: key.clone(),
                value: OptionValue::Text(value.clone()),
            }));
        }
        setup
    }

    /// The recorded scripts, to load a round from.
    pub fn source(&self, printing: Printing) -> Source<'_> {
        Source::Recorded(&self.bundle, printing)
    }

    /// The recorded game at frame 0.
    pub fn start(&self, printing: Printing) -> Result<Round, Failure> {
        Round::start(&self.setup(), self.source(printing))
    }

    pub fn input_log(&self) -> &InputLog {
        &self.input_log
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// As [`Replay::setup`], but the player's own scripts are named as files, so that they are never mistaken for
    /// shipped scripts of the same names.
    pub fn setup_by_file_names(&self) -> Setup {
        self.setup_naming_own(|_, name| format!("{name}.lua"))
    }

    /// As [`Replay::setup`], but with a library's scripts. Returns `None` if one of the player's own scripts is missing
    /// or has changed.
    pub fn setup_from(&self, library: &Library) -> Option<Setup> {
        let Summary { own_mode, own_kick, with, .. } = &self.summary;
        if !own_mode && !own_kick && with.iter().all(|mixed| !mixed.own_mode) {
            return Some(self.setup());
        }
        let setup = self.setup_naming_own(|kind, name| match library.installed_as(kind, name).first() {
            Some(path) => path.to_string_lossy().into_owned(),
            None => format!("{name}.lua"),
        });
        let scripts = Round::start(&setup, &library.muted()).ok()?.bundle().scripts;
        let is_recorded = |script: &Script| self.bundle.scripts.iter().any(|recorded| recorded.text == script.text);
        if scripts.iter().all(is_recorded) { Some(setup) } else { None }
    }

    /// As [`Replay::setup`], but `request` gives the name or path for each of the player's own scripts.
    fn setup_naming_own(&self, request: impl Fn(Kind, &str) -> String) -> Setup {
        let named = |kind, name: &String, is_own: bool| if is_own { request(kind, name) } else { name.clone() };
        let Summary { mode, own_mode, with, kick, own_kick, .. } = &self.summary;
        Setup {
            mode: named(Kind::Mode, mode, *own_mode),
            with: with.iter().map(|mixed| named(Kind::Mode, &mixed.mode, mixed.own_mode)).collect(),
            kick: kick.as_ref().map(|kick| named(Kind::Kick, kick, *own_kick)),
            ..self.setup()
        }
    }

    /// Returns true if `earlier` was left unfinished, and this replay is the same game played further.
    pub fn continues(&self, earlier: &Replay) -> bool {
        let begins_with = |track: &[(Input, u32)], beginning: &[(Input, u32)]| {
            let Some(((input, frames), runs)) = beginning.split_last() else { return true };
            track.starts_with(runs) && track.get(runs.len()).is_some_and(|next| next.0 == *input && next.1 >= *frames)
        };
        earlier.summary.frames < self.summary.frames
            && earlier.summary.seats.iter().any(|seat| seat.status == Status::Playing.name())
            && self.setup() == earlier.setup()
            && self
                .input_log
                .tracks
                .iter()
                .zip(&earlier.input_log.tracks)
                .all(|(track, beginning)| begins_with(track, beginning))
    }

    pub fn assets(&self) -> &Carried {
        &self.bundle.assets
    }

    /// Roughly how many values the replay holds. A scenario that reads it is charged this many instructions.
    pub fn load_cost(&self) -> usize {
        let runs: usize = self.input_log.tracks.iter().map(Vec::len).sum();
        let tables =
            self.input_log.saved_updates.iter().map(|(_, table)| serde_json::to_vec(table).map_or(0, |it| it.len()));
        runs + tables.sum::<usize>() + self.bundle.scripts.iter().map(|script| script.text.len()).sum::<usize>()
    }

    /// The seat of the player who made the recording. An online match records it. Otherwise it is the first person's
    /// seat, or seat 0 if only bots played.
    pub fn own_seat(&self) -> usize {
        let first_person = self.summary.seats.iter().position(|seat| seat.bot.is_none());
        self.summary.own_seat.or(first_person).unwrap_or(0)
    }

    /// The player in each seat, including bots.
    pub fn players(&self) -> Vec<Player> {
        self.summary.seats.iter().map(|seat| seat.bot.clone().into()).collect()
    }
}
