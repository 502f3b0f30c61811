//! Games on the local network, by mDNS. Only this file knows the library.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use data_encoding::HEXLOWER;
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::Code;
use super::transport::{Address, Key};
use super::wire::{MAX_ADDRESSES, NAME_LENGTH, plain};

const SERVICE: &str = "_pillbox._udp.local.";
const MOST_GAMES: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct NearbyGame {
    pub host: String,
    pub title: String,
    /// Only an open game tells it. For any other, the player must type it.
    pub code: Option<Code>,
    address: Address,
}

struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Daemon, String> {
        ServiceDaemon::new().map(Daemon).map_err(unusable)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

fn unusable(error: mdns_sd::Error) -> String {
    format!("cannot use the local network: {error}")
}

/// Looks for games for as long as it is kept.
pub struct Nearby {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    games: BTreeMap<String, NearbyGame>,
}

impl Nearby {
    pub fn start() -> Result<Nearby, String> {
        let daemon = Daemon::start()?;
        Ok(Nearby { events: daemon.0.browse(SERVICE).map_err(unusable)?, _daemon: daemon, games: BTreeMap::new() })
    }

    /// Call it often, since news that is not taken holds up the rest.
    pub fn games(&mut self) -> Vec<NearbyGame> {
        for event in self.events.try_iter().take(MOST_GAMES) {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MOST_GAMES => {
                    self.games.extend(game_of(&service).map(|game| (service.fullname.clone(), game)));
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.games.remove(&name),
                _ => {}
            }
        }
        self.games.values().cloned().collect()
    }

    pub(super) fn find(&mut self, key: Key) -> Vec<SocketAddr> {
        self.games().into_iter().filter(|game| game.address.key == key).flat_map(|game| game.address.direct).collect()
    }
}

fn game_of(service: &ResolvedService) -> Option<NearbyGame> {
    let text = |name| service.get_property_val_str(name);
    let key = HEXLOWER.decode(text("key")?.as_bytes()).ok()?.try_into().ok()?;
    let direct = service.get_addresses_v4().into_iter().map(|ip| (ip, service.port).into());
    Some(NearbyGame {
        host: plain(text("host")?, NAME_LENGTH),
        title: plain(text("title")?, NAME_LENGTH),
        code: text("code").and_then(|code| code.parse().ok()),
        address: Address { key, direct: direct.take(MAX_ADDRESSES).collect() },
    })
}

/// Tells the local network of a game for as long as it is kept.
pub(super) struct Announcer {
    daemon: Daemon,
    /// The full name and the properties.
    told: Option<(String, Vec<(&'static str, String)>)>,
}

impl Announcer {
    pub fn start() -> Result<Announcer, String> {
        Ok(Announcer { daemon: Daemon::start()?, told: None })
    }

    pub fn announce(&mut self, address: &Address, host: &str, title: &str, code: Option<Code>) -> Result<(), String> {
        let key = HEXLOWER.encode(&address.key);
        let mut properties = vec![("key", key.clone())];
        properties.extend([("host", host), ("title", title)].map(|(name, text)| (name, plain(text, NAME_LENGTH))));
        properties.extend(code.map(|code| ("code", code.to_string())));
        let Some(direct) = address.direct.iter().find(|direct| direct.is_ipv4()) else { return Ok(()) };
        if self.told.as_ref().is_some_and(|(_, told)| *told == properties) {
            return Ok(());
        }
        let (name, machine) = (&key[..16], format!("pillbox-{}.local.", &key[..16]));
        let service =
            ServiceInfo::new(SERVICE, name, &machine, (), direct.port(), &properties[..]).map_err(unusable)?;
        self.told = Some((service.get_fullname().into(), properties));
        self.daemon.0.register(service.enable_addr_auto()).map_err(unusable)
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        self.told.iter().for_each(|(name, _)| _ = self.daemon.0.unregister(name));
    }
}
