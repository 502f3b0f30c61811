//! One connection to another machine, and the signs of life that its two network threads exchange.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::mpsc;

use super::{Event, GOODBYE_WAIT, Key, Report};

/// Messages that wait to be sent. A peer that lets so many pile up is not reading.
const OUTBOX: usize = 256;
/// Messages that wait to be read. The peer can send no more until they are.
const INBOX: usize = 16;
/// Datagrams that wait to be read. Later ones are lost.
const DATAGRAMS: usize = 64;
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A machine whose game has not been heard to run for this long is away.
const AWAY: Duration = Duration::from_millis(1500);
/// A machine that answers, but whose game stands still, is waited for so many times as long as a silent one.
const BUSY_FACTOR: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// This end dialled.
    Dialled,
    Accepted,
    /// The other end dialled this host's rendezvous.
    Rendezvous,
}

/// Messages arrive whole and in order, and datagrams perhaps. Dropping it sends what is waiting, and then closes it.
pub struct Link {
    pub key: Key,
    pub origin: Origin,
    pub pulse: Pulse,
    connection: Connection,
    outbox: mpsc::Sender<Vec<u8>>,
    inbox: mpsc::Receiver<Vec<u8>>,
    datagrams: mpsc::Receiver<Vec<u8>>,
}

/// When the other end of a link was last heard. A clone outlasts the link.
///
/// The network thread sends the heartbeats, because a system may stop a window's thread: Windows does while the title bar
/// is held. A heartbeat is a datagram of one byte, which says whether the sender's game is running.
#[derive(Clone)]
pub struct Pulse(Arc<Mutex<Times>>);

struct Times {
    heard: Instant,
    peer_ran: Instant,
    own_game_ran: Instant,
}

pub(super) struct Opened {
    pub connection: Connection,
    pub sender: SendStream,
    pub receiver: RecvStream,
}

impl Pulse {
    fn new() -> Pulse {
        let now = Instant::now();
        Pulse(Arc::new(Mutex::new(Times { heard: now, peer_ran: now, own_game_ran: now })))
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_heard(&self, is_running: bool) {
        let mut times = self.times();
        times.heard = Instant::now();
        if is_running {
            times.peer_ran = times.heard;
        }
    }

    pub fn silence(&self) -> Duration {
        self.times().heard.elapsed()
    }

    pub fn is_away(&self) -> bool {
        self.times().peer_ran.elapsed() > AWAY
    }

    /// How much longer a match waits for the other end, if `wait` is how long it waits for a silent machine. With
    /// `busy_since`, the other end counts as standing still from then on.
    pub fn time_left(&self, wait: Duration, busy_since: Option<Instant>) -> Duration {
        let times = self.times();
        let busy = busy_since.unwrap_or(times.peer_ran).elapsed();
        let left = (wait * BUSY_FACTOR).saturating_sub(busy);
        let silence = times.heard.elapsed();
        if silence > AWAY { left.min(wait.saturating_sub(silence)) } else { left }
    }
}

/// Hands out a link, and moves its traffic until either end is done with it.
pub(super) async fn carry(opened: Opened, origin: Origin, largest: usize, report: Report) {
    let Opened { connection, mut sender, mut receiver } = opened;
    let (outbox, mut to_send) = mpsc::channel::<Vec<u8>>(OUTBOX);
    let (received, inbox) = mpsc::channel(INBOX);
    let (caught, datagrams) = mpsc::channel(DATAGRAMS);
    let key = *connection.remote_id().as_bytes();
    let pulse = Pulse::new();
    let link = Link { key, origin, pulse: pulse.clone(), connection: connection.clone(), outbox, inbox, datagrams };
    let _ = report.send(Event::Linked(link));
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
            pulse.note_heard(true);
            let _ = received.send(message).await;
        }
        Some(())
    };
    let catch = async {
        while let Ok(datagram) = connection.read_datagram().await {
            match datagram[..] {
                [is_running] => pulse.note_heard(is_running == 1),
                _ => _ = caught.try_send(datagram.to_vec()),
            }
        }
        // Messages that came before the close are still to be read.
        std::future::pending::<()>().await;
    };
    let beat = async {
        loop {
            let is_running = pulse.times().own_game_ran.elapsed() < 2 * HEARTBEAT;
            let _ = connection.send_datagram(vec![u8::from(is_running)].into());
            tokio::time::sleep(HEARTBEAT).await;
        }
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
        () = beat => {}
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

    /// Calling it also shows the other end that this machine's game is running.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        self.pulse.times().own_game_ran = Instant::now();
        self.inbox.try_recv().ok()
    }

    /// It must be longer than a heartbeat's one byte.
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
