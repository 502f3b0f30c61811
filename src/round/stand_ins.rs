//! Bots that play in a round which is stepped elsewhere. They are outside it, so rewinding it never makes them think twice.

use std::path::Path;

use super::Round;
use crate::engine::{Game, Input};
use crate::lua::ScriptError;
use crate::mods::{Failure, Library, Loader};
use crate::script::{MAX_SEATS, Opening, Player, Program, Setup};

/// Holds a round that is never stepped, for its seats.
pub struct StandIns(Round);

impl StandIns {
    /// `bots` are seats and requests. The mode comes from one library, and they from another.
    pub fn new(setup: &Setup, modes: &Library, bots: &[(usize, String)], own: &Library) -> Result<StandIns, Failure> {
        let here = Path::new("");
        let program = Program::alone(Loader::new(&modes.muted(), here), setup.seed)?;
        let mut round = Round::seated(setup, program, Opening::default())?;
        for (seat, request) in bots {
            round.seat_player(*seat, Player::Bot(request.clone()), own, here)?;
        }
        Ok(StandIns(round))
    }

    /// `given`, with each bot's input for these games in its place.
    pub fn inputs(&mut self, games: Vec<Game>, given: &[Input]) -> Result<[Input; MAX_SEATS], ScriptError> {
        self.0.seats.iter().zip(games).for_each(|(seat, game)| *seat.game.borrow_mut() = game);
        self.0.ask_bots(given)
    }
}
