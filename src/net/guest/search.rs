//! Finding the host of a code, at first and after losing it.
//!
//! The relay's rendezvous, the local network and `--address` each only suggest a key. The machine with that key counts as
//! the host once it has shown a salt with which its key hashes to the code. Until then it learns no name and no ticket.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crate::net::code::Keys;
use crate::net::job::Job;
use crate::net::transport::{Address, Key, Link, RelayState, Transport, key_of};
use crate::net::wire::{Message, ToGuest, ToHost, VERSION};
use crate::net::{Code, Nearby, Network};

/// How long the local network is given to answer.
const LOOKING: Duration = Duration::from_secs(5);
const REDIAL: Duration = Duration::from_secs(1);
/// How long a machine is given to show that it is the host.
const PROOF_WAIT: Duration = Duration::from_secs(60);
const MOST_ADDRESSES: usize = 32;
const NO_GAME: &str = "no game has that code: check it, and that the host is still there";
const NO_WAY: &str = "with no relay and no local network, a code alone cannot find a game: \
                      turn one of them on, or join with --address";
const IMPOSTOR: &str = "a machine that is not the host has answered for that code: ask the host for a new one";

pub struct Approach {
    code: Code,
    keys: Keys,
    rendezvous: Key,
    /// The host's key, once it has been checked against the code. No other is dialled then.
    host: Option<Key>,
    tried: Vec<Address>,
    candidates: Vec<Candidate>,
    nearby: Option<Nearby>,
    /// What to say if no host is found.
    trouble: String,
    began: Instant,
    /// The keys of the dials that have had no answer yet.
    pending: Vec<Key>,
    is_probing: bool,
    last_dial: Instant,
}

/// A link to a machine that may be the host, or may know its key.
struct Candidate {
    link: Link,
    since: Instant,
    /// Whether its salt fits the code.
    checking: Option<Job<bool>>,
    /// The relay that it says it uses.
    relay: Option<String>,
}

enum Verdict {
    Undecided,
    Host,
    NotHost,
}

/// The network with only the relays that the code could mean.
pub fn narrowed(network: &Network, code: Code) -> Result<Network, String> {
    let mut relays = Vec::new();
    for relay in &network.relays {
        if Code::mark_of(relay)? == code.relay {
            relays.push(relay.clone());
        }
    }
    Ok(Network { relays, ..network.clone() })
}

impl Approach {
    /// `host` is the host's key, if an earlier run has checked it.
    pub fn start(
        transport: &Transport,
        network: &Network,
        code: Code,
        keys: Keys,
        host: Option<Key>,
        relay: RelayState,
    ) -> Approach {
        let trouble = match &relay {
            RelayState::Unreached(why) => why,
            RelayState::NotWanted if network.address.is_none() && code.relay != 0 => {
                "the code is wrong, or its host uses a relay that is not in your list"
            }
            RelayState::NotWanted if network.address.is_none() && !network.is_discoverable() => NO_WAY,
            _ => NO_GAME,
        };
        let mut approach = Approach {
            code,
            rendezvous: key_of(&keys.rendezvous),
            keys,
            host,
            tried: Vec::new(),
            candidates: Vec::new(),
            nearby: network.is_discoverable().then(|| Nearby::start(network.bind).ok()).flatten(),
            trouble: trouble.into(),
            began: Instant::now(),
            pending: Vec::new(),
            is_probing: network.address.is_some(),
            last_dial: Instant::now(),
        };
        if let RelayState::Reached(_) = relay {
            approach.try_address(transport, Address { key: host.unwrap_or(approach.rendezvous), direct: Vec::new() });
        }
        if let Some(address) = network.address {
            transport.probe(address);
        }
        approach
    }

    fn try_address(&mut self, transport: &Transport, address: Address) {
        let may_be_host = self.host.is_none_or(|host| host == address.key);
        if may_be_host && !self.tried.contains(&address) && self.tried.len() < MOST_ADDRESSES {
            self.tried.push(address.clone());
            self.dial(transport, address);
        }
    }

    fn dial(&mut self, transport: &Transport, address: Address) {
        self.pending.push(address.key);
        transport.dial(address);
        self.last_dial = Instant::now();
    }

    /// Whether a dial of this key has had no answer yet.
    pub fn awaits(&self, key: Key) -> bool {
        self.pending.contains(&key)
    }

    /// Takes the outcome of a probe.
    pub fn probed(&mut self, transport: &Transport, address: SocketAddr, key: Option<Key>) {
        self.is_probing = false;
        if let Some(key) = key {
            self.try_address(transport, Address { key, direct: vec![address] });
        }
    }

    /// Takes the outcome of a dial. `None` is one that failed, or whose link is no longer needed.
    pub fn dialled(&mut self, key: Key, link: Option<Link>) {
        if let Some(place) = self.pending.iter().position(|&pending| pending == key) {
            self.pending.remove(place);
        }
        if let Some(link) = link {
            link.send(
                ToHost::Knock { version: VERSION.into(), password: self.keys.password_for(&link.key) }.to_bytes(),
            );
            self.candidates.push(Candidate { link, since: Instant::now(), checking: None, relay: None });
        }
    }

    /// Returns the link to the host, once there is one. A guest that has been in before never gives up here.
    pub fn tick(&mut self, transport: &Transport, was_in: bool) -> Result<Option<Link>, String> {
        for mut candidate in std::mem::take(&mut self.candidates) {
            match self.examine(transport, &mut candidate)? {
                Verdict::Undecided => self.candidates.push(candidate),
                Verdict::NotHost => {}
                Verdict::Host => {
                    self.host = Some(candidate.link.key);
                    self.nearby = None;
                    self.candidates.clear();
                    if let Some(relay) = candidate.relay {
                        transport.keep_relay(relay);
                    }
                    return Ok(Some(candidate.link));
                }
            }
        }
        for address in self.nearby.as_mut().map(|nearby| nearby.find(self.rendezvous)).unwrap_or_default() {
            self.try_address(transport, address);
        }
        if let Some(key) = self.host.filter(|_| was_in) {
            if self.pending.len() + self.candidates.len() < 3 && self.last_dial.elapsed() > REDIAL {
                let direct = self.tried.iter().filter(|it| it.key == key).flat_map(|it| it.direct.clone()).collect();
                self.dial(transport, Address { key, direct });
            }
            return Ok(None);
        }
        let is_looking = self.nearby.is_some() && self.began.elapsed() < LOOKING;
        let is_waiting = self.is_probing || !self.pending.is_empty() || !self.candidates.is_empty();
        if is_looking || is_waiting { Ok(None) } else { Err(self.trouble.clone()) }
    }

    fn examine(&mut self, transport: &Transport, candidate: &mut Candidate) -> Result<Verdict, String> {
        if candidate.checking.is_some() {
            return Ok(match Job::finish(&mut candidate.checking).transpose()? {
                None => Verdict::Undecided,
                Some(true) => Verdict::Host,
                Some(false) => {
                    self.trouble = IMPOSTOR.into();
                    Verdict::NotHost
                }
            });
        }
        let key = candidate.link.key;
        let Some(bytes) = candidate.link.receive() else {
            let may_answer = !candidate.link.is_closed() && candidate.since.elapsed() < PROOF_WAIT;
            return Ok(if may_answer { Verdict::Undecided } else { Verdict::NotHost });
        };
        match ToGuest::from_bytes(&bytes) {
            Some(ToGuest::HostKey(host)) if key == self.rendezvous => {
                self.try_address(transport, Address { key: host, direct: Vec::new() });
            }
            // Its words are not shown, since anyone who knows the code may have written them.
            Some(ToGuest::Refused(_)) if key == self.rendezvous => {
                self.trouble = format!("the host has another release of Pillbox than {VERSION}: both need the same");
            }
            Some(ToGuest::Proof { salt, relay }) => {
                let code = self.code;
                candidate.relay = relay;
                candidate.checking = Some(Job::start(move || Ok(code.commits_to(&key, &salt))));
                return Ok(Verdict::Undecided);
            }
            _ => {}
        }
        Ok(Verdict::NotHost)
    }
}
