//! The work of the network thread: opening an endpoint, and making and accepting its links.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{Incoming, QuicTransportConfig, presets};
use iroh::tls::CaTlsConfig;
use iroh::{
    Endpoint, EndpointAddr, NetReportConfig, PublicKey, RelayConfig, RelayMode, RelayUrl, SecretKey, TransportAddr,
};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::link::{GOODBYE_WAIT, LinkEvent, LinkSink, OpenConnection, PROTOCOL};
use super::{probe, relay};
use crate::net::code::PrivateKey;
use crate::net::relays;
use crate::net::settings::NetworkSettings;
use crate::net::transport::{EndpointRole, PeerAddress, RelayState, TransportEvent};

const RELAY_WAIT: Duration = Duration::from_secs(8);
const DIAL_WAIT: Duration = Duration::from_secs(10);
/// A link that is silent for this long is closed.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// The most links that an endpoint accepts, counting those that are still in their handshake.
const MAX_LINKS: usize = 64;

pub enum EndpointRequest {
    Dial(PeerAddress),
    Probe(SocketAddr),
    KeepRelay(String),
}

/// Runs until the sender of `requests` is dropped.
pub async fn serve(
    settings: NetworkSettings,
    role: EndpointRole,
    mut requests: mpsc::UnboundedReceiver<EndpointRequest>,
    sink: LinkSink,
) -> Result<(), String> {
    let mut relays = settings.relays.iter().map(|text| relays::parse(text)).collect::<Result<Vec<_>, _>>()?;
    let key = match role {
        EndpointRole::Guest => SecretKey::generate(),
        EndpointRole::Host { key, .. } => SecretKey::from_bytes(&key),
    };
    let endpoint = bind(&settings, key, &relays).await?;
    let (reached_sender, mut reached) = mpsc::unbounded_channel();
    let mut background = JoinSet::new();
    let mut relay = RelayState::NotWanted;
    if !relays.is_empty() {
        background.spawn(use_relay(endpoint.clone(), relays.clone(), role, reached_sender, sink.clone()));
        let url = tokio::select! {
            url = timeout(RELAY_WAIT, reached.recv()) => url.ok().flatten(),
            () = sink.events.closed() => None,
        };
        relay = match url {
            Some(url) => RelayState::Reached(url),
            None => RelayState::Unreached(relay::why_unreached(&endpoint, &relays)),
        };
    }
    let addresses = endpoint.addr().ip_addrs().copied().collect();
    let port = endpoint.bound_sockets().into_iter().find(SocketAddr::is_ipv4).map(|socket| socket.port());
    sink.report(TransportEvent::Opened { addresses, port, relay });

    let mut links = JoinSet::new();
    let permits = Arc::new(Semaphore::new(MAX_LINKS));
    loop {
        let sink = sink.clone();
        tokio::select! {
            request = requests.recv() => match request {
                Some(EndpointRequest::Dial(address)) => {
                    links.spawn(dial(endpoint.clone(), address, relays.clone(), sink));
                }
                Some(EndpointRequest::Probe(address)) => {
                    let bind = settings.bind.map(|bind| bind.ip());
                    background.spawn(async move {
                        let key = timeout(DIAL_WAIT, probe::key_at(address, bind)).await.ok().flatten();
                        sink.report(TransportEvent::Probed(address, key));
                    });
                }
                Some(EndpointRequest::KeepRelay(kept)) => relay::keep_only(&endpoint, &mut relays, &kept).await,
                None => break,
            },
            Some(incoming) = endpoint.accept() => match role {
                EndpointRole::Guest => incoming.ignore(),
                EndpointRole::Host { .. } => {
                    links.spawn(accept(incoming, TransportEvent::Linked, permits.clone(), sink));
                }
            },
            Some(url) = reached.recv() => sink.report(TransportEvent::RelayReached(url)),
            Some(_) = links.join_next() => {}
        }
    }
    background.abort_all();
    let _ = timeout(GOODBYE_WAIT, links.join_all()).await;
    let _ = timeout(GOODBYE_WAIT, endpoint.close()).await;
    Ok(())
}

/// Everything that iroh would contact by itself is left off: lookups, port mapping and fallback name servers.
async fn bind(settings: &NetworkSettings, key: SecretKey, relays: &[RelayUrl]) -> Result<Endpoint, String> {
    // A relay can tell a machine its public address only if the relay has a certificate.
    let config = |url: &RelayUrl| RelayConfig::new(url.clone(), (url.scheme() == "https").then(Default::default));
    let limits = QuicTransportConfig::builder()
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .keep_alive_interval(Duration::from_secs(1))
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_send_buffer_size(16 << 10);
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let mut builder = Endpoint::builder(presets::Minimal)
        .secret_key(key)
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
    let place = settings.bind.map_or("the network".into(), |bind| bind.to_string());
    if settings.relay_only {
        builder = builder.clear_ip_transports();
    } else if let Some(bind) = settings.bind {
        builder =
            builder.clear_ip_transports().bind_addr(bind).map_err(|error| format!("cannot use {place}: {error}"))?;
    }
    builder.bind().await.map_err(|error| format!("cannot use {place}: {error:#}"))
}

/// Waits for a relay, however long that takes, and sends its URL to `reached`.
async fn use_relay(
    endpoint: Endpoint,
    mut relays: Vec<RelayUrl>,
    role: EndpointRole,
    reached: mpsc::UnboundedSender<String>,
    sink: LinkSink,
) {
    let url = relay::first_connected(&endpoint).await.to_string();
    let EndpointRole::Host { rendezvous, .. } = role else {
        let _ = reached.send(url);
        return;
    };
    // The code names one relay, so a host must not move to another.
    relay::keep_only(&endpoint, &mut relays, &url).await;
    let rendezvous = match open_rendezvous(rendezvous, &relays).await {
        Ok(rendezvous) => rendezvous,
        Err(why) => return sink.report(TransportEvent::Failed(why)),
    };
    let _ = reached.send(url);
    let mut links = JoinSet::new();
    let permits = Arc::new(Semaphore::new(MAX_LINKS));
    while let Some(incoming) = rendezvous.accept().await {
        while links.try_join_next().is_some() {}
        links.spawn(accept(incoming, TransportEvent::RendezvousLinked, permits.clone(), sink.clone()));
    }
}

async fn open_rendezvous(key: PrivateKey, relays: &[RelayUrl]) -> Result<Endpoint, String> {
    let settings = NetworkSettings { relay_only: true, ..NetworkSettings::default() };
    let rendezvous = bind(&settings, SecretKey::from_bytes(&key), relays).await?;
    rendezvous.online().await;
    Ok(rendezvous)
}

async fn accept(incoming: Incoming, event: LinkEvent, permits: Arc<Semaphore>, sink: LinkSink) {
    let Ok(_permit) = permits.try_acquire() else { return };
    let open = async {
        let connection = incoming.await.ok()?;
        let (sender, mut receiver) = connection.accept_bi().await.ok()?;
        receiver.read_exact(&mut [0]).await.ok()?;
        Some(OpenConnection { connection, sender, receiver })
    };
    if let Ok(Some(opened)) = timeout(DIAL_WAIT, open).await {
        sink.run_link(opened, event).await;
    }
}

async fn dial(endpoint: Endpoint, address: PeerAddress, relays: Vec<RelayUrl>, sink: LinkSink) {
    let PeerAddress { key, direct } = address;
    let open = async {
        let routes = direct.into_iter().map(TransportAddr::Ip).chain(relays.into_iter().map(TransportAddr::Relay));
        let address = EndpointAddr::from_parts(PublicKey::from_bytes(&key).ok()?, routes);
        let connection = endpoint.connect(address, PROTOCOL).await.ok()?;
        let (mut sender, receiver) = connection.open_bi().await.ok()?;
        // The other end learns of a stream only when its first byte arrives.
        sender.write_all(&[0]).await.ok()?;
        Some(OpenConnection { connection, sender, receiver })
    };
    match timeout(DIAL_WAIT, open).await {
        Ok(Some(opened)) => sink.run_link(opened, TransportEvent::Linked).await,
        _ => sink.report(TransportEvent::DialFailed(key)),
    }
}
