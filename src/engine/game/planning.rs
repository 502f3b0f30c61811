//! What a player can work out from looking at a game.

use super::{Activity, Game};
use crate::engine::pilot::Course;
use crate::engine::search::Departure;
use crate::engine::space::Space;
use crate::engine::{Buttons, Capsule, Kicks, Pace, Routes};

impl Game {
    pub fn kicks(&self) -> &Kicks {
        &self.kicks
    }

    /// Runs `plan` on the capsule as it will be when the buttons next reach it.
    fn with_departure<T>(&self, plan: impl FnOnce(Departure, Course) -> T) -> Option<T> {
        let space = Space::of(&self.bottle);
        let mut departure =
            Departure { capsule: space.lifted(self.capsule?)?, pilot: self.pilot, frame: self.frame + 1 };
        if self.activity == Activity::Enter {
            departure.frame += self.wait;
            departure.pilot.fall = 0;
        }
        Some(plan(departure, Course { space: &space, rules: &self.rules, kicks: &self.kicks }))
    }

    /// Where the capsule can still come to rest, and by which buttons.
    pub fn routes(&self, pace: Pace) -> Routes {
        let size = (self.rules.width, self.rules.height);
        let find = |from: Departure, course: Course| {
            Routes::find(from, course, pace, size, self.bottle.count_placements(&self.kicks, &from.capsule))
        };
        self.with_departure(find).unwrap_or_default()
    }

    /// Where the capsule locks, on the last of these frames, if nothing else happens.
    pub fn destination(&self, buttons: &[Buttons]) -> Option<Capsule> {
        self.with_departure(|from, course| from.follow(buttons, course))?
    }
}
