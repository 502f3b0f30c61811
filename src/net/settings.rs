//! How this machine may reach others.

use std::net::SocketAddr;
use std::str::FromStr;
use std::time::Duration;

use super::relays;
use crate::store::Settings;

#[derive(Clone, Debug, PartialEq)]
pub struct NetworkSettings {
    /// URLs. With none, a host can be found only on the local network or by `address`.
    pub relays: Vec<String>,
    /// Whether games are announced and looked for on the local network.
    pub local: bool,
    /// `None` is every interface, at any port.
    pub bind: Option<SocketAddr>,
    /// Everything goes through the relay, so that the other end learns no address.
    pub relay_only: bool,
    /// The host's address, if a guest knows it.
    pub address: Option<SocketAddr>,
    pub lag: Option<Lag>,
    /// How long a match waits for a machine that has dropped.
    pub timeout: Duration,
}

/// No relay and no local network.
impl Default for NetworkSettings {
    fn default() -> NetworkSettings {
        NetworkSettings {
            relays: Vec::new(),
            local: false,
            bind: None,
            relay_only: false,
            address: None,
            lag: None,
            timeout: Duration::from_secs(30),
        }
    }
}

impl NetworkSettings {
    /// Settings that name no relay mean the public ones. This function contacts none of them.
    pub fn of(settings: &Settings) -> NetworkSettings {
        let relays = match settings.relays.trim() {
            "" => relays::public(),
            _ if !settings.has_relays() => Vec::new(),
            listed => listed.split([' ', ',']).filter(|url| !url.is_empty()).map(String::from).collect(),
        };
        NetworkSettings { relays, local: settings.local_network, ..NetworkSettings::default() }
    }

    pub fn check_relay(relay: &str) -> Result<(), String> {
        relays::parse(relay).map(drop)
    }

    pub(super) fn uses_local_network(&self) -> bool {
        self.local && !self.relay_only && !self.bind.is_some_and(|bind| bind.ip().is_loopback())
    }
}

/// A bad connection to try a match on. It delays and loses the inputs that reach this machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lag {
    /// In milliseconds, if both ends of a link have the same lag. Each direction varies by up to a fifth.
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
