//! How well a set of weights played.

use std::fmt;

use crate::engine::Status;
use crate::round::Round;

/// Among games that were not won, a virus left counts as this many frames.
const FRAMES_A_VIRUS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Goal {
    /// Win, in as few frames as possible
    Win,
    /// Score as much as possible
    Score,
    /// Last as long as possible
    Survive,
}

/// Sums over some games of the first seat.
#[derive(Clone, Copy, Default)]
pub struct Results {
    games: u64,
    pub wins: u64,
    frames: f64,
    score: f64,
    /// What the goal makes of them. More is better.
    pub merit: f64,
}

impl Results {
    pub fn of(round: &Round, goal: Goal, max_frames: u32) -> Results {
        let game = round.game(0);
        let (won, frames, score) = (game.status() == Status::Won, f64::from(game.frame()), game.score() as f64);
        let merit = match goal {
            Goal::Win if won => -frames,
            Goal::Win => -f64::from(max_frames) - FRAMES_A_VIRUS * f64::from(game.viruses_left()),
            Goal::Score => score,
            Goal::Survive if won => max_frames.into(),
            Goal::Survive => frames,
        };
        Results { games: 1, wins: won.into(), frames, score, merit }
    }

    pub fn plus(self, other: &Results) -> Results {
        Results {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            frames: self.frames + other.frames,
            score: self.score + other.score,
            merit: self.merit + other.merit,
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (wins, games) = (self.wins, self.games);
        let [frames, score] = [self.frames, self.score].map(|sum| sum / games as f64);
        write!(out, "won {wins} of {games}, mean frames {frames:.0}, mean score {score:.0}")
    }
}
