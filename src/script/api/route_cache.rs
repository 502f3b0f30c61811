//! The placements that one bot can reach.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::engine::{Game, Pace, Routes};

/// The routes that one player can take. They are cached, since a bot asks for them and the round then follows one.
#[derive(Default)]
pub struct RouteCache {
    pub pace: Cell<Pace>,
    latest: RefCell<Option<(Moment, Rc<Routes>)>>,
}

/// A game's frame and revision, and the pace.
type Moment = (u32, u32, Pace);

impl RouteCache {
    /// Makes these the routes for the game's current moment.
    pub fn set(&self, game: &Game, routes: Rc<Routes>) {
        self.latest.replace(Some(((game.frame(), game.revision(), self.pace.get()), routes)));
    }

    pub fn routes(&self, game: &Game) -> Rc<Routes> {
        let now = (game.frame(), game.revision(), self.pace.get());
        let mut latest = self.latest.borrow_mut();
        latest.take_if(|(then, _)| *then != now);
        latest.get_or_insert_with(|| (now, Rc::new(game.routes(self.pace.get())))).1.clone()
    }
}
