//! Reviews a replay between the frames of a screen.

use std::time::Duration;

use crate::replay::{Replay, Review, Reviewer};

pub enum Coach {
    /// Holds the seat to review.
    Unstarted(usize),
    Working(Box<Reviewer>),
    Done(Review),
}

impl Coach {
    /// Short enough to leave time for drawing the frame.
    pub const TIME_PER_FRAME: Duration = Duration::from_millis(10);

    pub fn review(&self) -> Option<&Review> {
        if let Coach::Done(review) = self { Some(review) } else { None }
    }

    /// Goes on for about `time`. A replay that fails is reviewed up to the failure, which the viewer
    /// reports.
    pub fn work(&mut self, replay: &Replay, time: Duration) {
        *self = match std::mem::replace(self, Coach::Unstarted(0)) {
            Coach::Unstarted(seat) => match Reviewer::new(replay, seat) {
                Ok(reviewer) => Coach::Working(reviewer.into()),
                Err(_) => Coach::Done(Review { seat, ..Review::default() }),
            },
            Coach::Working(mut reviewer) => match reviewer.work(replay, time) {
                Ok(()) if !reviewer.is_done(replay) => Coach::Working(reviewer),
                _ => Coach::Done(reviewer.finish()),
            },
            done => done,
        }
    }
}
