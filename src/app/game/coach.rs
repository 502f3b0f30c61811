//! Reviews a replay between the frames of a screen.

use std::time::Duration;

use crate::replay::{Replay, Review, Reviewer};

/// Short enough to leave time for drawing the frame.
const TIME_PER_FRAME: Duration = Duration::from_millis(10);

pub enum Coach {
    /// Holds the seat to review.
    Unstarted(usize),
    Working(Box<Reviewer>),
    Done(Review),
}

impl Coach {
    pub fn review(&self) -> Option<&Review> {
        if let Coach::Done(review) = self { Some(review) } else { None }
    }

    /// Does one frame's share of the review. A replay that fails is reviewed up to the failure, which the viewer
    /// reports.
    pub fn work(&mut self, replay: &Replay) {
        *self = match std::mem::replace(self, Coach::Unstarted(0)) {
            Coach::Unstarted(seat) => match Reviewer::new(replay, seat) {
                Ok(reviewer) => Coach::Working(reviewer.into()),
                Err(_) => Coach::Done(Review { seat, ..Review::default() }),
            },
            Coach::Working(mut reviewer) => match reviewer.work(replay, TIME_PER_FRAME) {
                Ok(()) if !reviewer.is_done(replay) => Coach::Working(reviewer),
                _ => Coach::Done(reviewer.review),
            },
            done => done,
        }
    }
}
