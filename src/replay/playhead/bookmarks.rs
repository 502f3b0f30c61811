//! The snapshots that a seek can start from. They are spaced by the real time that it takes to play from one to the
//! next, so a slow mode has more of them. When memory is short, they are thinned out evenly.

use std::time::{Duration, Instant};

use crate::replay::ReplayCursor;
use crate::round::{Rewindable, Snapshot};

const MIN_SPACING: Duration = Duration::from_millis(4);
/// Playing takes at least this many times as long as saving.
const PLAY_TO_SAVE_RATIO: u32 = 4;
/// This many bookmarks on each side of the current frame are removed last, since the viewer is likely to seek there.
const NEIGHBOURS: usize = 4;

pub struct Bookmark {
    pub cursor: ReplayCursor,
    /// The real time that it takes to compute the frames up to this one.
    pub play_time: Duration,
    pub snapshot: Snapshot,
}

pub struct Bookmarks {
    /// In the order of their frames.
    list: Vec<Bookmark>,
    bytes: usize,
    /// Bytes for the snapshots and the round together.
    budget: usize,
    spacing: Duration,
}

impl Bookmarks {
    pub fn with_budget(budget: usize) -> Bookmarks {
        Bookmarks { list: Vec::new(), bytes: 0, budget, spacing: MIN_SPACING }
    }

    fn count_up_to(&self, frame: u32) -> usize {
        self.list.partition_point(|bookmark| bookmark.cursor.frame() <= frame)
    }

    /// Returns the last bookmark that is at or before `frame`.
    pub fn latest_up_to(&self, frame: u32) -> Option<&Bookmark> {
        self.list[..self.count_up_to(frame)].last()
    }

    /// Saves the round if it is far enough from the bookmark before it.
    pub fn add_if_due(&mut self, cursor: &ReplayCursor, play_time: Duration, round: &Rewindable) {
        let index = self.count_up_to(cursor.frame());
        let before = self.list[..index].last();
        if before.is_some_and(|before| play_time < before.play_time + self.spacing) {
            return;
        }
        let started = Instant::now();
        let available = self.budget.saturating_sub(round.size());
        if round.size() < available
            && let Ok(snapshot) = round.save(before.map(|before| &before.snapshot))
        {
            self.spacing = MIN_SPACING.max(started.elapsed() * PLAY_TO_SAVE_RATIO);
            self.bytes += snapshot.own_bytes();
            self.list.insert(index, Bookmark { cursor: cursor.clone(), play_time, snapshot });
        }
        self.thin(available, cursor.frame());
    }

    /// Removes bookmarks until they fit in `available` bytes. Each time it removes the one that leaves the shortest
    /// gap. The first bookmark is removed last.
    fn thin(&mut self, available: usize, frame: u32) {
        while self.bytes > available {
            let list = &self.list;
            let current = self.count_up_to(frame).saturating_sub(1);
            let gap = |index: usize| {
                list.get(index + 1)
                    .map_or(Duration::MAX, |next| next.play_time.saturating_sub(list[index - 1].play_time))
            };
            let is_near = |index: usize| index.abs_diff(current) <= NEIGHBOURS.min(list.len() / 8);
            let least_useful = (1..list.len()).min_by_key(|&index| (is_near(index), gap(index))).unwrap_or(0);
            self.bytes -= self.list.remove(least_useful).snapshot.own_bytes();
        }
    }
}
