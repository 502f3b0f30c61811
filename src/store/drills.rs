//! Positions in which the player made a mistake, and when each is next worth trying.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::history::keep_highest;
use super::json_file::{JsonFile, JsonFormat};
use super::lock::FileLock;
use crate::engine::{Digest, sort_by_key};
use crate::mods::catalogue;
use crate::replay::ReasonKind;
use crate::script::{OptionValue, Setting, Setup};

pub(super) const FILE: &str = "drills.json";
/// Beyond this, the drills that are best learnt are dropped, and of those the oldest.
pub const MAX_DRILLS: usize = 200;
const HOUR: u64 = 3600;
const WAIT_AFTER_MISS: u64 = 10 * 60;
/// The wait after one, two and more solutions in a row. Each is a little under a whole number of days, so that a drill is
/// due when the player comes back at about the same hour.
const WAITS: [u64; 4] = [20 * HOUR, 68 * HOUR, 164 * HOUR, 500 * HOUR];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drill {
    /// The id of a [`ReasonKind`].
    pub reason: String,
    /// These three are the values of the practice mode's options of the same names.
    pub bottle: String,
    pub queue: String,
    pub rules: String,
    /// When the mistake was made, and when the drill was last tried or else 0. Both are in seconds from 1970.
    pub added: u64,
    pub tried: u64,
    /// How many times in a row it has been solved at the first try.
    pub solved: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drills {
    pub drills: BTreeMap<String, Drill>,
}

impl JsonFormat for Drills {
    const SIZE_LIMIT: u64 = 256 << 10;
}

impl Drill {
    /// The same position always has the same key, so it is kept once.
    pub fn key(&self) -> String {
        let mut digest = Digest::default();
        for byte in [&self.bottle, &self.queue, &self.rules].into_iter().flat_map(|text| text.bytes()) {
            digest.byte(byte);
        }
        format!("{:016x}", digest.value())
    }

    pub fn kind(&self) -> ReasonKind {
        ReasonKind::ALL.into_iter().find(|kind| kind.id() == self.reason).unwrap_or(ReasonKind::Slower)
    }

    pub fn due_at(&self) -> u64 {
        let wait =
            self.solved.checked_sub(1).map_or(WAIT_AFTER_MISS, |step| WAITS[usize::from(step).min(WAITS.len() - 1)]);
        self.tried.saturating_add(wait)
    }

    pub fn is_due(&self, now: u64) -> bool {
        // The clock may have been set back.
        self.due_at() <= now || self.tried > now
    }

    pub fn setup(&self) -> Setup {
        let options = [("bottle", &self.bottle), ("queue", &self.queue), ("rules", &self.rules)];
        let setting = |(key, text): (&str, &String)| Setting {
            seat: None,
            key: key.into(),
            value: OptionValue::Text(text.clone()),
        };
        Setup { settings: options.map(setting).into(), ..Setup::new(&catalogue().practice_mode, 0) }
    }
}

impl Drills {
    fn file(home: &Path) -> JsonFile<Drills> {
        JsonFile::at(home.join(FILE))
    }

    pub fn read(home: &Path, warn: &dyn Fn(String)) -> Drills {
        Drills::file(home).load_or_default(warn)
    }

    /// The drills of one kind, or of all, in the order in which they fall due. New ones come first, from the latest.
    pub fn in_order(&self, kind: Option<ReasonKind>) -> Vec<&Drill> {
        let mut drills =
            Vec::from_iter(self.drills.values().filter(|drill| kind.is_none_or(|kind| drill.kind() == kind)));
        sort_by_key(&mut drills, |drill| (drill.due_at(), Reverse(drill.added)));
        drills
    }

    /// Of two versions of a drill, the one that was tried later stays.
    pub fn add(home: &Path, more: Vec<Drill>, timeout: Duration, warn: &dyn Fn(String)) -> Result<(), String> {
        Drills::file(home).edit(timeout, warn, |Drills { drills }| {
            for drill in more {
                if drills.get(&drill.key()).is_none_or(|known| known.tried < drill.tried) {
                    drills.insert(drill.key(), drill);
                }
            }
            keep_highest(drills, MAX_DRILLS, |drill| (Reverse(drill.solved), drill.added));
        })
    }

    /// Records the first try of a sitting. Solving a drill before it is due does not put it off further.
    pub fn note_try(home: &Path, drill: &Drill, is_solved: bool, now: u64, warn: &dyn Fn(String)) {
        let noted = Drills::file(home).edit(FileLock::USUAL_TIMEOUT, warn, |Drills { drills }| {
            for known in drills.values_mut().filter(|known| known.key() == drill.key()) {
                if !is_solved || known.is_due(now) {
                    known.solved = if is_solved { known.solved.saturating_add(1) } else { 0 };
                    known.tried = now;
                }
            }
        });
        noted.unwrap_or_else(warn);
    }

    /// For a drill that cannot be played, because its file was edited.
    pub fn remove(home: &Path, drill: &Drill, warn: &dyn Fn(String)) {
        let remove = |Drills { drills }: &mut Drills| drills.retain(|_, known| known.key() != drill.key());
        Drills::file(home).edit(FileLock::USUAL_TIMEOUT, warn, remove).unwrap_or_else(warn);
    }
}
