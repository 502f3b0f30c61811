//! What a player can work out from looking at a game.

use super::{Activity, Game};
use crate::engine::pilot::Surroundings;
use crate::engine::search::ControlState;
use crate::engine::space::Space;
use crate::engine::{Bottle, Buttons, Capsule, Kicks, Pace, Routes};

impl Game {
    pub fn kicks(&self) -> &Kicks {
        &self.kicks
    }

    /// The bottle with its hidden cells emptied, or `None` if no cell is hidden. After an overflow this is based on
    /// [`Game::spilled`].
    pub fn visible_bottle(&self) -> Option<Bottle> {
        let hidden = &self.display.hidden;
        if !hidden.any() {
            return None;
        }
        let whole = self.spilled().unwrap_or(&self.bottle);
        let mut visible = whole.clone();
        for placed in whole.cells().filter(|placed| hidden.has(placed.x, placed.y)) {
            visible.set(placed.x, placed.y, None);
        }
        Some(visible)
    }

    /// Calls `plan` with the capsule as it will be on the next frame on which buttons can move it.
    fn with_start_state<T>(&self, plan: impl FnOnce(Capsule, ControlState, Surroundings) -> T) -> Option<T> {
        let capsule = self.capsule?;
        let space = Space::of(&self.bottle, &capsule);
        let mut start = ControlState { pose: space.lifted(capsule.pose())?, pilot: self.pilot, frame: self.frame + 1 };
        if self.activity == Activity::Enter {
            start.frame += self.wait;
            start.pilot.begin_capsule();
        }
        Some(plan(
            capsule.posed(start.pose),
            start,
            Surroundings { space: &space, rules: &self.rules, kicks: &self.kicks },
        ))
    }

    /// Where the capsule can still come to rest, and by which buttons.
    pub fn routes(&self, pace: Pace) -> Routes {
        let find = |capsule, from, surroundings: Surroundings| {
            Routes::find(&capsule, from, surroundings, pace, self.bottle.count_placements(&self.kicks, &capsule))
        };
        self.with_start_state(find).unwrap_or_default()
    }

    /// Where the capsule locks, on the last of these frames, if nothing else happens.
    pub fn destination(&self, buttons: &[Buttons]) -> Option<Capsule> {
        self.with_start_state(|capsule, from, surroundings| {
            from.follow(buttons, surroundings).map(|pose| capsule.posed(pose))
        })?
    }

    /// Where the capsule would land if it went straight down.
    pub fn ghost(&self) -> Option<Capsule> {
        let capsule = self.capsule?;
        let landing = capsule.posed(Space::of(&self.bottle, &capsule).landing(capsule.pose()));
        if landing.in_neck() { None } else { Some(landing) }
    }
}
