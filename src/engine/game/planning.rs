//! What a player can work out from looking at a game.

use super::{Activity, Game};
use crate::engine::pilot::Course;
use crate::engine::search::Departure;
use crate::engine::space::Space;
use crate::engine::{Bottle, Buttons, Capsule, Kicks, Pace, Routes};

impl Game {
    pub fn kicks(&self) -> &Kicks {
        &self.kicks
    }

    /// The bottle, or what it spilled, with the hidden cells empty. `None` if none is hidden.
    pub fn visible_bottle(&self) -> Option<Bottle> {
        let (whole, hidden) = (self.spilled().unwrap_or(&self.bottle), &self.display.hidden);
        let mut seen = hidden.any().then(|| whole.clone())?;
        whole.cells().filter(|at| hidden.has(at.x, at.y)).for_each(|at| seen.set(at.x, at.y, None));
        Some(seen)
    }

    /// Runs `plan` on the capsule as it will be when the buttons next reach it.
    fn with_departure<T>(&self, plan: impl FnOnce(Capsule, Departure, Course) -> T) -> Option<T> {
        let capsule = self.capsule?;
        let space = Space::of(&self.bottle, &capsule);
        let mut departure = Departure { pose: space.lifted(capsule.pose())?, pilot: self.pilot, frame: self.frame + 1 };
        if self.activity == Activity::Enter {
            departure.frame += self.wait;
            departure.pilot.begin_capsule();
        }
        Some(plan(
            capsule.posed(departure.pose),
            departure,
            Course { space: &space, rules: &self.rules, kicks: &self.kicks },
        ))
    }

    /// Where the capsule can still come to rest, and by which buttons.
    pub fn routes(&self, pace: Pace) -> Routes {
        let find = |capsule, from, course: Course| {
            Routes::find(&capsule, from, course, pace, self.bottle.count_placements(&self.kicks, &capsule))
        };
        self.with_departure(find).unwrap_or_default()
    }

    /// Where the capsule locks, on the last of these frames, if nothing else happens.
    pub fn destination(&self, buttons: &[Buttons]) -> Option<Capsule> {
        self.with_departure(|capsule, from, course| from.follow(buttons, course).map(|pose| capsule.posed(pose)))?
    }

    /// Where the capsule would land if it went straight down.
    pub fn ghost(&self) -> Option<Capsule> {
        let landing = |capsule: Capsule| capsule.posed(Space::of(&self.bottle, &capsule).landing(capsule.pose()));
        self.capsule.map(landing).filter(|landing| !landing.in_neck())
    }
}
