//! Compares each move of a replay with the move that the expert would have made.
//!
//! The reviewer plays the replay and watches one seat. When a capsule comes under control, it keeps a copy of the game.
//! When that capsule locks, it shows the copy to the expert, which estimates how much time the played placement lost
//! against its own choice. The expert never changes the round, so the replay still verifies.
//!
//! A review is slow. [`Reviewer::work`] does a little at a time, so that the window stays responsive.

use std::time::{Duration, Instant};

use super::{Replay, ReplayCursor};
use crate::engine::{Capsule, Event, FRAMES_PER_SECOND, Game, Phase};
use crate::round::{Printing, Round};
use crate::script::{Bot, SeatCopies};

/// A smaller loss is within the error of the expert's estimate.
const MIN_MISTAKE_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedMove {
    /// The capsule's number, from 1.
    pub capsule: u32,
    /// The frame on which the capsule came under control.
    pub frame: u32,
    /// The frame on which it locked.
    pub locked: u32,
    pub played: Capsule,
    /// The expert's placement. It equals `played` if the expert found nothing better.
    pub better: Capsule,
    pub seconds_lost: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    pub seat: usize,
    pub moves: Vec<ReviewedMove>,
    /// The frame on which each chain ended, and how many waves it had.
    pub chains: Vec<(u32, u16)>,
}

impl ReviewedMove {
    pub fn is_mistake(&self) -> bool {
        self.seconds_lost >= MIN_MISTAKE_SECONDS
    }
}

impl Review {
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|reviewed| reviewed.is_mistake())
    }

    /// Up to three mistakes, the costliest first.
    pub fn worst(&self) -> Vec<ReviewedMove> {
        let mut worst = Vec::from_iter(self.mistakes().copied());
        worst.sort_by(|left, right| right.seconds_lost.total_cmp(&left.seconds_lost));
        worst.truncate(3);
        worst
    }

    /// Returns the move whose capsule is under control on this frame.
    pub fn at(&self, frame: u32) -> Option<&ReviewedMove> {
        let later = self.moves.partition_point(|reviewed| reviewed.locked <= frame);
        self.moves.get(later).filter(|reviewed| reviewed.frame <= frame)
    }
}

pub struct Reviewer {
    pub review: Review,
    round: Round,
    cursor: ReplayCursor,
    /// The expert uses these in place of the round's seats, because it is asked about earlier frames.
    seats: SeatCopies,
    expert: Bot,
    /// The frame on which the current capsule came under control, and the game on that frame.
    capsule_start: Option<(u32, Game)>,
}

impl Reviewer {
    pub fn new(replay: &Replay, seat: usize) -> Result<Reviewer, String> {
        let round = replay.start(Printing::Muted).map_err(|failure| format!("the replay cannot start: {failure}"))?;
        let review = Review { seat, ..Review::default() };
        let seats = round.copy_seats();
        let expert = Bot::adviser(seats.seat(seat)).map_err(|failure| failure.to_string())?;
        let mut reviewer =
            Reviewer { review, round, cursor: ReplayCursor::default(), seats, expert, capsule_start: None };
        reviewer.remember_capsule_start();
        Ok(reviewer)
    }

    pub fn is_done(&self, replay: &Replay) -> bool {
        self.cursor.frame() == replay.summary.frames
    }

    /// Continues the review for about `time`.
    pub fn work(&mut self, replay: &Replay, time: Duration) -> Result<(), String> {
        let started = Instant::now();
        while !self.is_done(replay) {
            self.cursor.step(replay, &mut self.round).map_err(|divergence| divergence.to_string())?;
            let events = self.round.game(self.review.seat).events.clone();
            for event in events {
                match event {
                    Event::Lock(played) => self.review_move(played)?,
                    Event::Settle(outcome) if outcome.chain > 1 => {
                        self.review.chains.push((self.cursor.frame(), outcome.chain))
                    }
                    // The mode may have changed the capsule.
                    Event::Action(_) | Event::Setup => self.capsule_start = None,
                    _ => {}
                }
            }
            self.remember_capsule_start();
            if started.elapsed() >= time {
                break;
            }
        }
        Ok(())
    }

    fn remember_capsule_start(&mut self) {
        let game = self.round.game(self.review.seat);
        let is_new = self.capsule_start.as_ref().is_none_or(|(_, start_game)| start_game.capsules() != game.capsules());
        if game.phase() == Phase::Control && is_new {
            self.capsule_start = Some((self.cursor.frame(), game.clone()));
        }
    }

    /// Asks the expert about the game as it was when the capsule came under control.
    fn review_move(&mut self, played: Capsule) -> Result<(), String> {
        let Some((frame, start_game)) = self.capsule_start.take() else { return Ok(()) };
        // The expert does not understand a mode's own matching, clicks, or a puzzle that runs out of capsules.
        if start_game.asks_for_matches || start_game.met().shortage || self.round.mode().clicks {
            return Ok(());
        }
        let capsule = start_game.capsules();
        let mut games: Vec<_> = self.round.games().iter().map(|game| Game::clone(game)).collect();
        games[self.review.seat] = start_game;
        self.seats.show(games);
        if let Some((better, frames)) = self.expert.review(&played).map_err(|error| error.to_string())? {
            let locked = self.cursor.frame();
            let seconds_lost = frames / f64::from(FRAMES_PER_SECOND);
            self.review.moves.push(ReviewedMove { capsule, frame, locked, played, better, seconds_lost });
        }
        Ok(())
    }
}
