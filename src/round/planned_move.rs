//! A chosen placement, and the buttons that are still to be pressed to get there.

use crate::engine::{Buttons, Capsule, Game};

#[derive(Clone)]
pub struct PlannedMove {
    placement: Capsule,
    buttons: std::vec::IntoIter<Buttons>,
    /// The game's count of capsules when the plan was made.
    capsules: u32,
    /// The game's revision when the buttons were last known to lead there.
    revision: u32,
}

impl PlannedMove {
    pub fn new(game: &Game, placement: Capsule, buttons: Vec<Buttons>) -> PlannedMove {
        PlannedMove { placement, buttons: buttons.into_iter(), capsules: game.capsules(), revision: game.revision() }
    }

    /// This frame's buttons, unless the plan is done or the mode has spoilt it.
    #[inline]
    pub fn next(&mut self, game: &Game) -> Option<Buttons> {
        let unchanged = std::mem::replace(&mut self.revision, game.revision()) == game.revision();
        let holds = self.capsules == game.capsules()
            && (unchanged || game.destination(self.buttons.as_slice()) == Some(self.placement));
        self.buttons.next().filter(|_| holds)
    }
}
