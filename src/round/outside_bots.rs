//! Bots that give a round its inputs from outside, as people do. They are not part of the round, so a rollback never asks
//! them about a frame twice.

use std::path::Path;

use super::{Autopilot, Round};
use crate::engine::{Game, Input};
use crate::lua::ScriptError;
use crate::mods::{Failure, Library};
use crate::script::{Bot, MAX_SEATS, SeatCopies};

pub struct OutsideBots {
    seats: SeatCopies,
    autopilots: Vec<(usize, Autopilot)>,
}

impl OutsideBots {
    /// `bots` are seats of `round`, each with the name or path of its bot.
    pub fn new(round: &Round, bots: &[(usize, String)], library: &Library) -> Result<OutsideBots, Failure> {
        let seats = round.copy_seats();
        let mut autopilots = Vec::new();
        for (seat, request) in bots {
            let bot = Bot::seated(library, Path::new(""), request, seats.seat(*seat), round.setup().seed)?;
            autopilots.push((*seat, Autopilot::new(bot)));
        }
        Ok(OutsideBots { seats, autopilots })
    }

    /// Returns `given`, with each bot's input for these games in its seat's place.
    pub fn inputs(&mut self, games: Vec<Game>, given: &[Input]) -> Result<[Input; MAX_SEATS], ScriptError> {
        self.seats.show(games);
        let mut inputs = std::array::from_fn(|seat| Input::of_seat(given, seat));
        for (seat, autopilot) in &mut self.autopilots {
            inputs[*seat] = autopilot.input()?;
        }
        Ok(inputs)
    }
}
