//! A chosen placement, and the buttons that are still to be pressed to get there.

use crate::engine::{Buttons, Capsule, Game, Phase};

/// The little of a game that says whether a plan still holds.
#[derive(Clone, Copy)]
pub struct Progress {
    pub phase: Phase,
    capsules: u32,
    revision: u32,
}

impl Progress {
    pub fn of(game: &Game) -> Progress {
        Progress { phase: game.phase(), capsules: game.capsules(), revision: game.revision() }
    }
}

#[derive(Clone)]
pub struct PlannedMove {
    pub placement: Capsule,
    buttons: std::vec::IntoIter<Buttons>,
    /// The game's count of capsules when the plan was made.
    capsules: u32,
    /// The game's revision when the buttons were last known to reach the placement.
    revision: u32,
}

impl PlannedMove {
    pub fn new(game: &Game, placement: Capsule, buttons: Vec<Buttons>) -> PlannedMove {
        PlannedMove { placement, buttons: buttons.into_iter(), capsules: game.capsules(), revision: game.revision() }
    }

    /// As [`PlannedMove::next`], but gives up and changes nothing if the mode has changed the game.
    pub fn next_if_unchanged(&mut self, progress: Progress) -> Option<Buttons> {
        if (self.capsules, self.revision) == (progress.capsules, progress.revision) {
            self.buttons.next()
        } else {
            None
        }
    }

    /// Returns this frame's buttons, or `None` if the plan is finished or the mode has made it invalid.
    #[inline]
    pub fn next(&mut self, game: &Game) -> Option<Buttons> {
        let is_unchanged = self.revision == game.revision();
        self.revision = game.revision();
        let is_valid = self.capsules == game.capsules()
            && (is_unchanged || game.destination(self.buttons.as_slice()) == Some(self.placement));
        let buttons = self.buttons.next();
        if is_valid { buttons } else { None }
    }
}
