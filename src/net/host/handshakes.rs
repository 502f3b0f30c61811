//! Links whose other end has yet to show that it may come in.

use std::time::{Duration, Instant};

use crate::net::code::{Identity, Salt};
use crate::net::transport::{Key, Link, Origin, key_of};
use crate::net::wire::{Message, ToGuest, ToHost, VERSION, Wishes};

const MOST_STRANGERS: usize = 16;
const WAIT: Duration = Duration::from_secs(10);

pub struct Door {
    key: Key,
    salt: Salt,
    password: [u8; 16],
    /// The URL of the relay that the host uses.
    pub relay: Option<String>,
    strangers: Vec<Stranger>,
}

struct Stranger {
    link: Link,
    came: Instant,
    knocked: bool,
}

pub fn refuse(link: Link, why: String) {
    link.send(ToGuest::Refused(why).to_bytes());
}

impl Door {
    pub fn new(identity: &Identity) -> Door {
        let key = key_of(&identity.private_key);
        Door {
            key,
            salt: identity.salt,
            password: identity.keys.password_for(&key),
            relay: None,
            strangers: Vec::new(),
        }
    }

    /// The one that has waited longest makes room, so that idle links cannot keep friends out.
    pub fn add(&mut self, link: Link) {
        if self.strangers.len() == MOST_STRANGERS {
            self.strangers.remove(0);
        }
        self.strangers.push(Stranger { link, came: Instant::now(), knocked: false });
    }

    /// Those that have given the password, and then said what they want.
    pub fn arrivals(&mut self) -> Vec<(Link, Wishes)> {
        let mut arrivals = Vec::new();
        for mut stranger in std::mem::take(&mut self.strangers) {
            match stranger.link.receive().map(|bytes| ToHost::from_bytes(&bytes)) {
                None if stranger.came.elapsed() < WAIT && !stranger.link.is_closed() => self.strangers.push(stranger),
                Some(Some(ToHost::Knock { version, password })) if !stranger.knocked => {
                    self.answer_knock(stranger.link, &version, password);
                }
                Some(Some(ToHost::Wishes(wishes))) if stranger.knocked => arrivals.push((stranger.link, wishes)),
                _ => {}
            }
        }
        arrivals
    }

    fn answer_knock(&mut self, link: Link, version: &str, password: [u8; 16]) {
        // The relay knows the host's public key already, so the rendezvous asks for no password.
        let is_rendezvous = link.origin == Origin::Rendezvous;
        if !is_rendezvous {
            // Every byte is looked at, so that the time taken tells nothing.
            if password.iter().zip(self.password).fold(0, |sum, (given, own)| sum | (given ^ own)) != 0 {
                return refuse(link, "the code is wrong".into());
            }
            link.send(ToGuest::Proof { salt: self.salt, relay: self.relay.clone() }.to_bytes());
        }
        if version != VERSION {
            refuse(link, format!("the host has Pillbox {VERSION} and you have {version}: both need the same"));
        } else if is_rendezvous {
            link.send(ToGuest::HostKey(self.key).to_bytes());
        } else {
            self.strangers.push(Stranger { link, came: Instant::now(), knocked: true });
        }
    }
}
