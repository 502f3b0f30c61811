//! The deals in which the player has had help. A deal is a mode and a seed. A player who has seen the hints for a deal
//! sets no record by starting it again.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::{JsonFile, JsonFormat};
use super::lock::FileLock;

pub(super) const FILE: &str = "assisted.json";
const MAX_DEALS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct AssistedJson {
    /// Modes and seeds, the oldest first.
    deals: Vec<(String, u32)>,
}

impl JsonFormat for AssistedJson {
    const SIZE_LIMIT: u64 = 1 << 20;
}

pub struct AssistedDeals {
    /// `None` if the player has no folder.
    file: Option<JsonFile<AssistedJson>>,
    /// The deals that this process has added, whether or not they could be saved.
    added: Vec<(String, u32)>,
}

impl AssistedDeals {
    pub fn in_folder(home: Option<&Path>) -> AssistedDeals {
        AssistedDeals { file: home.map(|home| JsonFile::at(home.join(FILE))), added: Vec::new() }
    }

    pub fn contains(&self, mode: &str, seed: u32) -> bool {
        let deal = (mode.to_owned(), seed);
        let stored = self.file.as_ref().and_then(JsonFile::peek).unwrap_or_default();
        self.added.contains(&deal) || stored.deals.contains(&deal)
    }

    /// If the deal cannot be saved, the player is warned, and it is remembered until the program ends.
    pub fn add(&mut self, mode: &str, seed: u32, warn: &dyn Fn(String)) {
        self.added.push((mode.into(), seed));
        let Some(file) = &self.file else { return };
        let saved = file.edit(FileLock::USUAL_TIMEOUT, warn, |stored| {
            stored.deals.push((mode.into(), seed));
            keep_latest(&mut stored.deals, MAX_DEALS);
        });
        saved.unwrap_or_else(warn);
    }
}

/// Adds the deals of a backup, as far as there is room beside those that are here.
pub(super) fn merge(home: &Path, backup: AssistedJson, warn: &dyn Fn(String)) -> Result<(), String> {
    let file = JsonFile::<AssistedJson>::at(home.join(FILE));
    let known = file.load(warn)?.deals;
    let mut new = backup.deals;
    new.retain(|deal| !known.contains(deal));
    keep_latest(&mut new, MAX_DEALS.saturating_sub(known.len()));
    if new.is_empty() {
        return Ok(());
    }
    file.edit(FileLock::LONG_TIMEOUT, warn, |stored| {
        stored.deals.extend(new);
        keep_latest(&mut stored.deals, MAX_DEALS);
    })
}

fn keep_latest(deals: &mut Vec<(String, u32)>, count: usize) {
    deals.drain(..deals.len().saturating_sub(count));
}
