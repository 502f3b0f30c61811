//! The teams of a round.

use std::ops::Deref;

use super::{Game, Status};

/// Each seat's team and status at one moment.
pub struct Teams {
    seats: Vec<(u8, Status)>,
    in_use: bool,
}

impl Teams {
    /// `games` must be in seat order.
    pub fn of(games: impl IntoIterator<Item = impl Deref<Target = Game>>) -> Teams {
        let mut teams = Teams { seats: Vec::new(), in_use: false };
        for (seat, game) in games.into_iter().enumerate() {
            teams.seats.push((game.team_at(seat), game.status()));
            teams.in_use |= game.team.is_some();
        }
        teams
    }

    /// A seat's team, or `None` if the mode has set no teams. Results and boards then do not mention teams.
    pub fn shown(&self, seat: usize) -> Option<u8> {
        if self.in_use { Some(self.seats[seat].0) } else { None }
    }

    pub fn together(&self, seat: usize, other: usize) -> bool {
        self.seats[seat].0 == self.seats[other].0
    }

    /// The seats of a seat's team, itself included.
    pub fn members(&self, seat: usize) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(move |&other| self.together(seat, other))
    }

    /// Returns true if any member of the seat's team is still playing. While one is, the seat's ending may be
    /// overruled.
    pub fn plays_on(&self, seat: usize) -> bool {
        self.members(seat).any(|member| self.seats[member].1 == Status::Playing)
    }
}

impl Game {
    /// The team of this game when it is at a seat, which counts from 0.
    pub fn team_at(&self, seat: usize) -> u8 {
        self.team.unwrap_or(seat as u8 + 1)
    }
}
