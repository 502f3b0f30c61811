//! The real transport: iroh's QUIC links, direct or through a relay. They run on a thread of their own, with the async
//! runtime that iroh needs. The game's thread talks to that thread through channels.

mod endpoint;
mod link;
mod probe;
mod relay;

use std::net::SocketAddr;
use std::thread::JoinHandle;

use tokio::sync::mpsc;

use super::nearby::{Announcement, Announcer, Nearby, PeerAddress};
use super::{EndpointRole, Transport, TransportEvent};
use crate::net::code::PeerKey;
use crate::net::settings::NetworkSettings;
use endpoint::EndpointRequest;

#[derive(Default)]
pub struct QuicTransport {
    bind: Option<SocketAddr>,
    /// `None` unless the transport is open. Dropping them tells the thread to end.
    channels: Option<ThreadChannels>,
    thread: Option<JoinHandle<()>>,
    announcer: Option<Announcer>,
    nearby: NearbySearch,
}

struct ThreadChannels {
    requests: mpsc::UnboundedSender<EndpointRequest>,
    events: mpsc::UnboundedReceiver<TransportEvent>,
}

#[derive(Default)]
enum NearbySearch {
    #[default]
    Off,
    On(Nearby),
    /// The local network cannot be used. A guest then relies on its other ways to find the host.
    Failed,
}

impl QuicTransport {
    fn request(&self, request: EndpointRequest) {
        if let Some(channels) = &self.channels {
            let _ = channels.requests.send(request);
        }
    }
}

impl Transport for QuicTransport {
    fn open(&mut self, settings: &NetworkSettings, role: EndpointRole, message_limit: usize) {
        let (requests, request_receiver) = mpsc::unbounded_channel();
        let (event_sender, events) = mpsc::unbounded_channel();
        self.channels = Some(ThreadChannels { requests, events });
        self.bind = settings.bind;
        let settings = settings.clone();
        let sink = link::LinkSink { events: event_sender.clone(), message_limit };
        let run = move || {
            let served = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => runtime.block_on(endpoint::serve(settings, role, request_receiver, sink.clone())),
                Err(error) => Err(error.to_string()),
            };
            if let Err(why) = served {
                sink.report(TransportEvent::Failed(why));
            }
        };
        match std::thread::Builder::new().name("network".into()).spawn(run) {
            Ok(thread) => self.thread = Some(thread),
            Err(error) => _ = event_sender.send(TransportEvent::Failed(error.to_string())),
        }
    }

    fn next_event(&mut self) -> Option<TransportEvent> {
        self.channels.as_mut()?.events.try_recv().ok()
    }

    fn dial(&mut self, address: PeerAddress) {
        self.request(EndpointRequest::Dial(address));
    }

    fn probe(&mut self, address: SocketAddr) {
        self.request(EndpointRequest::Probe(address));
    }

    fn keep_relay(&mut self, relay: String) {
        self.request(EndpointRequest::KeepRelay(relay));
    }

    fn announce(&mut self, announcement: Announcement) -> Result<(), String> {
        let mut announcer = match self.announcer.take() {
            Some(announcer) => announcer,
            None => Announcer::start(self.bind)?,
        };
        announcer.announce(announcement)?;
        self.announcer = Some(announcer);
        Ok(())
    }

    fn find_nearby(&mut self, lobby: PeerKey) -> Vec<PeerAddress> {
        if let NearbySearch::Off = self.nearby {
            self.nearby = Nearby::start(self.bind).map_or(NearbySearch::Failed, NearbySearch::On);
        }
        match &mut self.nearby {
            NearbySearch::On(nearby) => nearby.find(lobby),
            NearbySearch::Off | NearbySearch::Failed => Vec::new(),
        }
    }

    fn stop_looking_nearby(&mut self) {
        self.nearby = NearbySearch::Off;
    }

    fn close(&mut self) {
        self.channels = None;
        self.announcer = None;
        self.nearby = NearbySearch::Off;
    }

    fn wait_until_closed(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
