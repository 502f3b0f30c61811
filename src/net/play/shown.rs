//! The games that are on show.

use crate::engine::{Event, Game, Status};
use crate::round::Round;

/// A game for each seat. It only moves forward, so no frame is animated or heard twice, even after a rollback.
pub struct ShownGames(Vec<Game>);

impl ShownGames {
    /// The round as it stands, without the events of its last frame.
    pub fn of(round: &Round) -> ShownGames {
        let mut games: Vec<_> = round.games().iter().map(|game| Game::clone(game)).collect();
        for game in &mut games {
            game.events.clear();
        }
        ShownGames(games)
    }

    pub fn games(&self) -> &[Game] {
        &self.0
    }

    /// An ending is shown only once it is confirmed. Until then the seat stands still.
    pub fn show_predicted(&mut self, seat: usize, game: Game) {
        let shown = &mut self.0[seat];
        if game.frame() > shown.frame() && game.status() == Status::Playing && shown.status() == Status::Playing {
            *shown = game;
        }
    }

    pub fn show_confirmed(&mut self, round: &Round) {
        for (seat, shown) in self.0.iter_mut().enumerate() {
            let game = round.game(seat);
            if game.frame() > shown.frame() {
                shown.clone_from(&game);
            } else if game.status() != shown.status() {
                // The other events of this frame were shown when it was predicted.
                shown.clone_from(&game);
                shown.events.retain(|event| matches!(event, Event::End(_)));
            }
        }
    }
}
