//! Bots that give a round its inputs from outside, as people do. They are not part of the round, so a rollback never asks
//! them about a frame twice.

use std::path::Path;

use super::{Controller, Round};
use crate::engine::{Game, Input};
use crate::lua::ScriptError;
use crate::mods::{Failure, Library};
use crate::script::{MAX_SEATS, SeatCopies};

pub struct OutsideBots {
    seats: SeatCopies,
    controllers: Vec<(usize, Controller)>,
}

impl OutsideBots {
    /// `bots` are seats of `round`, each with the name or path of its bot.
    pub fn new(round: &Round, bots: &[(usize, String)], library: &Library) -> Result<OutsideBots, Failure> {
        let seats = round.copy_seats();
        let mut controllers = Vec::new();
        for (seat, request) in bots {
            let controller =
                Controller::seated(library, Path::new(""), request, seats.seat(*seat), round.setup().seed)?;
            controllers.push((*seat, controller));
        }
        Ok(OutsideBots { seats, controllers })
    }

    /// Returns `given`, with each bot's input for these games in its seat's place.
    pub fn inputs(&mut self, games: Vec<Game>, given: &[Input]) -> Result<[Input; MAX_SEATS], ScriptError> {
        self.seats.show(games);
        let mut inputs = std::array::from_fn(|seat| Input::of_seat(given, seat));
        for (seat, controller) in &mut self.controllers {
            inputs[*seat] = controller.input()?;
        }
        Ok(inputs)
    }
}
