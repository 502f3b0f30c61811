//! Saved states of episodes, for a search to come back to.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Episode;
use crate::mods::Failure;
use crate::round::Snapshot;

const MOST_STATES: usize = 10_000;
const MOST_BYTES: usize = 1 << 30;

struct SavedState {
    episode: Episode,
    snapshot: Snapshot,
}

#[derive(Default)]
pub struct SavedStates {
    states: BTreeMap<u32, SavedState>,
    last_id: u32,
    /// The state that was last saved or loaded, with which the next will share most of its memory.
    recent: u32,
    /// For each round that a state keeps alive, by its address: how many do, and its size.
    rounds: BTreeMap<usize, (usize, usize)>,
    bytes: usize,
}

fn round_of(episode: &Episode) -> usize {
    Rc::as_ptr(&episode.round).addr()
}

fn unknown(id: u32) -> Failure {
    Failure::Usage(format!("there is no saved state {id}"))
}

impl SavedStates {
    pub fn save(&mut self, episode: &Episode) -> Result<u32, Failure> {
        episode.check_scripts()?;
        if self.states.len() == MOST_STATES || self.bytes >= MOST_BYTES || self.last_id == u32::MAX {
            let limits = format!("the limits are {MOST_STATES} states and {} GiB", MOST_BYTES >> 30);
            return Err(Failure::Usage(format!("too much is saved: {limits}; 'forget' makes room")));
        }
        let snapshot = episode.round().save(self.states.get(&self.recent).map(|recent| &recent.snapshot))?;
        let (states, size) = self.rounds.entry(round_of(episode)).or_insert((0, episode.round().size()));
        self.bytes += snapshot.own_bytes() + if *states == 0 { *size } else { 0 };
        *states += 1;
        (self.last_id, self.recent) = (self.last_id + 1, self.last_id + 1);
        self.states.insert(self.last_id, SavedState { episode: episode.clone(), snapshot });
        Ok(self.last_id)
    }

    /// The episode that was on may have had the same round, and must not be used again.
    pub fn load(&mut self, id: u32) -> Result<Episode, Failure> {
        let SavedState { episode, snapshot } = self.states.get(&id).ok_or_else(|| unknown(id))?;
        episode.round.borrow_mut().restore(snapshot);
        self.recent = id;
        Ok(episode.clone())
    }

    pub fn forget(&mut self, id: u32) -> Result<(), Failure> {
        let SavedState { episode, snapshot } = self.states.remove(&id).ok_or_else(|| unknown(id))?;
        self.bytes -= snapshot.own_bytes();
        match self.rounds.remove(&round_of(&episode)).expect("its round was counted") {
            (1, size) => self.bytes -= size,
            (states, size) => _ = self.rounds.insert(round_of(&episode), (states - 1, size)),
        }
        Ok(())
    }
}
