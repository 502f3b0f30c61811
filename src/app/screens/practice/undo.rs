//! The moments that practice can go back to.

use std::collections::VecDeque;

use crate::lua::ScriptError;
use crate::round::{Rewindable, Snapshot};

/// Beyond either limit, the oldest points are dropped.
const MAX_POINTS: usize = 200;
const MAX_BYTES: usize = 128 << 20;

struct UndoPoint {
    /// How many capsules the player's game had been dealt.
    capsules: u32,
    snapshot: Snapshot,
}

/// The first point is where the player took over. The list is never empty.
pub struct UndoPoints(VecDeque<UndoPoint>);

impl UndoPoints {
    pub fn new(round: &Rewindable, capsules: u32) -> Result<UndoPoints, ScriptError> {
        Ok(UndoPoints(VecDeque::from([UndoPoint { capsules, snapshot: round.save(None)? }])))
    }

    pub fn has_capsule(&self, capsules: u32) -> bool {
        self.0.back().is_some_and(|point| point.capsules == capsules)
    }

    pub fn add(&mut self, round: &Rewindable, capsules: u32) {
        let Ok(snapshot) = round.save(self.0.back().map(|point| &point.snapshot)) else { return };
        self.0.push_back(UndoPoint { capsules, snapshot });
        let bytes = |points: &VecDeque<UndoPoint>| points.iter().map(|point| point.snapshot.own_bytes()).sum::<usize>();
        while self.0.len() > MAX_POINTS || (self.0.len() > 2 && bytes(&self.0) > MAX_BYTES) {
            self.0.pop_front();
        }
    }

    pub fn drop_latest(&mut self) {
        if self.0.len() > 1 {
            self.0.pop_back();
        }
    }

    pub fn restore_latest(&self, round: &mut Rewindable) {
        round.restore(&self.0.back().expect("the first stays").snapshot);
    }
}
