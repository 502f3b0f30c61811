//! Lone halves and stones that one seat sends to another.

use super::Game;
use crate::engine::{Cell, Color, Event, Rules, Shape};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Garbage {
    /// Waiting to fall into this bottle when its resolution ends.
    pub pending: Vec<Color>,
    /// Sent on this frame, with the seat's index if one was chosen. The round delivers it once every seat has stepped.
    pub outgoing: Vec<(Option<usize>, Vec<Color>)>,
    /// The last attack that was delivered, which the renderer animates.
    pub last_sent: Option<Attack>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub frame: u32,
    /// The seat's index.
    pub target: usize,
    pub colors: Vec<Color>,
}

impl Garbage {
    /// More pending halves than this are lost.
    pub const MAX_PENDING: usize = 64;

    pub fn receive(&mut self, colors: &[Color]) {
        self.pending.extend(colors);
        self.pending.truncate(Garbage::MAX_PENDING);
    }

    /// Removes the garbage that falls next. With `garbage_rows` at 1 that is all of it, and halves that get no column
    /// are lost. With more rows, the halves that do not fit stay pending.
    pub(super) fn take_due(&mut self, rules: &Rules) -> Vec<Color> {
        let limit =
            if rules.garbage_rows == 1 { Garbage::MAX_PENDING } else { (rules.garbage_rows * rules.width) as usize };
        self.pending.drain(..limit.min(self.pending.len())).collect()
    }
}

impl Game {
    /// The default columns for garbage: whole rows, and then the remainder spread evenly. The frame number picks the
    /// remainder's first column.
    pub fn spread_garbage(&self, count: usize) -> Vec<i32> {
        let width = self.rules.width;
        let count = (count as i32).clamp(1, width * self.rules.garbage_rows);
        let rest = (count - 1) % width + 1;
        let gap = width / rest;
        let rows = (0..count - rest).map(|index| 1 + index % width);
        rows.chain((0..rest).map(|index| 1 + index * gap + (self.frame % gap as u32) as i32)).collect()
    }

    /// The answer to `Hook::Garbage`. Each column's halves arrive one on another, the first lowest. A half is lost if
    /// it has no column, or there is no more room at the top of its column.
    pub fn drop_garbage(&mut self, colors: &[Color], columns: &[i32]) {
        let mut arrived = 0;
        for x in 1..=self.rules.width {
            let rows = 1..=self.rules.garbage_rows.min(self.rules.height);
            let room = rows.take_while(|&y| self.bottle.get(x, y).is_none()).count();
            let halves: Vec<_> = colors.iter().zip(columns).filter(|&(_, &column)| column == x).take(room).collect();
            arrived += halves.len();
            for (y, (&color, _)) in (1..).zip(halves.into_iter().rev()) {
                self.bottle_mut().set(x, y, Some(Cell::new(color, Shape::Lone)));
            }
        }
        self.events.push(Event::Garbage(arrived));
    }
}
