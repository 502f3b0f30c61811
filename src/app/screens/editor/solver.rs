//! Solves a puzzle in the background, to tell the player whether it can be solved.

use std::time::Duration;

use crate::engine::{Capsule, Kicks, Solution};
use crate::mods::Task;
use crate::mods::steps::pause;
use crate::render::Argb;
use crate::store::puzzles::{Flaw, Puzzle};

/// The work between two pauses, which is about a millisecond in a page.
const WORK_PER_PAUSE: u64 = 3000;

pub struct BackgroundSolver {
    puzzle: Puzzle,
    task: Task<Solution>,
    solution: Option<Solution>,
}

impl BackgroundSolver {
    pub fn on(puzzle: &Puzzle) -> BackgroundSolver {
        let mut task = Task::default();
        if puzzle.flaw().is_none() {
            let puzzle = puzzle.clone();
            task.queue_in_steps(async move || {
                let kicks = Kicks::standard(&Puzzle::rules());
                let mut solving = puzzle.bottle.begin_solving(&kicks, &puzzle.dealt());
                let mut work = Solution::THOROUGH;
                loop {
                    match solving.advance(&mut work, WORK_PER_PAUSE) {
                        Some(solution) => return solution,
                        None => pause().await,
                    }
                }
            });
        }
        BackgroundSolver { puzzle: puzzle.clone(), task, solution: None }
    }

    /// Starts again if the puzzle has changed. Returns true if the result to show has changed.
    pub fn follow(&mut self, puzzle: &Puzzle, time_budget: Duration) -> bool {
        let outdated = !self.puzzle.plays_like(puzzle);
        if outdated {
            *self = BackgroundSolver::on(puzzle);
        }
        let Some(solution) = self.task.poll(time_budget) else { return outdated };
        self.solution = Some(solution);
        true
    }

    /// Empty if no solution is known.
    pub fn placements(&self) -> &[Capsule] {
        if let Some(Solution::Found(placements)) = &self.solution { placements } else { &[] }
    }

    pub fn text(&self) -> (String, Argb) {
        let (text, color) = match (self.puzzle.flaw(), &self.solution) {
            (Some(Flaw::NoVirus), _) => ("Paint a virus to clear.", Argb::MUTED),
            (Some(Flaw::Blocked), _) => ("Leave the two cells under the neck empty.", Argb::RED),
            (None, None) => ("Thinking…", Argb::MUTED),
            (None, Some(Solution::Impossible)) => ("It cannot be solved with these capsules.", Argb::RED),
            (None, Some(Solution::Unknown)) => {
                ("There are too many ways to try them all. Play it to be sure.", Argb::GOLD)
            }
            (None, Some(Solution::Found(placements))) => {
                let needed = placements.len();
                let given = self.puzzle.capsules.len();
                let capsules = if needed == 1 { "capsule" } else { "capsules" };
                let spare = if needed < given { format!(", with {} to spare", given - needed) } else { String::new() };
                return (format!("It can be solved in {needed} {capsules}{spare}."), Argb::GREEN);
            }
        };
        (text.into(), color)
    }
}
