//! Lone halves that one seat sends to another.

use super::Game;
use crate::engine::{Cell, Color, Event, Shape};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Garbage {
    /// Waiting to fall into this bottle when its resolution ends.
    pub pending: Vec<Color>,
    /// Sent on this frame, with the seat's index if one was chosen. The round delivers it once every seat has stepped.
    pub outgoing: Vec<(Option<usize>, Vec<Color>)>,
}

impl Garbage {
    /// More pending halves than this are lost.
    pub const MAX_PENDING: usize = 64;

    pub fn receive(&mut self, colors: &[Color]) {
        self.pending.extend(colors);
        self.pending.truncate(Garbage::MAX_PENDING);
    }

    pub(super) fn take_due(&mut self) -> Vec<Color> {
        std::mem::take(&mut self.pending)
    }
}

impl Game {
    /// The columns of garbage in a mode with no policy: spread evenly, starting from one that the frame picks.
    pub fn spread_garbage(&self, count: usize) -> Vec<i32> {
        let count = (count as i32).clamp(1, self.rules.width);
        let gap = self.rules.width / count;
        (0..count).map(|index| 1 + index * gap + (self.frame % gap as u32) as i32).collect()
    }

    /// The answer to `Hook::Garbage`. A half is lost if it has no column, or the top of its column is taken.
    pub fn drop_garbage(&mut self, colors: &[Color], columns: &[i32]) {
        let mut arrived = 0;
        for (&color, &x) in colors.iter().zip(columns) {
            if self.bottle.get(x, 1).is_none() {
                self.bottle_mut().set(x, 1, Some(Cell::new(color, Shape::Lone)));
                arrived += 1;
            }
        }
        self.events.push(Event::Garbage(arrived));
    }
}
