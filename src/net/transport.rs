//! Encrypted links between machines, direct or through a relay. Only this file knows iroh and its async runtime.

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{Connection, QuicTransportConfig, RecvStream, SendStream, presets};
use iroh::{
    Endpoint, EndpointAddr, NetReportConfig, PublicKey, RelayConfig, RelayMode, RelayUrl, SecretKey, TransportAddr,
};
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Network;

const PROTOCOL: &[u8] = b"pillbox";
const RELAY_WAIT: Duration = Duration::from_secs(8);
const DIAL_WAIT: Duration = Duration::from_secs(10);
/// A link that is silent for this long is closed.
const IDLE: Duration = Duration::from_secs(10);
const GOODBYE_WAIT: Duration = Duration::from_millis(1500);
/// Links, and handshakes on their way to being links.
const MOST_LINKS: usize = 64;
/// Messages that wait to be sent. A peer that lets so many pile up is not reading.
const OUTBOX: usize = 256;
/// Messages that wait to be read. The peer can send no more until they are.
const INBOX: usize = 16;
/// Datagrams that wait to be read. Later ones are lost.
const DATAGRAMS: usize = 64;

/// A machine's public key, which the other end of a link has proved to be its own.
pub type Key = [u8; 32];

/// A relay is no part of it: all in a lobby use the host's, and only if it is in their own list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub key: Key,
    pub direct: Vec<SocketAddr>,
}

pub enum Event {
    /// With the relay that answered, if any did.
    Open {
        address: Address,
        relay: Option<String>,
    },
    Failed(String),
    Linked(Link),
    Unreached(Key),
}

pub struct Transport {
    dials: mpsc::UnboundedSender<Address>,
    events: mpsc::UnboundedReceiver<Event>,
    thread: Option<JoinHandle<()>>,
}

/// Messages arrive whole and in order, and datagrams perhaps. Dropping it sends what is waiting, and then closes it.
pub struct Link {
    pub key: Key,
    /// This end dialled.
    pub outgoing: bool,
    connection: Connection,
    outbox: mpsc::Sender<Vec<u8>>,
    inbox: mpsc::Receiver<Vec<u8>>,
    datagrams: mpsc::Receiver<Vec<u8>>,
}

pub fn public_relays() -> Vec<String> {
    iroh::defaults::prod::default_relay_map().urls::<Vec<_>>().iter().map(ToString::to_string).collect()
}

fn relay_url(text: &str) -> Result<RelayUrl, String> {
    let url = text.parse::<RelayUrl>().ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.ok_or_else(|| format!("the relay '{text}' is not a URL such as https://relay.example.org"))
}

/// In the one spelling that [`Event::Open`] uses.
pub fn spelt(relay: &str) -> Result<String, String> {
    relay_url(relay).map(|url| url.to_string())
}

pub fn key_of(secret: &[u8; 32]) -> Key {
    *SecretKey::from_bytes(secret).public().as_bytes()
}

impl Transport {
    /// With no secret, it makes one up. A link over which a message of more than `largest` bytes comes is closed.
    pub fn open(network: &Network, secret: Option<[u8; 32]>, largest: usize) -> Transport {
        let ((dials, wanted), (report, events)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let (network, fail) = (network.clone(), report.clone());
        let run = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let served = runtime
                .map_err(|error| error.to_string())
                .and_then(|runtime| runtime.block_on(serve(network, secret, largest, wanted, report.clone())));
            served.unwrap_or_else(|why| _ = report.send(Event::Failed(why)));
        };
        let thread = std::thread::Builder::new().name("network".into()).spawn(run);
        let thread = thread.map_err(|error| _ = fail.send(Event::Failed(error.to_string()))).ok();
        Transport { dials, events, thread }
    }

    /// Answered by [`Event::Linked`] or [`Event::Unreached`].
    pub fn dial(&self, address: Address) {
        let _ = self.dials.send(address);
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
    let (mode, resolver) = match relays {
        [] => (RelayMode::Disabled, DnsResolver::builder()),
        _ => (RelayMode::Custom(relays.iter().map(config).collect()), DnsResolver::builder().with_system_defaults()),
    };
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
        .relay_mode(mode)
        .dns_resolver(resolver.disable_fallback().build())
        .net_report_config(probes)
        .transport_config(limits.build());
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
    secret: Option<[u8; 32]>,
    largest: usize,
    mut dials: mpsc::UnboundedReceiver<Address>,
    report: mpsc::UnboundedSender<Event>,
) -> Result<(), String> {
    let relays = network.relays.iter().map(|text| relay_url(text)).collect::<Result<Vec<_>, _>>()?;
    let endpoint = bind(&network, secret, &relays).await?;
    if !relays.is_empty() {
        tokio::select! {
            _ = timeout(RELAY_WAIT, endpoint.online()) => {}
            () = report.closed() => {}
        }
    }
    let is_online = timeout(Duration::ZERO, endpoint.online()).await.is_ok();
    let own = endpoint.addr();
    let relay = own.relay_urls().next().filter(|_| is_online).cloned();
    // The code names one relay, so there must be no moving to another.
    for other in relays.iter().filter(|&other| Some(other) != relay.as_ref()) {
        endpoint.remove_relay(other).await;
    }
    let address = Address { key: *own.id.as_bytes(), direct: own.ip_addrs().copied().collect() };
    let _ = report.send(Event::Open { address, relay: relay.as_ref().map(ToString::to_string) });

    let (mut links, places) = (JoinSet::new(), Arc::new(Semaphore::new(MOST_LINKS)));
    loop {
        let report = report.clone();
        tokio::select! {
            address = dials.recv() => {
                let Some(address) = address else { break };
                let (endpoint, relay, key) = (endpoint.clone(), relay.clone(), address.key);
                links.spawn(async move {
                    match timeout(DIAL_WAIT, dial(&endpoint, address, relay)).await {
                        Ok(Some(opened)) => carry(opened, true, largest, report).await,
                        _ => _ = report.send(Event::Unreached(key)),
                    }
                });
            }
            Some(incoming) = endpoint.accept() => {
                let Ok(place) = places.clone().try_acquire_owned() else { continue };
                let answer = async {
                    let connection = incoming.await.ok()?;
                    let (sender, mut receiver) = connection.accept_bi().await.ok()?;
                    receiver.read_exact(&mut [0]).await.ok().map(|()| (connection, sender, receiver))
                };
                links.spawn(async move {
                    if let Ok(Some(opened)) = timeout(DIAL_WAIT, answer).await {
                        carry(opened, false, largest, report).await;
                    }
                    drop(place);
                });
            }
            Some(_) = links.join_next() => {}
        }
    }
    let _ = timeout(GOODBYE_WAIT, links.join_all()).await;
    let _ = timeout(GOODBYE_WAIT, endpoint.close()).await;
    Ok(())
}

type Opened = (Connection, SendStream, RecvStream);

async fn dial(endpoint: &Endpoint, address: Address, relay: Option<RelayUrl>) -> Option<Opened> {
    let ways = address.direct.into_iter().map(TransportAddr::Ip).chain(relay.map(TransportAddr::Relay));
    let address = EndpointAddr::from_parts(PublicKey::from_bytes(&address.key).ok()?, ways);
    let connection = endpoint.connect(address, PROTOCOL).await.ok()?;
    let (mut sender, receiver) = connection.open_bi().await.ok()?;
    // The other end learns of a stream by its first byte.
    sender.write_all(&[0]).await.ok().map(|()| (connection, sender, receiver))
}

/// Hands out a link, and moves its traffic until either end is done with it.
async fn carry(opened: Opened, outgoing: bool, largest: usize, report: mpsc::UnboundedSender<Event>) {
    let (connection, mut sender, mut receiver) = opened;
    let (outbox, mut to_send) = mpsc::channel::<Vec<u8>>(OUTBOX);
    let ((received, inbox), (caught, datagrams)) = (mpsc::channel(INBOX), mpsc::channel(DATAGRAMS));
    let key = *connection.remote_id().as_bytes();
    let _ =
        report.send(Event::Linked(Link { key, outgoing, connection: connection.clone(), outbox, inbox, datagrams }));
    let write = async {
        while let Some(message) = to_send.recv().await {
            sender.write_all(&[&(message.len() as u32).to_le_bytes(), &message[..]].concat()).await.ok()?;
        }
        sender.finish().ok()?;
        // Closing now could lose the last messages, so that is left to the other end.
        Some(connection.closed().await)
    };
    let read = async {
        let mut length = [0; 4];
        while receiver.read_exact(&mut length).await.is_ok() {
            let mut message = vec![0; Some(u32::from_le_bytes(length) as usize).filter(|&size| size <= largest)?];
            receiver.read_exact(&mut message).await.ok()?;
            let _ = received.send(message).await;
        }
        Some(())
    };
    let catch = async {
        while let Ok(datagram) = connection.read_datagram().await {
            let _ = caught.try_send(datagram.to_vec());
        }
        // Messages that came before the close are still to be read.
        std::future::pending::<()>().await;
    };
    let dropped = async {
        received.closed().await;
        tokio::time::sleep(GOODBYE_WAIT).await;
    };
    tokio::select! {
        biased;
        _ = read => {}
        Some(_) = write => {}
        () = catch => {}
        () = dropped => {}
    }
    connection.close(0_u8.into(), &[]);
}

impl Link {
    pub fn send(&self, message: Vec<u8>) {
        if let Err(mpsc::error::TrySendError::Full(_)) = self.outbox.try_send(message) {
            self.connection.close(0_u8.into(), &[]);
        }
    }

    /// Whether there is room for something that could wait.
    pub fn has_room(&self) -> bool {
        self.outbox.capacity() > OUTBOX * 3 / 4
    }

    pub fn receive(&mut self) -> Option<Vec<u8>> {
        self.inbox.try_recv().ok()
    }

    pub fn send_datagram(&self, datagram: Vec<u8>) {
        let _ = self.connection.send_datagram(datagram.into());
    }

    /// At most a queue's worth, however fast they come.
    pub fn datagrams(&mut self) -> impl Iterator<Item = Vec<u8>> {
        std::iter::from_fn(|| self.datagrams.try_recv().ok()).take(DATAGRAMS)
    }

    /// And has nothing left to read.
    pub fn is_closed(&self) -> bool {
        self.inbox.is_closed() && self.inbox.is_empty()
    }

    pub fn round_trip(&self) -> Duration {
        self.connection.paths().iter().find(|path| path.is_selected()).map(|path| path.rtt()).unwrap_or_default()
    }
}
