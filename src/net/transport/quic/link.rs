//! One QUIC connection, and the heartbeats that its two ends exchange.
//!
//! The network thread sends the heartbeats, because a system may stop a window's thread: Windows does so while the title
//! bar is held. A heartbeat is a datagram of one byte, which is 1 if the sender's game is running.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::mpsc;

use crate::net::code::PeerKey;
use crate::net::transport::{LastHeard, PeerLink, TransportEvent};

pub const PROTOCOL: &[u8] = b"pillbox";
/// How long a link that has been dropped is given to send its last messages.
pub const GOODBYE_WAIT: Duration = Duration::from_millis(1500);
/// The most messages that wait to be sent. A peer that lets so many pile up is not reading.
const OUTBOX: usize = 256;
/// The most messages that wait to be read. The peer can send no more until they are read.
const INBOX: usize = 16;
/// The most datagrams that wait to be read. Later ones are lost.
const DATAGRAMS: usize = 64;
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(250);

/// Makes the event that hands a new link to the game's thread.
pub type LinkEvent = fn(Box<dyn PeerLink>) -> TransportEvent;

/// Where the network thread sends its events and links.
#[derive(Clone)]
pub struct LinkSink {
    pub events: mpsc::UnboundedSender<TransportEvent>,
    pub message_limit: usize,
}

pub struct OpenConnection {
    pub connection: Connection,
    pub sender: SendStream,
    pub receiver: RecvStream,
}

struct QuicLink {
    connection: Connection,
    activity: SharedActivity,
    outbox: mpsc::Sender<Vec<u8>>,
    inbox: mpsc::Receiver<Vec<u8>>,
    datagrams: mpsc::Receiver<Vec<u8>>,
}

#[derive(Clone)]
struct SharedActivity(Arc<Mutex<ActivityTimes>>);

struct ActivityTimes {
    peer_heard: Instant,
    peer_game_ran: Instant,
    own_game_ran: Instant,
}

impl SharedActivity {
    fn new() -> SharedActivity {
        let now = Instant::now();
        SharedActivity(Arc::new(Mutex::new(ActivityTimes { peer_heard: now, peer_game_ran: now, own_game_ran: now })))
    }

    fn times(&self) -> MutexGuard<'_, ActivityTimes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_peer_heard(&self) {
        self.times().peer_heard = Instant::now();
    }

    fn note_peer_running(&self) {
        let mut times = self.times();
        times.peer_heard = Instant::now();
        times.peer_game_ran = times.peer_heard;
    }
}

impl LinkSink {
    pub fn report(&self, event: TransportEvent) {
        let _ = self.events.send(event);
    }

    /// Hands out a link, and moves its traffic until either end is done with it.
    pub async fn run_link(&self, opened: OpenConnection, event: LinkEvent) {
        let OpenConnection { connection, mut sender, mut receiver } = opened;
        let (outbox, mut to_send) = mpsc::channel::<Vec<u8>>(OUTBOX);
        let (inbox_sender, inbox) = mpsc::channel(INBOX);
        let (datagram_sender, datagrams) = mpsc::channel(DATAGRAMS);
        let activity = SharedActivity::new();
        let link = QuicLink { connection: connection.clone(), activity: activity.clone(), outbox, inbox, datagrams };
        self.report(event(Box::new(link)));
        let write_messages = async {
            while let Some(message) = to_send.recv().await {
                sender.write_all(&[&(message.len() as u32).to_le_bytes(), &message[..]].concat()).await.ok()?;
            }
            sender.finish().ok()?;
            // Closing now could lose the last messages, so the other end closes once it has read them.
            Some(connection.closed().await)
        };
        let read_messages = async {
            let mut header = [0; 4];
            while receiver.read_exact(&mut header).await.is_ok() {
                let length = u32::from_le_bytes(header) as usize;
                if length > self.message_limit {
                    return;
                }
                let mut message = vec![0; length];
                if receiver.read_exact(&mut message).await.is_err() {
                    return;
                }
                activity.note_peer_running();
                let _ = inbox_sender.send(message).await;
            }
        };
        let read_datagrams = async {
            while let Ok(datagram) = connection.read_datagram().await {
                match datagram[..] {
                    [1] => activity.note_peer_running(),
                    [_] => activity.note_peer_heard(),
                    _ => _ = datagram_sender.try_send(datagram.to_vec()),
                }
            }
            // Messages that came before the connection closed must still be read.
            std::future::pending::<()>().await;
        };
        let send_heartbeats = async {
            loop {
                let is_running = activity.times().own_game_ran.elapsed() < 2 * HEARTBEAT_INTERVAL;
                let _ = connection.send_datagram(vec![u8::from(is_running)].into());
                tokio::time::sleep(HEARTBEAT_INTERVAL).await;
            }
        };
        let dropped_long_ago = async {
            inbox_sender.closed().await;
            tokio::time::sleep(GOODBYE_WAIT).await;
        };
        tokio::select! {
            biased;
            () = read_messages => {}
            Some(_) = write_messages => {}
            () = read_datagrams => {}
            () = send_heartbeats => {}
            () = dropped_long_ago => {}
        }
        connection.close(0_u8.into(), &[]);
    }
}

impl PeerLink for QuicLink {
    fn key(&self) -> PeerKey {
        *self.connection.remote_id().as_bytes()
    }

    fn send(&self, message: Vec<u8>) {
        if let Err(mpsc::error::TrySendError::Full(_)) = self.outbox.try_send(message) {
            self.connection.close(0_u8.into(), &[]);
        }
    }

    fn has_room(&self) -> bool {
        self.outbox.capacity() > OUTBOX * 3 / 4
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.activity.times().own_game_ran = Instant::now();
        self.inbox.try_recv().ok()
    }

    fn send_datagram(&self, datagram: Vec<u8>) {
        let _ = self.connection.send_datagram(datagram.into());
    }

    fn receive_datagram(&mut self) -> Option<Vec<u8>> {
        self.datagrams.try_recv().ok()
    }

    fn is_closed(&self) -> bool {
        self.inbox.is_closed() && self.inbox.is_empty()
    }

    fn round_trip(&self) -> Duration {
        self.connection.paths().iter().find(|path| path.is_selected()).map(|path| path.rtt()).unwrap_or_default()
    }

    fn last_heard(&self) -> LastHeard {
        let times = self.activity.times();
        LastHeard { anything: times.peer_heard.elapsed(), game_running: times.peer_game_ran.elapsed() }
    }
}
