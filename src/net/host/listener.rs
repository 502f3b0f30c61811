//! How guests reach a host: its identity and code, its open transport, and its announcement on the local network.

use std::net::SocketAddr;

use super::handshakes::{Arrival, AwaitedMessage, Handshakes};
use crate::mods::Task;
use crate::net::code::{Code, Identity, PeerKey, public_key};
use crate::net::events::OnlineError;
use crate::net::lobby::Lobby;
use crate::net::tick::Tick;
use crate::net::transport::{Announcement, EndpointRole, RelayState, TransportEvent};
use crate::net::wire::LARGEST_TO_HOST;

/// The widest way by which a host's code leads to that host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Relay,
    LocalNetwork,
    /// The code alone finds nothing: a guest must also give one of the host's addresses.
    AddressOnly,
}

pub enum HostListener {
    /// The slow hashes of a new code are being computed.
    MakingCode(Task<Result<Identity, String>>),
    /// The transport is opening, and may be waiting for a relay.
    Opening(Identity),
    Open(Box<OpenListener>),
}

pub struct OpenListener {
    pub code: Code,
    pub addresses: Vec<SocketAddr>,
    key: PeerKey,
    rendezvous: PeerKey,
    /// The URL of the relay, once one has answered.
    relay: Option<String>,
    /// The port to announce, if the game is announced on the local network.
    announced_port: Option<u16>,
    handshakes: Handshakes,
}

impl HostListener {
    pub fn new() -> HostListener {
        let mut task = Task::default();
        task.queue(Identity::random);
        HostListener::MakingCode(task)
    }

    pub fn open(&self) -> Option<&OpenListener> {
        match self {
            HostListener::Open(open) => Some(open),
            _ => None,
        }
    }

    /// Returns the guests that have finished their handshakes.
    pub fn update(&mut self, tick: &mut Tick) -> Result<Vec<Arrival>, OnlineError> {
        match self {
            HostListener::MakingCode(task) => {
                if let Some(identity) = task.poll(tick.clock.task_timeout()) {
                    let identity = identity.map_err(OnlineError::Failed)?;
                    let role = EndpointRole::Host { key: identity.private_key, rendezvous: identity.keys.rendezvous };
                    tick.transport.open(&tick.local.network, role, LARGEST_TO_HOST);
                    *self = HostListener::Opening(identity);
                }
            }
            HostListener::Opening(identity) => match tick.transport.next_event() {
                Some(TransportEvent::Opened { addresses, port, relay }) => {
                    let mut open = OpenListener {
                        code: identity.code,
                        addresses,
                        key: public_key(&identity.private_key),
                        rendezvous: public_key(&identity.keys.rendezvous),
                        relay: None,
                        announced_port: if tick.local.network.uses_local_network() { port } else { None },
                        handshakes: Handshakes::new(identity),
                    };
                    open.set_relay(relay, tick)?;
                    *self = HostListener::Open(Box::new(open));
                }
                Some(TransportEvent::Failed(why)) => return Err(OnlineError::Failed(why)),
                _ => {}
            },
            HostListener::Open(open) => return open.update(tick),
        }
        Ok(Vec::new())
    }

    /// `is_open_nearby` puts the code in the announcement, unless the lobby is closed.
    pub fn announce(&mut self, lobby: &Lobby, title: &str, is_open_nearby: bool, tick: &mut Tick) {
        let HostListener::Open(open) = self else { return };
        let Some(port) = open.announced_port else { return };
        let announcement = Announcement {
            key: open.key,
            lobby: open.rendezvous,
            port,
            host: lobby.members[0].name.clone(),
            title: title.into(),
            code: (is_open_nearby && !lobby.closed).then_some(open.code),
            is_closed: lobby.closed,
        };
        if let Err(why) = tick.transport.announce(announcement) {
            tick.notify(why);
            open.announced_port = None;
        }
    }
}

impl OpenListener {
    pub fn reach(&self) -> Reach {
        if self.relay.is_some() {
            Reach::Relay
        } else if self.announced_port.is_some() {
            Reach::LocalNetwork
        } else {
            Reach::AddressOnly
        }
    }

    fn update(&mut self, tick: &mut Tick) -> Result<Vec<Arrival>, OnlineError> {
        while let Some(event) = tick.transport.next_event() {
            match event {
                TransportEvent::Linked(link) => self.handshakes.add(link, AwaitedMessage::Hello, tick.now),
                TransportEvent::RendezvousLinked(link) => {
                    self.handshakes.add(link, AwaitedMessage::KeyRequest, tick.now);
                }
                TransportEvent::RelayReached(relay) => {
                    self.set_relay(RelayState::Reached(relay), tick)?;
                    tick.notify(format!("the relay has answered: anyone can now join by {}", self.code));
                }
                TransportEvent::Failed(why) => return Err(OnlineError::Failed(why)),
                TransportEvent::Opened { .. } | TransportEvent::DialFailed(_) | TransportEvent::Probed(..) => {}
            }
        }
        Ok(self.handshakes.update(self.relay.as_deref(), tick.now))
    }

    /// Puts the relay's mark in the code.
    fn set_relay(&mut self, relay: RelayState, tick: &mut Tick) -> Result<(), OnlineError> {
        let network = &tick.local.network;
        let named = match relay {
            RelayState::NotWanted => None,
            RelayState::Unreached(why) if network.relay_only => return Err(OnlineError::Failed(why)),
            RelayState::Unreached(why) => {
                tick.notify(why + ": only players on your own network can join, until it answers");
                // With only one relay to wait for, the code need not change when that relay answers.
                if let [only] = &network.relays[..] { Some(only) } else { None }
            }
            RelayState::Reached(relay) => Some(&*self.relay.insert(relay)),
        };
        self.code.relay = named.map_or(Ok(0), |relay| Code::mark_of(relay)).map_err(OnlineError::Failed)?;
        Ok(())
    }
}
