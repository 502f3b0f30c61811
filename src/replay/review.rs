//! The expert's verdict on each capsule of a replay. It is worked out a little at a time, so a window can go on meanwhile.

use std::time::{Duration, Instant};

use super::{Replay, ReplayCursor};
use crate::engine::{Capsule, Event, FRAMES_PER_SECOND, Game, Phase};
use crate::round::{Printing, Round};
use crate::script::{Bot, SeatCopies};

/// A smaller loss is within the expert's own doubt.
const LEAST_MISTAKE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedMove {
    /// The capsule's number, from 1.
    pub capsule: u32,
    /// When it came under control, and when it locked.
    pub frame: u32,
    pub locked: u32,
    pub played: Capsule,
    /// `played`, if there was none.
    pub better: Capsule,
    pub seconds_lost: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    pub seat: usize,
    pub moves: Vec<ReviewedMove>,
    /// Where each chain ended, and how many waves it had.
    pub chains: Vec<(u32, u16)>,
}

impl ReviewedMove {
    pub fn is_mistake(&self) -> bool {
        self.seconds_lost >= LEAST_MISTAKE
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

    /// On the capsule that is under control on a frame.
    pub fn at(&self, frame: u32) -> Option<&ReviewedMove> {
        let later = self.moves.partition_point(|reviewed| reviewed.locked <= frame);
        self.moves.get(later).filter(|reviewed| reviewed.frame <= frame)
    }
}

pub struct Reviewer {
    pub review: Review,
    round: Round,
    cursor: ReplayCursor,
    /// The expert sits in these, since it is asked about games that have passed.
    seats: SeatCopies,
    expert: Bot,
    /// The frame on which the capsule in hand came, and the game then.
    dealt: Option<(u32, Game)>,
}

impl Reviewer {
    pub fn new(replay: &Replay, seat: usize) -> Result<Reviewer, String> {
        let round = replay.start(Printing::Muted).map_err(|failure| format!("the replay cannot start: {failure}"))?;
        let review = Review { seat, ..Review::default() };
        let seats = round.copy_seats();
        let expert = Bot::adviser(seats.seat(seat)).map_err(|failure| failure.to_string())?;
        let mut reviewer = Reviewer { review, round, cursor: ReplayCursor::default(), seats, expert, dealt: None };
        reviewer.note_capsule();
        Ok(reviewer)
    }

    pub fn is_done(&self, replay: &Replay) -> bool {
        self.cursor.frame() == replay.summary.frames
    }

    /// Goes on for about so long.
    pub fn work(&mut self, replay: &Replay, time: Duration) -> Result<(), String> {
        let began = Instant::now();
        while !self.is_done(replay) {
            self.cursor.step(replay, &mut self.round).map_err(|divergence| divergence.to_string())?;
            let events = self.round.game(self.review.seat).events.clone();
            for event in events {
                match event {
                    Event::Lock(played) => self.judge(played)?,
                    Event::Settle(it) if it.chain > 1 => self.review.chains.push((self.cursor.frame(), it.chain)),
                    // It may have changed the capsule.
                    Event::Action(_) | Event::Setup => self.dealt = None,
                    _ => {}
                }
            }
            self.note_capsule();
            if began.elapsed() >= time {
                break;
            }
        }
        Ok(())
    }

    fn note_capsule(&mut self) {
        let game = self.round.game(self.review.seat);
        let is_new = self.dealt.as_ref().is_none_or(|(_, then)| then.capsules() != game.capsules());
        if game.phase() == Phase::Control && is_new {
            self.dealt = Some((self.cursor.frame(), game.clone()));
        }
    }

    /// The expert is asked in the game as it stood when the capsule came.
    fn judge(&mut self, played: Capsule) -> Result<(), String> {
        let Some((frame, then)) = self.dealt.take() else { return Ok(()) };
        // It knows nothing of a mode's own matches or clicks, nor of a puzzle's last capsule.
        if then.asks_for_matches || then.met().shortage || self.round.mode().clicks {
            return Ok(());
        }
        let capsule = then.capsules();
        let mut games: Vec<_> = self.round.games().iter().map(|game| Game::clone(game)).collect();
        games[self.review.seat] = then;
        self.seats.show(games);
        if let Some((better, frames)) = self.expert.review(&played).map_err(|error| error.to_string())? {
            let (locked, seconds_lost) = (self.cursor.frame(), frames / f64::from(FRAMES_PER_SECOND));
            self.review.moves.push(ReviewedMove { capsule, frame, locked, played, better, seconds_lost });
        }
        Ok(())
    }
}
