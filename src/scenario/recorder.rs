//! Makes a replay of a scenario's game, for `test --record`.

use super::film::Film;
use crate::engine::Input;
use crate::mods::{Bundle, Failure};
use crate::replay::Replay;
use crate::round::{InputLog, Printing, Round, Source};
use crate::script::{MAX_SEATS, Player, Setup};

pub enum ScenarioRecording {
    /// The game's own scripts and inputs.
    Game(Replay),
    /// Pictures of a game that its inputs do not lead to, since the scenario had a hand in it.
    Film(Replay),
}

pub struct Recorder {
    input_log: InputLog,
    film: Film,
}

impl Recorder {
    pub fn new(round: &Round) -> Recorder {
        Recorder { input_log: InputLog::new(round.seats()), film: Film::default() }
    }

    /// Has `step` play a frame, in which the scenario gives these inputs.
    pub fn follow<T>(&mut self, round: &mut Round, given: &[Input], step: impl FnOnce(&mut Round) -> T) -> T {
        // Not after the step: a frame includes the edits that follow it.
        self.film.shoot(round);
        let frame = round.frame();
        let stepped = step(round);
        if round.frame() > frame {
            // The game knows the buttons of bots and replays too.
            let input = |seat| Input { buttons: round.game(seat).held(), ..Input::of_seat(given, seat) };
            self.input_log.push(&(0..round.seats()).map(input).collect::<Vec<_>>());
        }
        stepped
    }

    /// A film ends with the `caption`.
    pub fn finish(mut self, round: &Round, name: &str, caption: &str) -> Result<ScenarioRecording, Failure> {
        if let Some(replay) = self.played_again(round) {
            return Ok(ScenarioRecording::Game(replay));
        }
        self.film.shoot(round);
        self.film.replay(round, name, caption).map(ScenarioRecording::Film)
    }

    fn played_again(&self, round: &Round) -> Option<Replay> {
        let setup = Setup { players: vec![Player::Human; round.seats()], ..round.setup().clone() };
        let mut again = start_recorded(setup, round.bundle()).ok()?;
        let frames = |track: &Vec<(Input, u32)>| {
            track.clone().into_iter().flat_map(|(input, frames)| std::iter::repeat_n(input, frames as usize))
        };
        let mut tracks: Vec<_> = self.input_log.tracks.iter().map(frames).collect();
        for _ in 0..round.frame() {
            let inputs: [_; MAX_SEATS] =
                std::array::from_fn(|seat| tracks.get_mut(seat).and_then(Iterator::next).unwrap_or_default());
            if again.step(&inputs).is_err() {
                break;
            }
        }
        let ending = |round: &Round| (round.hash(), round.mode_error().map(|error| error.summary()));
        Replay::of(&again).filter(|_| ending(&again) == ending(round))
    }
}

/// A silent round of these scripts alone, which keeps its inputs.
pub(super) fn start_recorded(setup: Setup, scripts: Bundle) -> Result<Round, Failure> {
    Round::start(&Setup { record: true, ..setup }, Source::Recorded(&scripts, Printing::Muted))
}
