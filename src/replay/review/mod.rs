//! The coach: compares each move of a game with the move that the expert would have made, and says why it was worse.
//!
//! A [`MoveJudge`] watches one seat of any game, live or recorded, and gives a verdict as each capsule locks. `hands`
//! measures how fast that player is, `reason` explains a verdict, `picks` chooses the mistakes to show, and `comparison`
//! plays one out. A [`Reviewer`] shows a whole replay to a judge. That is slow, so it works a little at a time.

mod comparison;
mod hands;
mod judge;
mod picks;
mod reason;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{Replay, ReplayCursor};
use crate::engine::{Bottle, Capsule, Event, FRAMES_PER_SECOND, Game};
use crate::round::{Printing, Round};
pub use comparison::Comparison;
pub use judge::MoveJudge;
pub use reason::{Reason, ReasonKind};
#[cfg(test)]
pub use tests::sample as sample_review;

/// A smaller loss is within the error of the expert's estimate.
const MIN_MISTAKE_SECONDS: f64 = 1.0;
/// A move that loses less is about as good as the best.
const GOOD_MOVE_SECONDS: f64 = 0.5;
/// An overflow is priced at over a minute, and would outweigh every other move of a game.
const MAX_SECONDS_A_MOVE: f64 = 10.0;

#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The capsule's number, from 1.
    pub capsule: u32,
    /// How many times the bottle had been set up again.
    pub restarts: u32,
    /// The frame on which the capsule came under control.
    pub frame: u32,
    /// The frame on which it locked.
    pub locked: u32,
    /// The bottle and the capsule on the first of those frames.
    pub bottle: Bottle,
    pub dealt: Capsule,
    pub played: Capsule,
    /// The expert's placement. It equals `played` if the expert found nothing better.
    pub better: Capsule,
    pub seconds_lost: f64,
    /// These two add up to the frames that the move took beyond the quickest way to the same place.
    pub steering_frames: u32,
    pub hesitating_frames: u32,
    /// `None` for a move that is about as good as the best.
    pub fault: Option<Rc<Fault>>,
}

#[derive(Debug)]
pub struct Fault {
    pub reason: Reason,
    /// The game as the capsule came under control.
    pub game: Game,
}

/// One of the few mistakes that the coach shows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    /// An index into [`Review::moves`].
    pub index: usize,
    /// The capsule at which the pile that this move began reached the neck.
    pub led_to: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    pub seat: usize,
    pub moves: Vec<ReviewedMove>,
    /// The frame on which each chain ended, and how many waves it had.
    pub chains: Vec<(u32, u16)>,
    /// Up to three, the costliest first.
    pub picks: Vec<Pick>,
    pub viruses_cleared: u32,
    /// Without the frames on which the game was halted.
    pub frames_played: u32,
}

/// Where a game's time went, in seconds.
pub struct TimeLost {
    pub placement: f64,
    pub steering: f64,
    pub hesitating: f64,
}

fn seconds(frames: u32) -> f64 {
    f64::from(frames) / f64::from(FRAMES_PER_SECOND)
}

impl ReviewedMove {
    pub fn is_mistake(&self) -> bool {
        self.seconds_lost >= MIN_MISTAKE_SECONDS
    }

    /// `None` unless the move is a mistake.
    pub fn reason(&self) -> Option<&Reason> {
        self.fault.as_ref().filter(|_| self.is_mistake()).map(|fault| &fault.reason)
    }
}

impl Review {
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|reviewed| reviewed.is_mistake())
    }

    /// The moves of the picks.
    pub fn worst(&self) -> Vec<&ReviewedMove> {
        self.picks.iter().map(|pick| &self.moves[pick.index]).collect()
    }

    /// Returns the index of the move whose capsule is under control on this frame.
    pub fn index_at(&self, frame: u32) -> Option<usize> {
        let later = self.moves.partition_point(|reviewed| reviewed.locked <= frame);
        (self.moves.get(later)?.frame <= frame).then_some(later)
    }

    pub fn at(&self, frame: u32) -> Option<&ReviewedMove> {
        self.index_at(frame).map(|index| &self.moves[index])
    }

    /// The total that players see.
    pub fn capped_seconds_lost(&self) -> f64 {
        self.moves.iter().map(|reviewed| reviewed.seconds_lost.min(MAX_SECONDS_A_MOVE)).sum()
    }

    pub fn time_lost(&self) -> TimeLost {
        TimeLost {
            placement: self.moves.iter().map(|reviewed| reviewed.seconds_lost).sum(),
            steering: seconds(self.moves.iter().map(|reviewed| reviewed.steering_frames).sum()),
            hesitating: seconds(self.moves.iter().map(|reviewed| reviewed.hesitating_frames).sum()),
        }
    }
}

pub struct Reviewer {
    review: Review,
    round: Round,
    cursor: ReplayCursor,
    judge: MoveJudge,
}

impl Reviewer {
    pub fn new(replay: &Replay, seat: usize) -> Result<Reviewer, String> {
        let round = replay.start(Printing::Muted).map_err(|failure| format!("the replay cannot start: {failure}"))?;
        let mut judge = MoveJudge::new(&round, seat).map_err(|failure| failure.to_string())?;
        judge.cut_to(0, &round.game(seat));
        Ok(Reviewer { review: Review { seat, ..Review::default() }, round, cursor: ReplayCursor::default(), judge })
    }

    pub fn is_done(&self, replay: &Replay) -> bool {
        self.cursor.frame() == replay.summary.frames
    }

    /// Continues the review for about `time`.
    pub fn work(&mut self, replay: &Replay, time: Duration) -> Result<(), String> {
        let started = Instant::now();
        while !self.is_done(replay) {
            self.cursor.step(replay, &mut self.round).map_err(|divergence| divergence.to_string())?;
            let games = self.round.games();
            let verdict = self.judge.observe(self.cursor.frame(), &Vec::from_iter(games.iter().map(|game| &**game)));
            self.review.moves.extend(verdict.map_err(|error| error.to_string())?);
            for event in &games[self.review.seat].events {
                if let Event::Settle(outcome) = event
                    && outcome.chain > 1
                {
                    self.review.chains.push((self.cursor.frame(), outcome.chain));
                }
            }
            if started.elapsed() >= time {
                break;
            }
        }
        Ok(())
    }

    /// Returns the review of the frames so far.
    pub fn finish(self) -> Review {
        let game = self.round.game(self.review.seat);
        Review {
            picks: picks::choose(&self.review.moves),
            viruses_cleared: game.tallies.game.viruses,
            frames_played: game.played(),
            ..self.review
        }
    }
}
