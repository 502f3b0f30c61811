//! Finding the host of a code, at first and after losing the link to it.
//!
//! The relay's rendezvous, the local network and `--address` each only suggest a key. The machine with that key counts as
//! the host once it has shown a salt with which its key hashes to the code. Until then it learns no name and no ticket.

use std::net::SocketAddr;
use std::time::Duration;

use super::ticket::Ticket;
use crate::mods::Task;
use crate::net::code::{Code, CodeKeys, PeerKey, public_key};
use crate::net::events::{OnlineError, SearchFailure};
use crate::net::settings::NetworkSettings;
use crate::net::tick::Tick;
use crate::net::transport::{PeerAddress, PeerLink, RelayState, TransportEvent};
use crate::net::wire::{TicketId, ToGuest, ToHost, VERSION, WireMessage};

/// How long the local network is given to answer.
const NEARBY_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a machine is given to show that it is the host.
const PROOF_TIMEOUT: Duration = Duration::from_secs(60);
const REDIAL_INTERVAL: Duration = Duration::from_secs(1);
/// A guest that has lost the host has at most this many attempts to reach it under way.
const MAX_REDIALS: usize = 3;
const MAX_ADDRESSES: usize = 32;

/// What a guest needs in order to get in.
pub struct Credentials {
    pub code: Code,
    pub keys: CodeKeys,
    /// The ticket holds the host's key, once that has been checked against the code. No other key is dialled then.
    pub ticket: Ticket,
}

pub struct HostSearch {
    credentials: Credentials,
    rendezvous: PeerKey,
    tried: Vec<PeerAddress>,
    /// The keys of the dials that have had no answer yet.
    dialling: Vec<PeerKey>,
    is_probing: bool,
    candidates: Vec<HostCandidate>,
    /// What to say if no host is found.
    likeliest_cause: SearchFailure,
    began: Duration,
    last_dial: Duration,
}

/// A link to a machine that may be the host, or may know the host's key.
struct HostCandidate {
    link: Box<dyn PeerLink>,
    step: ProofStep,
}

enum ProofStep {
    Awaited {
        deadline: Duration,
    },
    Checking {
        fits_code: Task<bool>,
        /// The relay that the machine says it uses.
        relay: Option<String>,
    },
}

enum ProofResult {
    Pending,
    IsHost,
    IsNotHost,
}

/// Returns the settings with only the relays that the code could mean.
pub fn with_relays_of(code: Code, network: &NetworkSettings) -> Result<NetworkSettings, String> {
    let mut relays = Vec::new();
    for relay in &network.relays {
        if Code::mark_of(relay)? == code.relay {
            relays.push(relay.clone());
        }
    }
    Ok(NetworkSettings { relays, ..network.clone() })
}

impl HostSearch {
    pub fn start(credentials: Credentials, relay: RelayState, tick: &mut Tick) -> HostSearch {
        let network = &tick.local.network;
        let likeliest_cause = match &relay {
            RelayState::Unreached(why) => SearchFailure::RelayUnreached(why.clone()),
            RelayState::NotWanted if network.address.is_none() && credentials.code.relay != 0 => {
                SearchFailure::UnknownRelay
            }
            RelayState::NotWanted if network.address.is_none() && !network.uses_local_network() => {
                SearchFailure::NoRoute
            }
            _ => SearchFailure::NoGame,
        };
        let mut search = HostSearch {
            rendezvous: public_key(&credentials.keys.rendezvous),
            credentials,
            tried: Vec::new(),
            dialling: Vec::new(),
            is_probing: network.address.is_some(),
            candidates: Vec::new(),
            likeliest_cause,
            began: tick.now,
            last_dial: tick.now,
        };
        if let Some(address) = network.address {
            tick.transport.probe(address);
        }
        if let RelayState::Reached(_) = relay {
            let key = search.credentials.ticket.host.unwrap_or(search.rendezvous);
            search.try_address(PeerAddress { key, direct: Vec::new() }, tick);
        }
        search
    }

    pub fn ticket(&self) -> TicketId {
        self.credentials.ticket.id
    }

    /// The first search. Returns the link to the host once there is one, and fails when no way is left to try.
    pub fn find(&mut self, tick: &mut Tick) -> Result<Option<Box<dyn PeerLink>>, OnlineError> {
        if let Some(link) = self.update(tick)? {
            return Ok(Some(link));
        }
        let uses_local_network = tick.local.network.uses_local_network();
        if uses_local_network {
            for address in tick.transport.find_nearby(self.rendezvous) {
                self.try_address(address, tick);
            }
        }
        let may_hear_nearby = uses_local_network && tick.now - self.began < NEARBY_TIMEOUT;
        if may_hear_nearby || self.is_probing || !self.dialling.is_empty() || !self.candidates.is_empty() {
            Ok(None)
        } else {
            Err(OnlineError::NotFound(self.likeliest_cause.clone()))
        }
    }

    /// Dials the known host again and again. The caller decides when to give up.
    pub fn find_again(&mut self, tick: &mut Tick) -> Result<Option<Box<dyn PeerLink>>, OnlineError> {
        if let Some(link) = self.update(tick)? {
            return Ok(Some(link));
        }
        if let Some(key) = self.credentials.ticket.host
            && self.dialling.len() + self.candidates.len() < MAX_REDIALS
            && tick.now - self.last_dial > REDIAL_INTERVAL
        {
            let known = self.tried.iter().filter(|address| address.key == key);
            let direct: Vec<SocketAddr> = known.flat_map(|address| address.direct.clone()).collect();
            self.dial(PeerAddress { key, direct }, tick);
        }
        Ok(None)
    }

    /// For while the guest has a link to the host: closes the links that earlier dials still bring.
    pub fn discard_answers(&mut self, tick: &mut Tick) -> Result<(), OnlineError> {
        while let Some(event) = tick.transport.next_event() {
            match event {
                TransportEvent::Failed(why) => return Err(OnlineError::Failed(why)),
                TransportEvent::Linked(link) => self.finish_dial(link.key()),
                TransportEvent::DialFailed(key) => self.finish_dial(key),
                TransportEvent::Probed(address, Some(key)) => {
                    _ = self.add_address(PeerAddress { key, direct: vec![address] })
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) -> Result<Option<Box<dyn PeerLink>>, OnlineError> {
        while let Some(event) = tick.transport.next_event() {
            match event {
                TransportEvent::Failed(why) => return Err(OnlineError::Failed(why)),
                TransportEvent::Linked(link) => self.greet(link, tick.now),
                TransportEvent::DialFailed(key) => self.finish_dial(key),
                TransportEvent::Probed(address, key) => {
                    self.is_probing = false;
                    if let Some(key) = key {
                        self.try_address(PeerAddress { key, direct: vec![address] }, tick);
                    }
                }
                TransportEvent::Opened { .. }
                | TransportEvent::RelayReached(_)
                | TransportEvent::RendezvousLinked(_) => {}
            }
        }
        for mut candidate in std::mem::take(&mut self.candidates) {
            match self.examine(&mut candidate, tick) {
                ProofResult::Pending => self.candidates.push(candidate),
                ProofResult::IsNotHost => {}
                ProofResult::IsHost => {
                    self.candidates.clear();
                    tick.transport.stop_looking_nearby();
                    if let Err(why) = self.credentials.ticket.save(candidate.link.key()) {
                        tick.notify(why);
                    }
                    return Ok(Some(candidate.link));
                }
            }
        }
        Ok(None)
    }

    /// Returns true if the address is new, and may be the host's.
    fn add_address(&mut self, address: PeerAddress) -> bool {
        let may_be_host = self.credentials.ticket.host.is_none_or(|host| host == address.key);
        let is_wanted = may_be_host && !self.tried.contains(&address) && self.tried.len() < MAX_ADDRESSES;
        if is_wanted {
            self.tried.push(address);
        }
        is_wanted
    }

    fn try_address(&mut self, address: PeerAddress, tick: &mut Tick) {
        if self.add_address(address.clone()) {
            self.dial(address, tick);
        }
    }

    fn dial(&mut self, address: PeerAddress, tick: &mut Tick) {
        self.dialling.push(address.key);
        self.last_dial = tick.now;
        tick.transport.dial(address);
    }

    fn finish_dial(&mut self, key: PeerKey) {
        if let Some(index) = self.dialling.iter().position(|&dialled| dialled == key) {
            self.dialling.remove(index);
        }
    }

    fn greet(&mut self, link: Box<dyn PeerLink>, now: Duration) {
        self.finish_dial(link.key());
        let password = self.credentials.keys.password_for(&link.key());
        link.send(ToHost::Hello { version: VERSION.into(), password }.to_bytes());
        self.candidates.push(HostCandidate { link, step: ProofStep::Awaited { deadline: now + PROOF_TIMEOUT } });
    }

    fn examine(&mut self, candidate: &mut HostCandidate, tick: &mut Tick) -> ProofResult {
        match &mut candidate.step {
            ProofStep::Awaited { deadline } => match candidate.link.receive() {
                Some(answer) => self.read_answer(candidate, &answer, tick),
                None if tick.now < *deadline && !candidate.link.is_closed() => ProofResult::Pending,
                None => ProofResult::IsNotHost,
            },
            ProofStep::Checking { fits_code, relay } => match fits_code.poll(tick.clock.task_timeout()) {
                None => ProofResult::Pending,
                Some(true) => {
                    if let Some(relay) = relay.take() {
                        tick.transport.keep_relay(relay);
                    }
                    ProofResult::IsHost
                }
                Some(false) => {
                    self.likeliest_cause = SearchFailure::Impostor;
                    ProofResult::IsNotHost
                }
            },
        }
    }

    fn read_answer(&mut self, candidate: &mut HostCandidate, answer: &[u8], tick: &mut Tick) -> ProofResult {
        let key = candidate.link.key();
        match ToGuest::from_bytes(answer) {
            Some(ToGuest::Proof { salt, relay }) => {
                let code = self.credentials.code;
                let mut fits_code = Task::default();
                fits_code.queue(move || code.commits_to(&key, &salt));
                candidate.step = ProofStep::Checking { fits_code, relay };
                return ProofResult::Pending;
            }
            Some(ToGuest::HostKey(host)) if key == self.rendezvous => {
                self.try_address(PeerAddress { key: host, direct: Vec::new() }, tick);
            }
            // The rendezvous's own words are not shown, since anyone who knows the code may have written them.
            Some(ToGuest::Refused(_)) if key == self.rendezvous => {
                self.likeliest_cause = SearchFailure::OtherRelease;
            }
            _ => {}
        }
        ProofResult::IsNotHost
    }
}
