//! Statistics for the results screen. They do not affect the game.

use super::Game;

/// When the curve grows longer than this, every other point is dropped.
const MAX_CURVE_POINTS: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The frame on which counting began. All frames in this file are counted by [`Game::played`].
    pub since: u32,
    pub viruses: u32,
    /// The longest chain.
    pub chain: u32,
    /// Halves and stones sent.
    pub garbage: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Tallies {
    pub game: Tally,
    /// Since the bottle was last set up.
    pub level: Tally,
    /// The last level that was cleared, and when.
    pub cleared: Option<(Tally, u32)>,
    /// Points of a graph: a frame, and the viruses left from then on.
    pub curve: Vec<(u32, u32)>,
    pub(super) halted_frames: u32,
}

impl Tallies {
    fn both(&mut self) -> [&mut Tally; 2] {
        [&mut self.game, &mut self.level]
    }

    pub(super) fn add_viruses(&mut self, frame: u32, count: u32, left: u32) {
        if self.level.viruses == 0 {
            self.curve.push((self.level.since, left + count));
        }
        self.curve.push((frame, left));
        if self.curve.len() > MAX_CURVE_POINTS {
            let mut kept = [false, true].into_iter().cycle().skip(self.curve.len() % 2);
            self.curve.retain(|_| kept.next() == Some(true));
        }
        for tally in self.both() {
            tally.viruses = tally.viruses.saturating_add(count);
        }
    }

    pub(super) fn add_chain(&mut self, chain: u32) {
        for tally in self.both() {
            tally.chain = tally.chain.max(chain);
        }
    }

    pub fn add_garbage(&mut self, count: u32) {
        for tally in self.both() {
            tally.garbage = tally.garbage.saturating_add(count);
        }
    }
}

impl Game {
    /// The frames played so far, without those on which the game was halted or a question was open.
    pub fn played(&self) -> u32 {
        self.frame - self.tallies.halted_frames
    }
}
