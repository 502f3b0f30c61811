//! Makes a replay of a scenario's game, for `test --record`.
//!
//! A scenario can edit a game directly, and a replay cannot hold such edits. So the recorder keeps both the inputs and
//! a [`Film`]. If the inputs alone give the same game again, it makes an ordinary replay. Otherwise it uses the film.

use super::film::Film;
use crate::engine::Input;
use crate::mods::{Bundle, Failure};
use crate::replay::Replay;
use crate::round::{InputLog, Printing, Round, Source};
use crate::script::{MAX_SEATS, Player, Setup};

pub enum ScenarioRecording {
    /// The game's own scripts and inputs.
    Game(Replay),
    /// How the game looked on each frame. The scenario edited this game, so its inputs do not reproduce it.
    Film(Replay),
}

pub struct ScenarioRecorder {
    input_log: InputLog,
    film: Film,
}

impl ScenarioRecorder {
    pub fn new(round: &Round) -> ScenarioRecorder {
        ScenarioRecorder { input_log: InputLog::new(round.seats()), film: Film::default() }
    }

    /// Plays a frame by calling `step`, and records it. `given` holds the scenario's own inputs.
    pub fn record_frame<T>(&mut self, round: &mut Round, given: &[Input], step: impl FnOnce(&mut Round) -> T) -> T {
        // The previous frame is captured only now, so that it includes the scenario's edits since that frame.
        self.film.capture(round);
        let frame = round.frame();
        let stepped = step(round);
        if round.frame() > frame {
            // The buttons are read from the game, because `given` lacks those of bots and replays.
            let input = |seat| Input { buttons: round.game(seat).held(), ..Input::of_seat(given, seat) };
            self.input_log.push(&(0..round.seats()).map(input).collect::<Vec<_>>());
        }
        stepped
    }

    /// A film shows `caption` on its last frame.
    pub fn finish(mut self, round: &Round, name: &str, caption: &str) -> Result<ScenarioRecording, Failure> {
        if let Some(replay) = self.replay_from_inputs(round) {
            return Ok(ScenarioRecording::Game(replay));
        }
        self.film.capture(round);
        self.film.replay(round, name, caption).map(ScenarioRecording::Film)
    }

    /// Plays the recorded inputs in a new round. Returns its replay if it ends in the same way as `round`.
    fn replay_from_inputs(&self, round: &Round) -> Option<Replay> {
        let setup = Setup { players: vec![Player::Human; round.seats()], ..round.setup().clone() };
        let mut replayed = start_recorded(setup, round.bundle()).ok()?;
        let mut tracks: Vec<_> = (0..round.seats()).map(|seat| self.input_log.inputs(seat)).collect();
        for _ in 0..round.frame() {
            let inputs: [_; MAX_SEATS] =
                std::array::from_fn(|seat| tracks.get_mut(seat).and_then(Iterator::next).unwrap_or_default());
            if replayed.step(&inputs).is_err() {
                break;
            }
        }
        let ending = |round: &Round| (round.hash(), round.mode_error().map(|error| error.summary()));
        if ending(&replayed) == ending(round) { Replay::of(&replayed) } else { None }
    }
}

/// Starts a muted round that uses only these scripts and records its inputs.
pub(super) fn start_recorded(setup: Setup, scripts: Bundle) -> Result<Round, Failure> {
    Round::start(&Setup { record: true, ..setup }, Source::Recorded(&scripts, Printing::Muted))
}
