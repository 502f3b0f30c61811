//! Reviews the player's recent replays while they are in a menu, and adds each to their history and drills.
//!
//! The replays are the source, so a game that was left, interrupted or restored from a backup is reviewed like any other.
//! Adding a game twice changes nothing, so two copies of Pillbox may do this at once.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::coach::Coach;
use super::positions::drill_of;
use super::saves::Saves;
use crate::mods::Library;
use crate::replay::{Replay, Review};
use crate::store::{CommitAttempt, Drills, GameFigures, History, RatedMatch, ReplayFolder, saved_at};

/// An idle backlog looks at the folder once in this many polls.
const POLLS_BETWEEN_LOOKS: u32 = 10;

struct CurrentReview {
    name: String,
    replay: Replay,
    coach: Coach,
}

#[derive(Default)]
pub struct Backlog {
    /// The names of the replays that are still to be reviewed, the latest last.
    waiting: Vec<String>,
    current: Option<CurrentReview>,
    /// The replays that need no more work, or that could not be added. Those are tried again at the next launch.
    seen: BTreeSet<String>,
    polls: u32,
}

fn recent_names(home: &Path) -> Vec<String> {
    let dated = ReplayFolder::recent(home).files().into_iter().filter(|file| saved_at(file).is_some());
    dated.filter_map(|file| Some(file.file_name()?.to_str()?.to_owned())).collect()
}

impl Backlog {
    /// How many games are known to be waiting.
    pub fn count(&self) -> usize {
        self.waiting.len() + usize::from(self.current.is_some())
    }

    /// Looks for new replays.
    pub fn refresh(&mut self, saves: &Saves) {
        let Some(home) = saves.home() else { return };
        let mut names = recent_names(home);
        self.seen.retain(|name| names.contains(name));
        names.retain(|name| !self.seen.contains(name));
        if !names.is_empty() {
            self.seen.extend(History::read(home, &|text| saves.warn(text)).reviewed);
        }
        names.retain(|name| !self.seen.contains(name));
        names.sort();
        self.waiting = names;
    }

    /// Call this ten times a second, except during play.
    pub fn poll(&mut self, time: Duration, library: &Library, saves: &Saves) {
        self.polls += 1;
        if self.count() == 0 && self.polls.is_multiple_of(POLLS_BETWEEN_LOOKS) {
            self.refresh(saves);
        }
        self.work(time, library, saves);
    }

    /// Works for about `time`.
    pub fn work(&mut self, time: Duration, library: &Library, saves: &Saves) {
        let Some(home) = saves.home() else { return };
        match &mut self.current {
            None => self.begin_next(home),
            Some(CurrentReview { name, replay, coach: Coach::Done(review) }) => {
                let warn = |text| saves.warn(text);
                store(name, replay, review, home, library, &warn).unwrap_or_else(warn);
                self.current = None;
            }
            Some(CurrentReview { replay, coach, .. }) => coach.work(replay, time),
        }
    }

    fn begin_next(&mut self, home: &Path) {
        let Some(name) = self.waiting.pop() else { return };
        self.seen.insert(name.clone());
        // The list of replays reports one that cannot be read.
        let replay = Replay::read_regular(&home.join("replays").join(&name)).ok();
        self.current = replay.map(|replay| CurrentReview { name, coach: Coach::Unstarted(replay.own_seat()), replay });
    }
}

/// The history is written last, since it notes that the replay needs no more work.
fn store(
    name: &str,
    replay: &Replay,
    review: &Review,
    home: &Path,
    library: &Library,
    warn: &dyn Fn(String),
) -> Result<(), String> {
    let time = saved_at(name.as_ref()).and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    let time = time.unwrap_or_default().as_secs();
    let summary = &replay.summary;
    let mut found = History { reviewed: [name.to_owned()].into(), ..History::default() };
    if summary.seats[review.seat].bot.is_none() {
        let drills = Vec::from_iter(review.worst().into_iter().filter_map(|mistake| drill_of(mistake, time, library)));
        if !drills.is_empty() {
            Drills::add(home, drills, CommitAttempt::First.lock_timeout(), warn)?;
        }
        // Hints would flatter the trends.
        if !summary.assisted {
            found.games.extend(GameFigures::of(replay, review, time));
        }
        // A match is added as it ends, so this matters only if the history was lost.
        found.matches.extend(RatedMatch::of(summary, time).map(|rated| (RatedMatch::key(summary), rated)));
    }
    History::add_reviewed(home, found, &recent_names(home), warn)
}
