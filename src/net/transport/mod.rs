//! What the lobby and the match need from a network. `quic` is the real one, and the tests have a simulated one.

mod nearby;
mod quic;

use std::net::SocketAddr;
use std::time::Duration;

use super::code::{PeerKey, PrivateKey};
use super::settings::NetworkSettings;
pub use nearby::{Announcement, Nearby, NearbyGame, PeerAddress};
pub use quic::QuicTransport;

/// Makes encrypted links between machines. No method blocks, except [`Transport::wait_until_closed`].
pub trait Transport {
    /// Answered by [`TransportEvent::Opened`] or [`TransportEvent::Failed`]. A link that brings a message of over
    /// `message_limit` bytes is closed.
    fn open(&mut self, settings: &NetworkSettings, role: EndpointRole, message_limit: usize);

    fn next_event(&mut self) -> Option<TransportEvent>;

    /// Answered by [`TransportEvent::Linked`] or [`TransportEvent::DialFailed`].
    fn dial(&mut self, address: PeerAddress);

    /// Asks the machine at an address for its key. Answered by [`TransportEvent::Probed`].
    fn probe(&mut self, address: SocketAddr);

    /// Stops using every relay but this one. A relay that is not in the settings is never added.
    fn keep_relay(&mut self, relay: String);

    /// Tells the local network of a game, until the next announcement or until the transport is closed.
    fn announce(&mut self, announcement: Announcement) -> Result<(), String>;

    /// Returns the machines on the local network that claim to host this lobby. The first call starts looking for them.
    fn find_nearby(&mut self, lobby: PeerKey) -> Vec<PeerAddress>;

    fn stop_looking_nearby(&mut self);

    /// Links that have been dropped still send their last messages, in the background.
    fn close(&mut self);

    /// Waits up to three seconds for those last messages.
    fn wait_until_closed(&mut self);
}

#[derive(Clone, Copy)]
pub enum EndpointRole {
    /// Has a random key, and accepts no links.
    Guest,
    Host {
        key: PrivateKey,
        /// The key of a second endpoint, on the relay only, where guests ask for the host's public key.
        rendezvous: PrivateKey,
    },
}

pub enum TransportEvent {
    Opened {
        /// Where this machine can be reached with no relay.
        addresses: Vec<SocketAddr>,
        /// The port of this machine's IPv4 socket. A router may show the world another.
        port: Option<u16>,
        relay: RelayState,
    },
    /// A relay that was unreached at first has answered. This is its URL.
    RelayReached(String),
    Failed(String),
    /// This machine has dialled, or another machine has dialled this host.
    Linked(Box<dyn PeerLink>),
    /// Another machine has dialled this host's rendezvous.
    RendezvousLinked(Box<dyn PeerLink>),
    DialFailed(PeerKey),
    /// The key that the machine at the address claims to have, if a machine answered.
    Probed(SocketAddr, Option<PeerKey>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum RelayState {
    NotWanted,
    /// With the relay's URL.
    Reached(String),
    /// With a message that names the relay. The transport keeps trying.
    Unreached(String),
}

/// A connection to another machine. Messages arrive whole and in order, and datagrams may be lost or reordered.
/// Dropping a link sends the messages that are waiting, and then closes it.
pub trait PeerLink: Send {
    /// The other end has proved that this key is its own.
    fn key(&self) -> PeerKey;

    /// Closes the link if the other end has let too many messages pile up.
    fn send(&self, message: Vec<u8>);

    /// Returns false while so many messages are waiting that any which can be sent later should be.
    fn has_room(&self) -> bool;

    /// Calling it also shows the other end that this machine's game is running.
    fn receive(&mut self) -> Option<Vec<u8>>;

    /// A datagram must be longer than one byte, which is a heartbeat's length.
    fn send_datagram(&self, datagram: Vec<u8>);

    fn receive_datagram(&mut self) -> Option<Vec<u8>>;

    /// Returns true once the link is closed and every message has been received.
    fn is_closed(&self) -> bool;

    fn round_trip(&self) -> Duration;

    /// The times go on growing after the link has closed.
    fn last_heard(&self) -> LastHeard;
}

/// How long ago the other end of a link was heard.
#[derive(Clone, Copy)]
pub struct LastHeard {
    pub anything: Duration,
    /// A machine can answer while its game stands still, as on Windows while the title bar is held.
    pub game_running: Duration,
}
