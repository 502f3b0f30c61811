//! A guest's link to the host, from the code to the first link, and again whenever that link is lost.

use std::path::PathBuf;

use super::search::{Credentials, HostSearch, with_relays_of};
use super::ticket::Ticket;
use crate::mods::Task;
use crate::net::code::{Code, public_key};
use crate::net::events::OnlineError;
use crate::net::lobby::{HOST, Participant};
use crate::net::peer::Peer;
use crate::net::tick::{LocalMachine, Tick};
use crate::net::transport::{EndpointRole, PeerLink, TransportEvent};
use crate::net::wire::{GuestStatus, LARGEST_TO_GUEST};

pub enum HostConnection {
    /// The code's slow hash is being computed, and the ticket is being read.
    Preparing(Task<Result<Credentials, String>>),
    /// The transport is opening, and may be waiting for a relay.
    Opening(Credentials),
    Searching(HostSearch),
    Linked(HostLink),
    /// The link has closed, and is kept because it knows how long the host has been silent.
    Reconnecting(HostLink),
    /// The host has said goodbye.
    Closed,
}

pub struct HostLink {
    pub peer: Peer,
    /// What the host was last told over this link.
    pub sent_status: Option<GuestStatus>,
    pub search: HostSearch,
}

impl HostConnection {
    pub fn new(code: Code, local: &LocalMachine) -> HostConnection {
        let home = local.library.home().map(PathBuf::from);
        let people: Vec<Participant> = local.people.clone();
        let mut task = Task::default();
        task.queue(move || {
            let keys = code.keys();
            let ticket = Ticket::claim(home.as_deref(), &public_key(&keys.rendezvous), &people)?;
            Ok(Credentials { code, keys, ticket })
        });
        HostConnection::Preparing(task)
    }

    /// The link, while it is open.
    pub fn link(&mut self) -> Option<&mut HostLink> {
        match self {
            HostConnection::Linked(link) => Some(link),
            _ => None,
        }
    }

    /// The host at the end of the latest link, whether that is open or not.
    pub fn last_peer(&self) -> Option<&Peer> {
        match self {
            HostConnection::Linked(link) | HostConnection::Reconnecting(link) => Some(&link.peer),
            _ => None,
        }
    }

    /// After an error the connection is `Closed`.
    pub fn update(&mut self, tick: &mut Tick) -> Result<(), OnlineError> {
        *self = std::mem::replace(self, HostConnection::Closed).next(tick)?;
        Ok(())
    }

    fn next(self, tick: &mut Tick) -> Result<HostConnection, OnlineError> {
        Ok(match self {
            HostConnection::Preparing(mut task) => match task.poll(tick.clock.task_timeout()) {
                Some(credentials) => open(credentials.map_err(OnlineError::Failed)?, tick)?,
                None => HostConnection::Preparing(task),
            },
            HostConnection::Opening(credentials) => match tick.transport.next_event() {
                Some(TransportEvent::Opened { relay, .. }) => {
                    HostConnection::Searching(HostSearch::start(credentials, relay, tick))
                }
                Some(TransportEvent::Failed(why)) => return Err(OnlineError::Failed(why)),
                _ => HostConnection::Opening(credentials),
            },
            HostConnection::Searching(mut search) => match search.find(tick)? {
                Some(link) => linked(link, search, tick),
                None => HostConnection::Searching(search),
            },
            HostConnection::Linked(link) if link.peer.link.is_closed() => HostConnection::Reconnecting(link),
            HostConnection::Linked(mut link) => {
                link.search.discard_answers(tick)?;
                HostConnection::Linked(link)
            }
            HostConnection::Reconnecting(mut lost) => match lost.search.find_again(tick)? {
                Some(link) => linked(link, lost.search, tick),
                None => HostConnection::Reconnecting(lost),
            },
            HostConnection::Closed => HostConnection::Closed,
        })
    }
}

fn open(credentials: Credentials, tick: &mut Tick) -> Result<HostConnection, OnlineError> {
    let settings = with_relays_of(credentials.code, &tick.local.network).map_err(OnlineError::Failed)?;
    tick.transport.open(&settings, EndpointRole::Guest, LARGEST_TO_GUEST);
    Ok(HostConnection::Opening(credentials))
}

fn linked(link: Box<dyn PeerLink>, search: HostSearch, tick: &Tick) -> HostConnection {
    let peer = Peer::new(link, tick.local.network.lag, HOST.into());
    HostConnection::Linked(HostLink { peer, sent_status: None, search })
}
