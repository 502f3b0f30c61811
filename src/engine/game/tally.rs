//! What a player has done, for results. It has no bearing on the game.

use super::Game;

/// A longer game keeps every other point.
const MOST_POINTS: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// When it began. All times here are by [`Game::played`].
    pub since: u32,
    pub viruses: u32,
    /// The longest.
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
    /// Frames, and the viruses left from then on.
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
        if self.curve.len() > MOST_POINTS {
            let mut kept = [false, true].into_iter().cycle().skip(self.curve.len() % 2);
            self.curve.retain(|_| kept.next() == Some(true));
        }
        self.both().into_iter().for_each(|tally| tally.viruses = tally.viruses.saturating_add(count));
    }

    pub(super) fn add_chain(&mut self, chain: u32) {
        self.both().into_iter().for_each(|tally| tally.chain = tally.chain.max(chain));
    }

    pub fn add_garbage(&mut self, count: u32) {
        self.both().into_iter().for_each(|tally| tally.garbage = tally.garbage.saturating_add(count));
    }
}

impl Game {
    /// Its frames, without those on which it was halted.
    pub fn played(&self) -> u32 {
        self.frame - self.tallies.halted_frames
    }
}
