//! How the player has played over time: the coach's figures for each game, and the result of each rated match.
//!
//! Every entry has a key that comes from the game itself. So adding a game twice changes nothing, and two versions of the
//! file are merged by taking the entries of both.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::json_file::{JsonFile, JsonFormat};
use super::lock::FileLock;
use super::rating::RatedMatch;
use crate::engine::{Digest, sort_by_key};
use crate::replay::{Replay, Review};

pub(super) const FILE: &str = "history.json";
/// For games and for matches. Beyond this the oldest are dropped.
const MAX_ENTRIES: usize = 2000;
/// A game is known by this many of its first changes of buttons, so a continued game is still the same one.
const OPENING_INPUTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub games: BTreeMap<String, GameFigures>,
    pub matches: BTreeMap<String, RatedMatch>,
    /// The names of the recent replays that the coach has been through.
    pub reviewed: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameFigures {
    /// In seconds from 1970.
    pub time: u64,
    pub frames: u32,
    pub viruses: u32,
    pub capsules: u32,
    pub seconds_lost: f32,
    /// How many mistakes had each kind of reason.
    pub reasons: BTreeMap<String, u32>,
}

impl JsonFormat for History {
    const SIZE_LIMIT: u64 = 2 << 20;
}

impl GameFigures {
    /// Returns the game's key and figures, or `None` if too little of it was judged.
    pub fn of(replay: &Replay, review: &Review, time: u64) -> Option<(String, GameFigures)> {
        let mut digest = Digest::default();
        for (input, frames) in
            replay.input_log().tracks[review.seat].get(..=OPENING_INPUTS)?.iter().take(OPENING_INPUTS)
        {
            digest.number(input.buttons.0);
            digest.number(*frames);
        }
        let mut figures = GameFigures {
            time,
            frames: review.frames_played,
            viruses: review.viruses_cleared,
            capsules: review.moves.len() as u32,
            seconds_lost: review.capped_seconds_lost() as f32,
            reasons: BTreeMap::new(),
        };
        for reason in review.moves.iter().filter_map(|reviewed| reviewed.reason()) {
            *figures.reasons.entry(reason.kind.id().into()).or_default() += 1;
        }
        (figures.capsules > 0).then(|| (format!("{}-{:x}", replay.summary.seed, digest.value()), figures))
    }
}

/// Removes entries, from the lowest rank, until `limit` are left.
pub(super) fn keep_highest<T, K: Ord>(entries: &mut BTreeMap<String, T>, limit: usize, rank: impl Fn(&T) -> K) {
    let mut keys = Vec::from_iter(entries.keys().cloned());
    sort_by_key(&mut keys, |key| rank(&entries[key]));
    for key in &keys[..keys.len().saturating_sub(limit)] {
        entries.remove(key);
    }
}

impl History {
    fn file(home: &Path) -> JsonFile<History> {
        JsonFile::at(home.join(FILE))
    }

    pub fn read(home: &Path, warn: &dyn Fn(String)) -> History {
        History::file(home).load_or_default(warn)
    }

    /// Adds the games and matches of `more`. Of two versions of a game, the longer one stays.
    pub fn add(home: &Path, more: History, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        History::file(home).edit(timeout, warn, |history| history.absorb(more))
    }

    /// As [`History::add`], but also notes the replays that `more` has reviewed. `recent` names all the replays.
    pub fn add_reviewed(
        home: &Path,
        mut more: History,
        recent: &[String],
        warn: &dyn Fn(String),
    ) -> Result<(), String> {
        History::file(home).edit(FileLock::USUAL_TIMEOUT, warn, |history| {
            history.reviewed.append(&mut more.reviewed);
            history.reviewed.retain(|name| recent.contains(name));
            history.absorb(more);
        })
    }

    fn absorb(&mut self, more: History) {
        for (key, game) in more.games {
            if self.games.get(&key).is_none_or(|known| known.frames < game.frames) {
                self.games.insert(key, game);
            }
        }
        for (key, rated) in more.matches {
            self.matches.entry(key).or_insert(rated);
        }
        keep_highest(&mut self.games, MAX_ENTRIES, |game| game.time);
        keep_highest(&mut self.matches, MAX_ENTRIES, |rated| rated.time);
    }
}
