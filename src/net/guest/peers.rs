//! A guest's links to the other guests that play, so that inputs need no second hop and nobody can speak for another.

use std::time::{Duration, Instant};

use crate::net::transport::{Address, Key, Link, Transport};
use crate::net::{Match, MemberId};

const REDIAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Peers(Vec<Peer>);

struct Peer {
    id: MemberId,
    address: Address,
    /// Of two guests, the later one dials.
    dials: bool,
    link: Option<Link>,
    /// `None` while a dial is on its way.
    next_dial: Option<Instant>,
}

impl Peers {
    /// Links to those who stay are kept.
    pub fn expect(&mut self, guests: &[(MemberId, Address)], me: MemberId) {
        let mut before = std::mem::take(&mut self.0);
        for (id, address) in guests.iter().filter(|(id, _)| *id != me).cloned() {
            let link = before.iter_mut().find(|peer| peer.address.key == address.key).and_then(|peer| peer.link.take());
            self.0.push(Peer { id, address, dials: me > id, link, next_dial: Some(Instant::now()) });
        }
    }

    /// How a dial has ended, or a link that has come by itself. A stranger's is dropped.
    pub fn settle(&mut self, key: Key, link: Option<Link>) {
        if let Some(peer) = self.0.iter_mut().find(|peer| peer.address.key == key) {
            (peer.link, peer.next_dial) = (link.or(peer.link.take()), Some(Instant::now() + REDIAL));
        }
    }

    pub fn listen(&mut self, transport: &Transport, current: &mut Match) {
        for peer in &mut self.0 {
            peer.link.take_if(|link| link.is_closed());
            if let Some(link) = &mut peer.link {
                link.datagrams().for_each(|datagram| current.receive(peer.id, &datagram));
            } else if peer.dials && peer.next_dial.take_if(|at| *at <= Instant::now()).is_some() {
                transport.dial(peer.address.clone());
            }
        }
    }

    pub fn link(&self, id: MemberId) -> Option<&Link> {
        self.0.iter().find(|peer| peer.id == id)?.link.as_ref()
    }
}
