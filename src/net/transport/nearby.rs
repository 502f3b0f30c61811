//! Games on the local network, by mDNS. Only this file uses the mDNS library.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use data_encoding::HEXLOWER;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::net::code::{Code, PeerKey};
use crate::net::text::{NAME_LENGTH, plain};

const SERVICE: &str = "_pillbox._udp.local.";
const MAX_GAMES: usize = 32;
/// The most addresses that are taken from one announcement.
const MAX_ADDRESSES: usize = 8;

/// Where to dial a machine. The relay is not part of the address: a guest uses the relays in its own settings.
#[derive(Clone, Debug, PartialEq)]
pub struct PeerAddress {
    pub key: PeerKey,
    pub direct: Vec<SocketAddr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NearbyGame {
    pub host: String,
    pub title: String,
    /// Only an open game announces its code. For any other game, the player must type the code.
    pub code: Option<Code>,
    /// The public key of the code's rendezvous, by which a guest who has the code picks out its game.
    lobby: PeerKey,
    address: PeerAddress,
    is_closed: bool,
}

#[cfg(test)]
impl NearbyGame {
    /// A game that is only for showing in a list.
    pub fn named(host: &str, title: &str) -> NearbyGame {
        let address = PeerAddress { key: PeerKey::default(), direct: Vec::new() };
        NearbyGame { host: host.into(), title: title.into(), code: None, lobby: address.key, address, is_closed: false }
    }
}

/// What a host tells the local network.
#[derive(Clone, PartialEq)]
pub struct Announcement {
    /// The host's public key.
    pub key: PeerKey,
    /// The public key of the code's rendezvous.
    pub lobby: PeerKey,
    /// The port of the host's IPv4 socket.
    pub port: u16,
    pub host: String,
    pub title: String,
    pub code: Option<Code>,
    /// A closed game is not listed, but its own guests must still find their way back.
    pub is_closed: bool,
}

/// The one address to use, if `--bind` names one.
fn bound_ip(bind: Option<SocketAddr>) -> Option<IpAddr> {
    bind.map(|bind| bind.ip()).filter(|ip| !ip.is_unspecified())
}

struct Daemon(ServiceDaemon);

impl Daemon {
    fn start(bind: Option<SocketAddr>) -> Result<Daemon, String> {
        let daemon = Daemon(ServiceDaemon::new().map_err(unusable)?);
        if let Some(ip) = bound_ip(bind) {
            daemon.0.disable_interface(IfKind::All).map_err(unusable)?;
            daemon.0.enable_interface(IfKind::Addr(ip)).map_err(unusable)?;
        }
        Ok(daemon)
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
    /// With `bind`, it looks only on that address's interface.
    pub fn start(bind: Option<SocketAddr>) -> Result<Nearby, String> {
        let daemon = Daemon::start(bind)?;
        Ok(Nearby { events: daemon.0.browse(SERVICE).map_err(unusable)?, _daemon: daemon, games: BTreeMap::new() })
    }

    /// Call this often, since the library stops while its events are not taken.
    pub fn games(&mut self) -> Vec<NearbyGame> {
        self.update();
        self.games.values().filter(|game| !game.is_closed).cloned().collect()
    }

    fn update(&mut self) {
        for event in self.events.try_iter().take(MAX_GAMES) {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MAX_GAMES => {
                    self.games.extend(game_of(&service).map(|game| (service.fullname.clone(), game)));
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.games.remove(&name),
                _ => {}
            }
        }
    }

    /// The machines that claim to host this lobby.
    pub(in crate::net) fn find(&mut self, lobby: PeerKey) -> Vec<PeerAddress> {
        self.update();
        self.games.values().filter(|game| game.lobby == lobby).map(|game| game.address.clone()).collect()
    }
}

fn game_of(service: &ResolvedService) -> Option<NearbyGame> {
    let text = |name| service.get_property_val_str(name);
    let key = |name| HEXLOWER.decode(text(name)?.as_bytes()).ok()?.try_into().ok();
    let mut direct: Vec<SocketAddr> =
        service.get_addresses_v4().into_iter().map(|ip| (ip, service.port).into()).collect();
    direct.sort();
    direct.truncate(MAX_ADDRESSES);
    if direct.is_empty() {
        return None;
    }
    Some(NearbyGame {
        host: plain(text("host")?, NAME_LENGTH),
        title: plain(text("title")?, NAME_LENGTH),
        code: text("code").and_then(|code| code.parse().ok()),
        lobby: key("lobby")?,
        address: PeerAddress { key: key("key")?, direct },
        is_closed: text("closed").is_some(),
    })
}

/// Tells the local network of a game for as long as it is kept.
pub(super) struct Announcer {
    daemon: Daemon,
    ip: Option<IpAddr>,
    /// The service's full name, and what was last announced.
    announced: Option<(String, Announcement)>,
}

impl Announcer {
    pub fn start(bind: Option<SocketAddr>) -> Result<Announcer, String> {
        Ok(Announcer { daemon: Daemon::start(bind)?, ip: bound_ip(bind), announced: None })
    }

    pub fn announce(&mut self, announcement: Announcement) -> Result<(), String> {
        if self.announced.as_ref().is_some_and(|(_, last)| *last == announcement) {
            return Ok(());
        }
        let key = HEXLOWER.encode(&announcement.key);
        let mut properties = vec![
            ("key", key.clone()),
            ("lobby", HEXLOWER.encode(&announcement.lobby)),
            ("host", plain(&announcement.host, NAME_LENGTH)),
            ("title", plain(&announcement.title, NAME_LENGTH)),
        ];
        properties.extend(announcement.code.map(|code| ("code", code.to_string())));
        if announcement.is_closed {
            properties.push(("closed", "1".into()));
        }
        let name = &key[..16];
        let machine = format!("pillbox-{name}.local.");
        let service = match self.ip {
            Some(ip) => ServiceInfo::new(SERVICE, name, &machine, ip, announcement.port, &properties[..]),
            None => ServiceInfo::new(SERVICE, name, &machine, (), announcement.port, &properties[..])
                .map(ServiceInfo::enable_addr_auto),
        };
        let service = service.map_err(unusable)?;
        self.announced = Some((service.get_fullname().into(), announcement));
        self.daemon.0.register(service).map_err(unusable)
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        if let Some((name, _)) = &self.announced {
            let _ = self.daemon.0.unregister(name);
        }
    }
}
