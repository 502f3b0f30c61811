//! Whether a puzzle can be solved, worked out beside the window.

use std::time::Duration;

use crate::engine::{Capsule, Kicks, Solution};
use crate::mods::Task;
use crate::mods::steps::pause;
use crate::render::Color;
use crate::store::puzzles::{Flaw, Puzzle};

/// The work between two pauses, which is about a millisecond in a page.
const SLICE: u64 = 3000;

pub struct Verdict {
    puzzle: Puzzle,
    task: Task<Solution>,
    solution: Option<Solution>,
}

impl Verdict {
    pub fn on(puzzle: &Puzzle) -> Verdict {
        let mut task = Task::default();
        if puzzle.flaw().is_none() {
            let puzzle = puzzle.clone();
            task.queue_in_steps(async move || {
                let kicks = Kicks::standard(&Puzzle::rules());
                let mut solving = puzzle.bottle.begin_solving(&kicks, &puzzle.dealt());
                let mut work = Solution::THOROUGH;
                loop {
                    match solving.advance(&mut work, SLICE) {
                        Some(solution) => return solution,
                        None => pause().await,
                    }
                }
            });
        }
        Verdict { puzzle: puzzle.clone(), task, solution: None }
    }

    /// Says whether it has changed.
    pub fn follow(&mut self, puzzle: &Puzzle, time_budget: Duration) -> bool {
        let outdated = !self.puzzle.plays_like(puzzle);
        if outdated {
            *self = Verdict::on(puzzle);
        }
        self.task.poll(time_budget).map(|solution| self.solution = Some(solution)).is_some() || outdated
    }

    /// Empty if no solution is known.
    pub fn placements(&self) -> &[Capsule] {
        if let Some(Solution::Found(placements)) = &self.solution { placements } else { &[] }
    }

    pub fn words(&self) -> (String, Color) {
        let (words, color) = match (self.puzzle.flaw(), &self.solution) {
            (Some(Flaw::NoVirus), _) => ("Paint a virus to clear.", Color::MUTED),
            (Some(Flaw::Blocked), _) => ("Leave the two cells under the neck empty.", Color::RED),
            (None, None) => ("Thinking…", Color::MUTED),
            (None, Some(Solution::Impossible)) => ("It cannot be solved with these capsules.", Color::RED),
            (None, Some(Solution::Unknown)) => {
                ("There are too many ways to try them all. Play it to be sure.", Color::GOLD)
            }
            (None, Some(Solution::Found(placements))) => {
                let (needed, given) = (placements.len(), self.puzzle.capsules.len());
                let capsules = if needed == 1 { "capsule" } else { "capsules" };
                let spare = if needed < given { format!(", with {} to spare", given - needed) } else { String::new() };
                return (format!("It can be solved in {needed} {capsules}{spare}."), Color::GREEN);
            }
        };
        (words.into(), color)
    }
}
