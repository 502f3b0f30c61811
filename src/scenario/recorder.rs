//! Makes a replay of a scenario's game, for `test --record`.
//!
//! A scenario can edit a game directly, and a replay cannot hold such edits. So the round logs its inputs, and the
//! recorder keeps a [`Film`]. If the inputs alone give the same game again, it makes an ordinary replay. Otherwise it uses the film.

use super::film::Film;
use crate::mods::{Bundle, Failure};
use crate::replay::Replay;
use crate::round::{InputCursor, Printing, Round, Source};
use crate::script::{Player, Setup};

pub enum ScenarioRecording {
    /// The game's own scripts and inputs.
    Game(Replay),
    /// How the game looked on each frame. The scenario edited this game, so its inputs do not reproduce it.
    Film(Replay),
}

#[derive(Default)]
pub struct ScenarioRecorder {
    film: Film,
}

impl ScenarioRecorder {
    /// Call this before each frame. The previous frame is captured only now, so that it includes the scenario's edits.
    pub fn capture(&mut self, round: &Round) {
        self.film.capture(round);
    }

    /// A film shows `caption` on its last frame.
    pub fn finish(mut self, round: &Round, name: &str, caption: &str) -> Result<ScenarioRecording, Failure> {
        if let Some(replay) = Self::replay_from_inputs(round) {
            return Ok(ScenarioRecording::Game(replay));
        }
        self.film.capture(round);
        self.film.replay(round, name, caption).map(ScenarioRecording::Film)
    }

    /// Plays the recorded inputs in a new round. Returns its replay if it ends in the same way as `round`.
    fn replay_from_inputs(round: &Round) -> Option<Replay> {
        let setup = Setup { players: vec![Player::Human; round.seats()], ..round.setup().clone() };
        let mut replayed = start_recorded(setup, round.bundle()).ok()?;
        let mut cursor = InputCursor::default();
        while cursor.frame() < round.frame() && cursor.step(round.input_log()?, &mut replayed).is_ok() {}
        let ending = |round: &Round| (round.hash(), round.mode_error().map(|error| error.summary()));
        if ending(&replayed) == ending(round) { Replay::of(&replayed) } else { None }
    }
}

/// Starts a muted round that uses only these scripts and records its inputs.
pub(super) fn start_recorded(setup: Setup, scripts: Bundle) -> Result<Round, Failure> {
    Round::start(&Setup { record: true, ..setup }, Source::Recorded(&scripts, Printing::Muted))
}
