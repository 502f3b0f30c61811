//! How well a set of weights played.

use std::fmt;

use crate::engine::Status;
use crate::round::Round;

/// In a game that was not won, each virus left counts as this many frames.
const FRAMES_PER_VIRUS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Goal {
    /// Win, in as few frames as possible
    Win,
    /// Score as much as possible
    Score,
    /// Last as long as possible
    Survive,
}

/// The first seat's results, summed over some games.
#[derive(Clone, Copy, Default)]
pub struct TrialResults {
    games: u64,
    pub wins: u64,
    frames: f64,
    score: f64,
    /// How well the games met the goal. More is better.
    pub fitness: f64,
}

impl TrialResults {
    pub fn of(round: &Round, goal: Goal, max_frames: u32) -> TrialResults {
        let game = round.game(0);
        let won = game.status() == Status::Won;
        let frames = f64::from(game.frame());
        let score = game.score() as f64;
        let fitness = match goal {
            Goal::Win if won => -frames,
            Goal::Win => -f64::from(max_frames) - FRAMES_PER_VIRUS * f64::from(game.viruses_left()),
            Goal::Score => score,
            Goal::Survive if won => max_frames.into(),
            Goal::Survive => frames,
        };
        TrialResults { games: 1, wins: won.into(), frames, score, fitness }
    }

    pub fn plus(self, other: &TrialResults) -> TrialResults {
        TrialResults {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            frames: self.frames + other.frames,
            score: self.score + other.score,
            fitness: self.fitness + other.fitness,
        }
    }
}

impl fmt::Display for TrialResults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let TrialResults { wins, games, .. } = *self;
        let [frames, score] = [self.frames, self.score].map(|sum| sum / games as f64);
        write!(out, "won {wins} of {games}, mean frames {frames:.0}, mean score {score:.0}")
    }
}
