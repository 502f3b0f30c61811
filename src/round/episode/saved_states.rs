//! Saved states of episodes, so that a search can return to them.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Episode;
use crate::mods::Failure;
use crate::round::Snapshot;

const MAX_STATES: usize = 10_000;
const MAX_BYTES: usize = 1 << 30;

struct SavedState {
    episode: Episode,
    snapshot: Snapshot,
}

/// A saved state keeps its round alive, so the round counts towards the memory limit, once.
struct RoundUsage {
    states: usize,
    bytes: usize,
}

#[derive(Default)]
pub struct SavedStates {
    states: BTreeMap<u32, SavedState>,
    last_id: u32,
    /// The state that was last saved or loaded. The next snapshot will probably share most of its pages.
    recent_id: u32,
    /// The key is the round's address.
    rounds: BTreeMap<usize, RoundUsage>,
    /// The memory of all the snapshots and rounds.
    bytes: usize,
}

fn round_address(episode: &Episode) -> usize {
    Rc::as_ptr(&episode.round).addr()
}

fn unknown_state(id: u32) -> Failure {
    Failure::Usage(format!("there is no saved state {id}"))
}

impl SavedStates {
    pub fn save(&mut self, episode: &Episode) -> Result<u32, Failure> {
        episode.check_scripts()?;
        if self.states.len() == MAX_STATES || self.bytes >= MAX_BYTES || self.last_id == u32::MAX {
            let limits = format!("the limits are {MAX_STATES} states and {} GiB", MAX_BYTES >> 30);
            return Err(Failure::Usage(format!("too much is saved: {limits}; 'forget' makes room")));
        }
        let snapshot = episode.round().save(self.states.get(&self.recent_id).map(|recent| &recent.snapshot))?;
        let usage = self
            .rounds
            .entry(round_address(episode))
            .or_insert(RoundUsage { states: 0, bytes: episode.round().size() });
        if usage.states == 0 {
            self.bytes += usage.bytes;
        }
        usage.states += 1;
        self.bytes += snapshot.own_bytes();
        self.last_id += 1;
        self.recent_id = self.last_id;
        self.states.insert(self.last_id, SavedState { episode: episode.clone(), snapshot });
        Ok(self.last_id)
    }

    /// The caller must drop its current episode, because this may restore the round that the episode uses.
    pub fn load(&mut self, id: u32) -> Result<Episode, Failure> {
        let SavedState { episode, snapshot } = self.states.get(&id).ok_or_else(|| unknown_state(id))?;
        episode.round.borrow_mut().restore(snapshot);
        self.recent_id = id;
        Ok(episode.clone())
    }

    pub fn forget(&mut self, id: u32) -> Result<(), Failure> {
        let SavedState { episode, snapshot } = self.states.remove(&id).ok_or_else(|| unknown_state(id))?;
        self.bytes -= snapshot.own_bytes();
        let address = round_address(&episode);
        let usage = self.rounds.get_mut(&address).expect("its round was counted");
        usage.states -= 1;
        if usage.states == 0 {
            self.bytes -= usage.bytes;
            self.rounds.remove(&address);
        }
        Ok(())
    }
}
