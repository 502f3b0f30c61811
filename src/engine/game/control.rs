//! A capsule's life, from its appearance to its lock or the bottle's overflow.

use super::{Activity, Game, Status};
use crate::engine::pilot::{Moves, Surroundings};
use crate::engine::space::Space;
use crate::engine::{Buttons, Capsule, Event, Hook, MoveKind, Outcome};

impl Game {
    /// The cached [`Space`]. `capsule` must be the capsule in play.
    fn space(&mut self, capsule: &Capsule) -> &Space {
        self.space.get_or_insert_with(|| Space::of(&self.bottle, capsule))
    }

    pub(super) fn appear(&mut self) {
        let Some(capsule) = self.capsule else { return };
        if !self.fresh_capsule {
            // The capsule waited while the bottle resolved, and halves may have fallen into its cells.
            self.space = None;
            self.enter(Activity::Control, 0);
        } else if capsule.in_neck() || self.space(&capsule).fits(capsule.pose()) {
            self.enter(Activity::Enter, if self.frame == 0 { 0 } else { self.rules.control_delay });
        } else {
            self.top_out();
        }
    }

    pub(super) fn take_control(&mut self) {
        self.enter(Activity::Control, 0);
        if let Some(capsule) = self.capsule {
            self.fresh_capsule = false;
            self.pilot.begin_capsule();
            self.capsules += 1;
            self.announce(Event::Capsule(capsule), Hook::Capsule);
        }
    }

    #[inline(always)]
    pub(super) fn steer(&mut self, buttons: Buttons) {
        if self.space.is_none()
            && let Some(capsule) = self.capsule
        {
            let Some(lifted) = self.space(&capsule).lifted(capsule.pose()) else { return self.top_out() };
            self.capsule = Some(capsule.posed(lifted));
        }
        let (Some(capsule), Some(space)) = (&mut self.capsule, &self.space) else {
            return self.pilot.wait(buttons, &self.rules);
        };
        let surroundings = Surroundings { space, rules: &self.rules, kicks: &self.kicks };
        let mut pose = capsule.pose();
        let moves = self.pilot.steer(&mut pose, buttons, self.frame, surroundings);
        capsule.follow(pose);
        if moves.shifted {
            self.events.push(Event::Shift);
        }
        if let Some(rows) = moves.hard_dropped {
            self.events.push(Event::HardDrop { capsule: *capsule, rows });
        }
        for &turn in moves.turns.iter().flatten() {
            self.announce(Event::Turn(turn), Hook::Turn(turn));
        }
        if self.watches_moves {
            self.announce_moves(&moves);
        }
        if moves.landed {
            self.enter(Activity::Land, 0);
        }
    }

    /// Adds the hooks of a frame's moves around those of its turns, in the order in which they happened. No other hook
    /// is waiting when a capsule is steered.
    #[cold]
    fn announce_moves(&mut self, moves: &Moves) {
        if moves.shifted {
            self.hooks.push_front(Hook::Move(MoveKind::Shift, 1));
        }
        let hard_drop = moves.hard_dropped.filter(|&rows| rows > 0).map(|rows| Hook::Move(MoveKind::HardDrop, rows));
        match hard_drop.or(moves.fell.map(|kind| Hook::Move(kind, 1))) {
            Some(descent) if self.rules.fall_first => self.hooks.push_front(descent),
            Some(descent) => self.hooks.push_back(descent),
            None => {}
        }
    }

    pub(super) fn land(&mut self) {
        // `on_turn` runs between the blocked drop and here, and may have moved the capsule.
        if self.capsule.is_none_or(|capsule| self.space(&capsule).can_drop(capsule.pose())) {
            self.space = None;
            self.enter(Activity::Control, 0);
        } else if !self.lock() {
            self.top_out();
        }
    }

    /// Locks the capsule where it is. Returns false if none is under control, or if it is not in a free place.
    pub fn lock(&mut self) -> bool {
        let controlled = self.status == Status::Playing && matches!(self.activity, Activity::Control | Activity::Land);
        let Some(capsule) = self.capsule else { return false };
        if !controlled || !self.bottle_mut().lock(&capsule) {
            return false;
        }
        self.capsule = None;
        self.display.hint = None;
        self.outcome = Outcome::default();
        self.announce(Event::Lock(capsule), Hook::Lock(capsule));
        let activity = if self.rules.fall_after_lock {
            Activity::Fall
        } else if capsule.is_piece() {
            Activity::Split
        } else {
            Activity::Search
        };
        self.enter(activity, self.rules.landing_frames(capsule.y));
        true
    }

    fn top_out(&mut self) {
        self.announce(Event::TopOut, Hook::TopOut);
        self.enter(Activity::Overflow, 0);
    }

    /// Runs after `on_top_out`. Play continues if the hook has made room for the capsule, or has removed it.
    pub(super) fn overflow(&mut self) {
        let Some(capsule) = self.capsule else { return self.deal_after(self.rules.spawn_delay.max(1)) };
        let space = self.space(&capsule);
        let pose = capsule.pose();
        if space.fits(pose) || (pose.in_neck() && space.can_drop(pose)) {
            return self.appear();
        }
        self.capsule = None;
        self.spilled = Some(self.bottle.clone());
        self.bottle_mut().clear();
        self.end(Status::Lost);
    }
}
