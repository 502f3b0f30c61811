//! Seeking in a replay.
//!
//! A replay holds only inputs, so the only way to reach a frame is to play the frames before it. To make that quick,
//! the playhead saves snapshots of its round as it plays. They are called bookmarks. To seek, the caller calls
//! [`Playhead::seek_towards`], which restores a bookmark before the target, and then [`Playhead::step`] until the
//! target is reached. So the caller can spread a long seek over many frames of the window.
//!
//! A seek may start a little earlier than it must. That *pre-roll* lets the view see the events whose animations are
//! still running on the target frame.

mod bookmarks;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use super::{Divergence, Replay, ReplayCursor};
use crate::mods::Failure;
use crate::round::{Printing, Rewindable};
use bookmarks::Bookmarks;

/// Bytes for the round and its snapshots. A round that needs over half of this has no snapshots, so it seeks back by
/// starting again.
const MEMORY_BUDGET: usize = 128 << 20;
const MAX_PRE_ROLL_TIME: Duration = Duration::from_millis(10);

pub struct Playhead {
    round: Rewindable,
    cursor: ReplayCursor,
    /// The real time that it takes to compute the frames up to this one.
    play_time: Duration,
    bookmarks: Bookmarks,
    printing: Printing,
}

impl Playhead {
    pub fn new(replay: &Replay) -> Result<Playhead, Failure> {
        Playhead::with_budget(MEMORY_BUDGET, replay)
    }

    pub fn muted(replay: &Replay) -> Result<Playhead, Failure> {
        Playhead::start(MEMORY_BUDGET, replay, Printing::Muted)
    }

    fn with_budget(memory: usize, replay: &Replay) -> Result<Playhead, Failure> {
        Playhead::start(memory, replay, Printing::On)
    }

    fn start(memory: usize, replay: &Replay, printing: Printing) -> Result<Playhead, Failure> {
        let round = Rewindable::start(&replay.setup(), replay.source(printing))?;
        let cursor = ReplayCursor::default();
        let mut bookmarks = Bookmarks::with_budget(memory);
        bookmarks.add_if_due(&cursor, Duration::ZERO, &round);
        Ok(Playhead { round, cursor, play_time: Duration::ZERO, bookmarks, printing })
    }

    pub fn round(&self) -> &Rewindable {
        &self.round
    }

    /// The caller must leave the round as it found it.
    pub fn round_mut(&mut self) -> &mut Rewindable {
        &mut self.round
    }

    /// Returns the round, so that it can be played on with other inputs. The bookmarks are dropped.
    pub fn into_round(self) -> Rewindable {
        self.round
    }

    pub fn frame(&self) -> u32 {
        self.cursor.frame()
    }

    pub fn step(&mut self, replay: &Replay) -> Result<(), Divergence> {
        let started = Instant::now();
        self.cursor.step(replay, &mut self.round)?;
        self.note_frame(started);
        Ok(())
    }

    /// As [`Playhead::step`], without comparing hashes. The round keeps any error.
    pub fn step_unchecked(&mut self, replay: &Replay) {
        let started = Instant::now();
        let _ = self.cursor.step_unchecked(replay, &mut self.round);
        self.note_frame(started);
    }

    /// Makes the changes that were recorded between this frame and the next. The round keeps any error.
    pub fn apply_changes(&mut self, replay: &Replay) {
        let _ = self.cursor.apply_changes(replay, &mut self.round);
    }

    fn note_frame(&mut self, started: Instant) {
        self.play_time = match self.bookmarks.latest_up_to(self.frame()) {
            // The bookmark's time is reused, so that a second pass does not drift from the first.
            Some(bookmark) if bookmark.cursor.frame() == self.frame() => bookmark.play_time,
            _ => self.play_time + started.elapsed(),
        };
        self.bookmarks.add_if_due(&self.cursor, self.play_time, &self.round);
    }

    /// Moves to the best frame from which to step to `frame`. Leaves up to `pre_roll` frames before it, as far as they
    /// fit in [`MAX_PRE_ROLL_TIME`].
    pub fn seek_towards(&mut self, frame: u32, pre_roll: u32, replay: &Replay) -> Result<(), Failure> {
        let Some(nearest) = self.bookmarks.latest_up_to(frame) else {
            if frame < self.frame() {
                *self = Playhead::start(MEMORY_BUDGET, replay, self.printing)?;
            }
            return Ok(());
        };
        let affordable_frames =
            MAX_PRE_ROLL_TIME.as_nanos() * u128::from(nearest.cursor.frame()) / nearest.play_time.as_nanos().max(1);
        let start = frame.saturating_sub(affordable_frames.min(pre_roll.into()) as u32);
        let bookmark = self.bookmarks.latest_up_to(start).unwrap_or(nearest);
        // If the playhead is already between the bookmark and the target, a restore would only lose ground.
        if !(bookmark.cursor.frame()..=frame).contains(&self.frame()) {
            self.round.restore(&bookmark.snapshot);
            self.cursor = bookmark.cursor.clone();
            self.play_time = bookmark.play_time;
        }
        Ok(())
    }
}
