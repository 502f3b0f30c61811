//! How this machine may reach others.

use std::net::SocketAddr;
use std::str::FromStr;
use std::time::Duration;

use super::transport::relays;
use crate::store::Settings;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// URLs. With none, only the local network and `address` are left.
    pub relays: Vec<String>,
    /// Whether games are announced and looked for on the local network.
    pub local: bool,
    /// `None` is every interface, at any port.
    pub bind: Option<SocketAddr>,
    /// Everything goes through the relay, so that other players learn no address.
    pub relay_only: bool,
    /// Where the host is, if a guest knows.
    pub address: Option<SocketAddr>,
    pub lag: Option<Lag>,
    /// How long a match waits for someone who has dropped.
    pub patience: Duration,
}

impl Network {
    pub fn new(relays: Vec<String>, local: bool) -> Network {
        let patience = Duration::from_secs(30);
        Network { relays, local, bind: None, relay_only: false, address: None, lag: None, patience }
    }

    /// With no relays named, they are iroh's own. Naming those contacts nobody.
    pub fn of(settings: &Settings) -> Network {
        let relays = match settings.relays.trim() {
            "" => relays::public(),
            _ if !settings.has_relays() => Vec::new(),
            listed => listed.split([' ', ',']).filter(|url| !url.is_empty()).map(String::from).collect(),
        };
        Network::new(relays, settings.local_network)
    }

    pub fn check_relay(relay: &str) -> Result<(), String> {
        relays::canonical(relay).map(drop)
    }

    pub(super) fn is_discoverable(&self) -> bool {
        self.local && !self.relay_only && !self.bind.is_some_and(|bind| bind.ip().is_loopback())
    }
}

/// A bad line to try a match on. It delays and loses the inputs that reach this machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lag {
    /// In milliseconds, if every machine has the same. Each way varies by up to a fifth.
    pub round_trip: u16,
    /// In percent.
    pub loss: u8,
    pub seed: u32,
}

impl FromStr for Lag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Lag, Self::Err> {
        let numbers: Option<Vec<u32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[round_trip @ ..=2000, loss @ ..=100, ref seed @ ..]) if seed.len() < 2 => {
                Ok(Lag { round_trip: round_trip as u16, loss: loss as u8, seed: seed.first().copied().unwrap_or(1) })
            }
            _ => Err("give up to 2000 milliseconds, a percentage and perhaps a seed, such as 150,5 or 150,5,7"),
        }
    }
}
