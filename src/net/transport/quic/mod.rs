//! Encrypted links between machines, direct or through a relay. Only this folder knows iroh and its async runtime.

mod link;
mod probe;
#[path = "../../relays.rs"]
pub mod relays;

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{Incoming, QuicTransportConfig, presets};
use iroh::tls::CaTlsConfig;
use iroh::{
    Endpoint, EndpointAddr, NetReportConfig, PublicKey, RelayConfig, RelayMode, RelayUrl, SecretKey, TransportAddr,
};
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Network;
pub use link::{Link, Origin, Pulse};
use link::{Opened, carry};

const PROTOCOL: &[u8] = b"pillbox";
const RELAY_WAIT: Duration = Duration::from_secs(8);
const DIAL_WAIT: Duration = Duration::from_secs(10);
/// A link that is silent for this long is closed.
const IDLE: Duration = Duration::from_secs(10);
const GOODBYE_WAIT: Duration = Duration::from_millis(1500);
/// Links, and handshakes on their way to being links.
const MOST_LINKS: usize = 64;

/// A machine's public key, which the other end of a link has proved to be its own.
pub type Key = [u8; 32];

/// A relay is no part of it: all in a lobby use the host's, and only if it is in their own list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub key: Key,
    pub direct: Vec<SocketAddr>,
}

/// The private keys of a host.
#[derive(Clone, Copy)]
pub struct HostSecrets {
    pub own: [u8; 32],
    /// Of a second endpoint, on the relay only, where guests ask for the host's own public key.
    pub rendezvous: [u8; 32],
}

#[derive(Clone, Debug, PartialEq)]
pub enum RelayState {
    NotWanted,
    /// With the relay's URL.
    Reached(String),
    /// With a message that names the relay. The transport keeps trying.
    Unreached(String),
}

pub enum Event {
    Open {
        address: Address,
        /// The port of this machine's IPv4 socket. A router may show the world another.
        port: Option<u16>,
        relay: RelayState,
    },
    /// A host's relay has answered after all, with this URL.
    RelayReached(String),
    Failed(String),
    Linked(Link),
    Unreached(Key),
    /// The key that the machine at an address claims to have, if one answered.
    Probed(SocketAddr, Option<Key>),
}

enum Order {
    Dial(Address),
    Probe(SocketAddr),
    KeepRelay(String),
}

pub struct Transport {
    orders: mpsc::UnboundedSender<Order>,
    events: mpsc::UnboundedReceiver<Event>,
    thread: Option<JoinHandle<()>>,
}

type Report = mpsc::UnboundedSender<Event>;

pub fn key_of(secret: &[u8; 32]) -> Key {
    *SecretKey::from_bytes(secret).public().as_bytes()
}

impl Transport {
    /// A guest gives no secrets, and gets a random key. A link that brings a message of over `largest` bytes is closed.
    pub fn open(network: &Network, host: Option<HostSecrets>, largest: usize) -> Transport {
        let (orders, wanted) = mpsc::unbounded_channel();
        let (report, events) = mpsc::unbounded_channel();
        let network = network.clone();
        let fail = report.clone();
        let run = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let served = runtime
                .map_err(|error| error.to_string())
                .and_then(|runtime| runtime.block_on(serve(network, host, largest, wanted, report.clone())));
            served.unwrap_or_else(|why| _ = report.send(Event::Failed(why)));
        };
        let thread = std::thread::Builder::new().name("network".into()).spawn(run);
        let thread = thread.map_err(|error| _ = fail.send(Event::Failed(error.to_string()))).ok();
        Transport { orders, events, thread }
    }

    /// Answered by [`Event::Linked`] or [`Event::Unreached`].
    pub fn dial(&self, address: Address) {
        let _ = self.orders.send(Order::Dial(address));
    }

    /// Answered by [`Event::Probed`].
    pub fn probe(&self, address: SocketAddr) {
        let _ = self.orders.send(Order::Probe(address));
    }

    /// Stops using every relay but this one. It adds none.
    pub fn keep_relay(&self, relay: String) {
        let _ = self.orders.send(Order::KeepRelay(relay));
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// The thread ends when the links, which must be dropped too, have sent their last.
    pub fn close(self) -> Option<JoinHandle<()>> {
        self.thread
    }
}

/// Everything that iroh would contact by itself is left off: lookups, port mapping, fallback name servers.
async fn bind(network: &Network, secret: Option<[u8; 32]>, relays: &[RelayUrl]) -> Result<Endpoint, String> {
    // Finding one's own address by a relay needs its certificate.
    let config = |url: &RelayUrl| RelayConfig::new(url.clone(), (url.scheme() == "https").then(Default::default));
    let limits = QuicTransportConfig::builder()
        .max_idle_timeout(IDLE.try_into().ok())
        .keep_alive_interval(Duration::from_secs(1))
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_send_buffer_size(16 << 10);
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let mut builder = Endpoint::builder(presets::Minimal)
        .secret_key(secret.map_or_else(SecretKey::generate, |secret| SecretKey::from_bytes(&secret)))
        .alpns(vec![PROTOCOL.into()])
        .net_report_config(probes)
        .transport_config(limits.build());
    builder = if relays.is_empty() {
        builder.relay_mode(RelayMode::Disabled).dns_resolver(DnsResolver::builder().disable_fallback().build())
    } else {
        builder
            .relay_mode(RelayMode::Custom(relays.iter().map(config).collect()))
            .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
            .ca_tls_config(CaTlsConfig::embedded().with_extra_roots(rustls_native_certs::load_native_certs().certs))
            .proxy_from_env()
    };
    let place = network.bind.map_or("the network".into(), |bind| bind.to_string());
    if network.relay_only {
        builder = builder.clear_ip_transports();
    } else if let Some(bind) = network.bind {
        builder =
            builder.clear_ip_transports().bind_addr(bind).map_err(|error| format!("cannot use {place}: {error}"))?;
    }
    builder.bind().await.map_err(|error| format!("cannot use {place}: {error:#}"))
}

async fn serve(
    network: Network,
    host: Option<HostSecrets>,
    largest: usize,
    mut orders: mpsc::UnboundedReceiver<Order>,
    report: Report,
) -> Result<(), String> {
    let mut relays = network.relays.iter().map(|text| relays::parse(text)).collect::<Result<Vec<_>, _>>()?;
    let endpoint = bind(&network, host.map(|host| host.own), &relays).await?;
    let (ready, mut is_ready) = mpsc::unbounded_channel();
    let mut background = JoinSet::new();
    let mut relay = RelayState::NotWanted;
    if !relays.is_empty() {
        let rendezvous = host.map(|host| host.rendezvous);
        background.spawn(use_relay(endpoint.clone(), relays.clone(), rendezvous, largest, ready, report.clone()));
        let reached = tokio::select! {
            reached = timeout(RELAY_WAIT, is_ready.recv()) => reached.ok().flatten(),
            () = report.closed() => None,
        };
        relay = match reached {
            Some(url) => RelayState::Reached(url),
            None => RelayState::Unreached(relays::why_unreached(&endpoint, &relays)),
        };
    }
    let own = endpoint.addr();
    let address = Address { key: *own.id.as_bytes(), direct: own.ip_addrs().copied().collect() };
    let port = endpoint.bound_sockets().into_iter().find(SocketAddr::is_ipv4).map(|socket| socket.port());
    let _ = report.send(Event::Open { address, port, relay });

    let mut links = JoinSet::new();
    let places = Arc::new(Semaphore::new(MOST_LINKS));
    loop {
        let report = report.clone();
        tokio::select! {
            order = orders.recv() => match order {
                Some(Order::Dial(address)) => {
                    links.spawn(dial(endpoint.clone(), address, relays.clone(), largest, report));
                }
                Some(Order::Probe(address)) => {
                    let bind = network.bind.map(|bind| bind.ip());
                    background.spawn(async move {
                        let key = timeout(DIAL_WAIT, probe::key_at(address, bind)).await.ok().flatten();
                        let _ = report.send(Event::Probed(address, key));
                    });
                }
                Some(Order::KeepRelay(relay)) => relays::keep_only(&endpoint, &mut relays, &relay).await,
                None => break,
            },
            Some(incoming) = endpoint.accept() => {
                links.spawn(answer(incoming, Origin::Accepted, places.clone(), largest, report));
            }
            Some(relay) = is_ready.recv() => drop(report.send(Event::RelayReached(relay))),
            Some(_) = links.join_next() => {}
        }
    }
    background.abort_all();
    let _ = timeout(GOODBYE_WAIT, links.join_all()).await;
    let _ = timeout(GOODBYE_WAIT, endpoint.close()).await;
    Ok(())
}

/// Waits for a relay, however long that takes, and sends its URL to `ready`. A host then keeps its rendezvous there.
async fn use_relay(
    endpoint: Endpoint,
    mut relays: Vec<RelayUrl>,
    rendezvous: Option<[u8; 32]>,
    largest: usize,
    ready: mpsc::UnboundedSender<String>,
    report: Report,
) {
    let relay = relays::first_connected(&endpoint).await.to_string();
    if rendezvous.is_none() {
        let _ = ready.send(relay);
        return;
    }
    // The code names one relay, so a host must not move to another.
    relays::keep_only(&endpoint, &mut relays, &relay).await;
    let relay_only = Network { relay_only: true, ..Network::new(Vec::new(), false) };
    let rendezvous = match bind(&relay_only, rendezvous, &relays).await {
        Ok(rendezvous) => rendezvous,
        Err(why) => return drop(report.send(Event::Failed(why))),
    };
    rendezvous.online().await;
    let _ = ready.send(relay);
    let mut links = JoinSet::new();
    let places = Arc::new(Semaphore::new(MOST_LINKS));
    while let Some(incoming) = rendezvous.accept().await {
        while links.try_join_next().is_some() {}
        links.spawn(answer(incoming, Origin::Rendezvous, places.clone(), largest, report.clone()));
    }
}

async fn answer(incoming: Incoming, origin: Origin, places: Arc<Semaphore>, largest: usize, report: Report) {
    let Ok(_place) = places.try_acquire() else { return };
    let open = async {
        let connection = incoming.await.ok()?;
        let (sender, mut receiver) = connection.accept_bi().await.ok()?;
        receiver.read_exact(&mut [0]).await.ok()?;
        Some(Opened { connection, sender, receiver })
    };
    if let Ok(Some(opened)) = timeout(DIAL_WAIT, open).await {
        carry(opened, origin, largest, report).await;
    }
}

async fn dial(endpoint: Endpoint, address: Address, relays: Vec<RelayUrl>, largest: usize, report: Report) {
    let Address { key, direct } = address;
    let open = async {
        let ways = direct.into_iter().map(TransportAddr::Ip).chain(relays.into_iter().map(TransportAddr::Relay));
        let address = EndpointAddr::from_parts(PublicKey::from_bytes(&key).ok()?, ways);
        let connection = endpoint.connect(address, PROTOCOL).await.ok()?;
        let (mut sender, receiver) = connection.open_bi().await.ok()?;
        // The other end learns of a stream by its first byte.
        sender.write_all(&[0]).await.ok()?;
        Some(Opened { connection, sender, receiver })
    };
    match timeout(DIAL_WAIT, open).await {
        Ok(Some(opened)) => carry(opened, Origin::Dialled, largest, report).await,
        _ => _ = report.send(Event::Unreached(key)),
    }
}
