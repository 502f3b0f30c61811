//! Reviews a replay between the frames of a screen.

use std::time::Duration;

use crate::replay::{Replay, Review, Reviewer};

/// It leaves a frame time to be drawn.
const SLICE: Duration = Duration::from_millis(10);

pub enum Coach {
    /// With the seat to review.
    Unstarted(usize),
    Working(Box<Reviewer>),
    Done(Review),
}

impl Coach {
    pub fn review(&self) -> Option<&Review> {
        if let Coach::Done(review) = self { Some(review) } else { None }
    }

    /// A replay that goes wrong is reviewed up to there. The viewer says what is wrong with it.
    pub fn work(&mut self, replay: &Replay) {
        *self = match std::mem::replace(self, Coach::Unstarted(0)) {
            Coach::Unstarted(seat) => match Reviewer::new(replay, seat) {
                Ok(reviewer) => Coach::Working(reviewer.into()),
                Err(_) => Coach::Done(Review { seat, ..Review::default() }),
            },
            Coach::Working(mut reviewer) => match reviewer.work(replay, SLICE) {
                Ok(()) if !reviewer.is_done(replay) => Coach::Working(reviewer),
                _ => Coach::Done(reviewer.review),
            },
            done => done,
        }
    }
}
