//! The places that a replay can jump to. They are spaced by the time that it takes to play from one to the next, so a
//! slow mode has more of them, and are thinned evenly when memory is short.

use std::time::{Duration, Instant};

use crate::replay::ReplayCursor;
use crate::round::{Rewindable, Snapshot};

const CLOSEST: Duration = Duration::from_millis(4);
/// Playing takes at least this many times as long as saving.
const PLAY_TO_SAVE: u32 = 4;
/// So many on each side of the newest are thinned last, since that is where a person is looking.
const NEIGHBOURS: usize = 4;

pub struct Bookmark {
    pub cursor: ReplayCursor,
    /// How long it takes to play here from the start.
    pub effort: Duration,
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
    pub fn within(budget: usize) -> Bookmarks {
        Bookmarks { list: Vec::new(), bytes: 0, budget, spacing: CLOSEST }
    }

    fn count_up_to(&self, frame: u32) -> usize {
        self.list.partition_point(|bookmark| bookmark.cursor.frame() <= frame)
    }

    /// The last one that is not past `frame`.
    pub fn up_to(&self, frame: u32) -> Option<&Bookmark> {
        self.list[..self.count_up_to(frame)].last()
    }

    /// Saves the round if it is far enough from the bookmark before it.
    pub fn offer(&mut self, cursor: &ReplayCursor, effort: Duration, round: &Rewindable) {
        let place = self.count_up_to(cursor.frame());
        let before = self.list[..place].last();
        if before.is_some_and(|before| effort < before.effort + self.spacing) {
            return;
        }
        let (began, room) = (Instant::now(), self.budget.saturating_sub(round.size()));
        if round.size() < room
            && let Ok(snapshot) = round.save(before.map(|before| &before.snapshot))
        {
            self.spacing = CLOSEST.max(began.elapsed() * PLAY_TO_SAVE);
            self.bytes += snapshot.own_bytes();
            self.list.insert(place, Bookmark { cursor: cursor.clone(), effort, snapshot });
        }
        self.thin(room, cursor.frame());
    }

    /// Drops those that leave the shortest gaps, and the first one last.
    fn thin(&mut self, room: usize, frame: u32) {
        while self.bytes > room {
            let (list, newest) = (&self.list, self.count_up_to(frame).saturating_sub(1));
            let gap = |place: usize| {
                list.get(place + 1).map_or(Duration::MAX, |next| next.effort.saturating_sub(list[place - 1].effort))
            };
            let is_near = |place: usize| place.abs_diff(newest) <= NEIGHBOURS.min(list.len() / 8);
            let needless = (1..list.len()).min_by_key(|&place| (is_near(place), gap(place))).unwrap_or(0);
            self.bytes -= self.list.remove(needless).snapshot.own_bytes();
        }
    }
}
