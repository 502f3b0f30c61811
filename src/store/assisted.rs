//! The deals in which the player has had help. Having seen the answer, they set no record by starting one again.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{cannot_write, read_within, write_whole};

const VERSION: u64 = 1;
const MOST_DEALS: usize = 1000;
const SIZE_LIMIT: u64 = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Contents {
    version: u64,
    /// Modes and seeds, the oldest first.
    deals: Vec<(String, u32)>,
}

pub struct AssistedDeals {
    path: Option<PathBuf>,
    /// This run's own, whether or not they could be saved.
    added: Vec<(String, u32)>,
}

impl AssistedDeals {
    pub fn in_folder(home: Option<&Path>) -> AssistedDeals {
        AssistedDeals { path: home.map(|home| home.join("assisted.json")), added: Vec::new() }
    }

    /// A damaged file holds nothing that the player would miss.
    fn read(&self) -> Contents {
        let bytes = self.path.as_ref().and_then(|path| read_within(path, SIZE_LIMIT).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn contains(&self, mode: &str, seed: u32) -> bool {
        self.added.iter().chain(&self.read().deals).any(|deal| deal.0 == mode && deal.1 == seed)
    }

    pub fn add(&mut self, mode: &str, seed: u32) -> Result<(), String> {
        self.add_all(vec![(mode.into(), seed)])
    }

    /// Adds the deals of a backup's file.
    pub(super) fn merge(&mut self, backup: &[u8]) -> Result<(), String> {
        let mut deals = serde_json::from_slice::<Contents>(backup).unwrap_or_default().deals;
        let known = self.read().deals;
        deals.retain(|deal| !known.contains(deal));
        deals.drain(..deals.len().saturating_sub(MOST_DEALS.saturating_sub(known.len())));
        if deals.is_empty() { Ok(()) } else { self.add_all(deals) }
    }

    fn add_all(&mut self, new: Vec<(String, u32)>) -> Result<(), String> {
        self.added.extend(new.iter().cloned());
        let Contents { version, mut deals } = self.read();
        let Some(path) = self.path.as_ref().filter(|_| version <= VERSION) else { return Ok(()) };
        deals.extend(new);
        deals.drain(..deals.len().saturating_sub(MOST_DEALS));
        let save = || -> io::Result<()> {
            super::files::require_regular(path)?;
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            write_whole(path, |out| Ok(serde_json::to_writer(out, &Contents { version: VERSION, deals })?))
        };
        save().map_err(|error| cannot_write(path, &error))
    }
}
