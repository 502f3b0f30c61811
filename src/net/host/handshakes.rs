//! Links whose other end has not yet shown that it may come in.

use std::time::Duration;

use constant_time_eq::constant_time_eq;

use crate::net::code::{Identity, Password, PeerKey, Salt, public_key};
use crate::net::transport::PeerLink;
use crate::net::wire::{GuestStatus, ToGuest, ToHost, VERSION, WireMessage};

const MAX_HANDSHAKES: usize = 16;
/// How long each message of a handshake is waited for.
const STEP_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Handshakes {
    key: PeerKey,
    salt: Salt,
    password: Password,
    /// The oldest is first.
    pending: Vec<Handshake>,
}

struct Handshake {
    link: Box<dyn PeerLink>,
    awaited: AwaitedMessage,
    deadline: Duration,
}

#[derive(Clone, Copy)]
pub enum AwaitedMessage {
    /// The link is to the rendezvous, which answers a `Hello` with the host's public key. The relay knows that key
    /// already, so the rendezvous asks for no password.
    KeyRequest,
    Hello,
    Status,
}

/// A guest that has given the password, and then its status.
pub struct Arrival {
    pub link: Box<dyn PeerLink>,
    pub status: GuestStatus,
}

impl Handshakes {
    pub fn new(identity: &Identity) -> Handshakes {
        let key = public_key(&identity.private_key);
        Handshakes { key, salt: identity.salt, password: identity.keys.password_for(&key), pending: Vec::new() }
    }

    /// The link that has waited longest makes room, so that idle links cannot keep friends out.
    pub fn add(&mut self, link: Box<dyn PeerLink>, awaited: AwaitedMessage, now: Duration) {
        if self.pending.len() == MAX_HANDSHAKES {
            self.pending.remove(0);
        }
        self.pending.push(Handshake { link, awaited, deadline: now + STEP_TIMEOUT });
    }

    /// Takes one message from each link. `relay` is the URL of the relay that the host uses. A link that sends anything
    /// but the awaited message is dropped.
    pub fn update(&mut self, relay: Option<&str>, now: Duration) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        for mut handshake in std::mem::take(&mut self.pending) {
            let Some(bytes) = handshake.link.receive() else {
                if now < handshake.deadline && !handshake.link.is_closed() {
                    self.pending.push(handshake);
                }
                continue;
            };
            let link = handshake.link;
            match (handshake.awaited, ToHost::from_bytes(&bytes)) {
                (AwaitedMessage::KeyRequest, Some(ToHost::Hello { version, .. })) => {
                    link.send(refusal_of_version(&version).unwrap_or(ToGuest::HostKey(self.key)).to_bytes());
                }
                (AwaitedMessage::Hello, Some(ToHost::Hello { version, password })) => {
                    if !constant_time_eq(&password, &self.password) {
                        link.send(ToGuest::Refused("the code is wrong".into()).to_bytes());
                        continue;
                    }
                    // The proof comes first, since a guest shows only the words of a host that it has checked.
                    link.send(ToGuest::Proof { salt: self.salt, relay: relay.map(String::from) }.to_bytes());
                    match refusal_of_version(&version) {
                        Some(refusal) => link.send(refusal.to_bytes()),
                        None => self.add(link, AwaitedMessage::Status, now),
                    }
                }
                (AwaitedMessage::Status, Some(ToHost::Status(status))) => arrivals.push(Arrival { link, status }),
                _ => {}
            }
        }
        arrivals
    }
}

fn refusal_of_version(version: &str) -> Option<ToGuest> {
    let why = || format!("the host has Pillbox {VERSION} and you have {version}: both need the same");
    (version != VERSION).then(|| ToGuest::Refused(why()))
}
