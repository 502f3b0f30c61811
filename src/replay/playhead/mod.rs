//! A replay being played, which can jump to anywhere near where it has been.

mod bookmarks;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use super::{Divergence, Replay, ReplayCursor};
use crate::mods::Failure;
use crate::round::{Printing, Rewindable};
use bookmarks::Bookmarks;

/// Bytes for the round and its snapshots. A round of over half of this has none, and starts again to go back.
const MEMORY: usize = 128 << 20;
/// The most time that a jump spends on frames that are only there to be seen.
const LONGEST_RUN_UP: Duration = Duration::from_millis(10);

pub struct Playhead {
    round: Rewindable,
    cursor: ReplayCursor,
    /// How long it takes to play here from the start.
    effort: Duration,
    bookmarks: Bookmarks,
}

impl Playhead {
    pub fn new(replay: &Replay) -> Result<Playhead, Failure> {
        Playhead::within(MEMORY, replay)
    }

    fn within(memory: usize, replay: &Replay) -> Result<Playhead, Failure> {
        let (round, cursor) =
            (Rewindable::start(&replay.setup(), replay.source(Printing::On))?, ReplayCursor::default());
        let mut bookmarks = Bookmarks::within(memory);
        bookmarks.offer(&cursor, Duration::ZERO, &round);
        Ok(Playhead { round, cursor, effort: Duration::ZERO, bookmarks })
    }

    pub fn round(&self) -> &Rewindable {
        &self.round
    }

    /// To be played on in another way. Its own snapshots go.
    pub fn into_round(self) -> Rewindable {
        self.round
    }

    pub fn frame(&self) -> u32 {
        self.cursor.frame()
    }

    pub fn step(&mut self, replay: &Replay) -> Result<(), Divergence> {
        let began = Instant::now();
        self.cursor.step(replay, &mut self.round)?;
        // A bookmark's figure stands, so that a second pass does not drift from the first.
        let known = self.bookmarks.up_to(self.frame()).filter(|bookmark| bookmark.cursor.frame() == self.frame());
        self.effort = known.map_or_else(|| self.effort + began.elapsed(), |bookmark| bookmark.effort);
        self.bookmarks.offer(&self.cursor, self.effort, &self.round);
        Ok(())
    }

    /// Jumps to the best place from which to step to `frame`, leaving a run-up of so many frames if they are quick.
    pub fn seek_towards(&mut self, frame: u32, run_up: u32, replay: &Replay) -> Result<(), Failure> {
        let Some(nearest) = self.bookmarks.up_to(frame) else {
            if frame < self.frame() {
                *self = Playhead::new(replay)?;
            }
            return Ok(());
        };
        let affordable =
            LONGEST_RUN_UP.as_nanos() * u128::from(nearest.cursor.frame()) / nearest.effort.as_nanos().max(1);
        let start = frame.saturating_sub(affordable.min(run_up.into()) as u32);
        let bookmark = self.bookmarks.up_to(start).unwrap_or(nearest);
        if !(bookmark.cursor.frame()..=frame).contains(&self.frame()) {
            self.round.restore(&bookmark.snapshot);
            (self.cursor, self.effort) = (bookmark.cursor.clone(), bookmark.effort);
        }
        Ok(())
    }
}
