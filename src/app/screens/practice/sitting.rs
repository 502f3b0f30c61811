//! A few drills, played one after another.

use std::collections::VecDeque;

use crate::app::ui::Context;
use crate::replay::ReasonKind;
use crate::store::{Drill, Drills, now_in_seconds};

const DRILLS_A_SITTING: usize = 10;

pub struct Sitting {
    /// The first is being played. A missed drill is added at the end, once.
    queue: VecDeque<Drill>,
    /// How many different drills there are, how many of them have been left behind, and how many were tried and solved.
    count: usize,
    passed: usize,
    tried: usize,
    solved: usize,
    is_first_try: bool,
}

impl Sitting {
    /// Takes the drills that are due, or else those that are due soonest.
    pub fn of(kind: Option<ReasonKind>, context: &Context) -> Option<Sitting> {
        let drills = Drills::read(context.library.home()?, &|text| context.saves.warn(text));
        let all = drills.in_order(kind);
        let due = Vec::from_iter(all.iter().copied().filter(|drill| drill.is_due(now_in_seconds())));
        let queue =
            VecDeque::from_iter(if due.is_empty() { all } else { due }.into_iter().take(DRILLS_A_SITTING).cloned());
        Some(Sitting { count: queue.len(), queue, passed: 0, tried: 0, solved: 0, is_first_try: true })
    }

    pub fn current(&self) -> Option<&Drill> {
        self.queue.front()
    }

    pub fn title(&self) -> String {
        if self.passed < self.count {
            format!("Drill {} of {}", self.passed + 1, self.count)
        } else {
            "Once more".into()
        }
    }

    /// Only a drill's first try counts. After that the player has seen the answer.
    pub fn note_try(&mut self, is_solved: bool, context: &Context) {
        if !std::mem::take(&mut self.is_first_try) || self.passed >= self.count {
            return;
        }
        let (Some(drill), Some(home)) = (self.queue.front(), context.library.home()) else { return };
        Drills::note_try(home, drill, is_solved, now_in_seconds(), &|text| context.saves.warn(text));
        self.tried += 1;
        if is_solved {
            self.solved += 1;
        } else {
            self.queue.push_back(drill.clone());
        }
    }

    pub fn advance(&mut self) {
        self.queue.pop_front();
        self.passed += 1;
        self.is_first_try = true;
    }

    /// `None` if no drill was tried.
    pub fn summary(&self) -> Option<String> {
        (self.tried > 0).then(|| format!("You solved {} of {} at the first try.", self.solved, self.tried))
    }
}
