//! Finding the host of a code, at first and after losing it.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crate::net::transport::{Address, Key, Transport, spelt};
use crate::net::{Code, Nearby, Network};

/// How long the local network is given to answer.
const LOOKING: Duration = Duration::from_secs(5);
const REDIAL: Duration = Duration::from_secs(1);

pub struct Approach {
    pub host: Key,
    direct: Vec<SocketAddr>,
    nearby: Option<Nearby>,
    /// Why the relay is of no help, if there should be one.
    trouble: Option<String>,
    has_relay: bool,
    began: Instant,
    /// Dials that have had no answer yet, and when the last began.
    pub pending: usize,
    dialled: Option<Instant>,
}

/// The network with only the relays that the code could mean.
pub fn narrowed(network: &Network, code: Code) -> Result<Network, String> {
    let mut relays = network.relays.iter().map(|relay| spelt(relay)).collect::<Result<Vec<_>, _>>()?;
    relays.retain(|relay| Code::mark_of(relay) == code.relay);
    Ok(Network { relays, ..network.clone() })
}

impl Approach {
    /// `relay` is the one that answered.
    pub fn new(host: Key, network: &Network, code: Code, relay: Option<String>) -> Result<Approach, String> {
        let trouble = match narrowed(network, code)?.relays.first() {
            Some(wanted) if relay.is_none() => Some(format!("cannot reach the relay {wanted}")),
            None if code.relay != 0 && network.address.is_none() => {
                Some("the code is wrong, or its host uses a relay that is not in your list".into())
            }
            _ => None,
        };
        Ok(Approach {
            host,
            direct: network.address.into_iter().collect(),
            nearby: network.is_discoverable().then(|| Nearby::start().ok()).flatten(),
            trouble,
            has_relay: relay.is_some(),
            began: Instant::now(),
            pending: 0,
            dialled: None,
        })
    }

    /// Dials if there is a new way to try. One that has been in before keeps trying the old ways too.
    pub fn tick(&mut self, transport: &Transport, was_in: bool) -> Result<(), String> {
        let found = self.nearby.as_mut().map(|nearby| nearby.find(self.host)).filter(|found| !found.is_empty());
        let again = was_in && self.pending < 3 && self.dialled.is_some_and(|at| at.elapsed() > REDIAL);
        let first = self.dialled.is_none() && (self.has_relay || !self.direct.is_empty());
        if first || again || found.is_some() {
            self.nearby.take_if(|_| found.is_some());
            self.direct.extend(found.unwrap_or_default());
            transport.dial(Address { key: self.host, direct: self.direct.clone() });
            (self.pending, self.dialled) = (self.pending + 1, Some(Instant::now()));
        }
        if was_in || self.pending > 0 || (self.nearby.is_some() && self.began.elapsed() < LOOKING) {
            return Ok(());
        }
        Err(self.trouble.take().unwrap_or("no game has that code: check it, and that the host is still there".into()))
    }

    pub fn arrive(&mut self) {
        self.nearby = None;
    }
}
