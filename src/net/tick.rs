//! What a host and a guest both work with during one update.

use std::time::Duration;

use super::clock::TimeSource;
use super::events::OnlineEvent;
use super::lobby::Participant;
use super::play::OnlineMatch;
use super::settings::NetworkSettings;
use super::transport::Transport;
use crate::mods::Library;

/// What the caller has chosen for this machine. A host and a guest only read it.
pub struct LocalMachine {
    pub network: NetworkSettings,
    /// The machine's own scripts, for its bots.
    pub library: Library,
    pub people: Vec<Participant>,
    /// Names this machine while it has no people.
    pub spectator_name: String,
    /// The revision of the lobby for which this machine is ready.
    pub ready_for: Option<u32>,
    pub frame_limit: u32,
}

pub struct Tick<'a> {
    pub now: Duration,
    pub clock: &'a dyn TimeSource,
    pub transport: &'a mut dyn Transport,
    pub local: &'a LocalMachine,
    /// The match that is being played, or else the last one.
    pub current: &'a mut Option<OnlineMatch>,
    pub events: &'a mut Vec<OnlineEvent>,
}

impl Tick<'_> {
    pub fn notify(&mut self, notice: String) {
        self.events.push(OnlineEvent::Notice(notice));
    }

    pub fn start_match(&mut self, new: OnlineMatch) {
        *self.current = Some(new);
        self.events.push(OnlineEvent::MatchStarted);
    }
}
