//! Seats that belong to no round. A bot that sits in one sees whichever games it is shown.

use std::rc::Rc;

use super::Seat;
use super::saved::{Memory, Saved};
use crate::engine::Game;

/// The copies have all that a bot may see of a round: its mode, options, date and games. They lack the mode's Lua state.
pub struct SeatCopies(Vec<Rc<Seat>>);

impl SeatCopies {
    pub fn of(seats: &[Rc<Seat>]) -> SeatCopies {
        let copy = |seat: &Rc<Seat>| {
            let memory = Memory::new(Saved::default(), seat.memory.today.clone(), seat.memory.practice);
            let game = seat.game.borrow().clone();
            let copy = Seat::new(seat.index, game, seat.mode.clone(), seat.options.clone(), Rc::new(memory), 0);
            Rc::new(Seat { attended: seat.attended, ..copy })
        };
        let copies: Vec<_> = seats.iter().map(copy).collect();
        Seat::introduce(copies.iter());
        SeatCopies(copies)
    }

    pub fn seat(&self, seat: usize) -> &Rc<Seat> {
        &self.0[seat]
    }

    /// Replaces the games, in the order of the seats.
    pub fn show(&self, games: Vec<Game>) {
        for (seat, game) in self.0.iter().zip(games) {
            seat.game.replace(game);
        }
    }
}
