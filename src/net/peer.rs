//! The machine at the other end of a link, once it has shown who it is.

use std::time::Duration;

use super::settings::Lag;
use super::transport::PeerLink;
use super::wire::WireMessage;
use crate::engine::Random;

/// A machine whose game has not been heard to run for this long is away.
const AWAY: Duration = Duration::from_millis(1500);
/// A machine that answers, but whose game stands still, is waited for this many times as long as a silent one.
const BUSY_FACTOR: u32 = 10;
/// The most datagrams that one update takes from a link, however fast they come.
const DATAGRAMS_PER_TICK: usize = 64;
/// The most datagrams that a [`Lag`] holds back. Later ones are lost.
const MAX_DELAYED: usize = 256;
/// Asking the transport for the round trip takes a lock and an allocation, so it is not done on every frame.
const ROUND_TRIP_INTERVAL: Duration = Duration::from_millis(250);

pub struct Peer {
    pub link: Box<dyn PeerLink>,
    lag: Option<LagQueue>,
    round_trip: Duration,
    next_round_trip_reading: Duration,
    sent_last_packet: bool,
}

impl Peer {
    /// Each `stream` number gives the lag other random delays and losses.
    pub fn new(link: Box<dyn PeerLink>, lag: Option<Lag>, stream: u64) -> Peer {
        let lag = lag.map(|lag| LagQueue { lag, random: Random::new(lag.seed, stream), delayed: Vec::new() });
        Peer {
            round_trip: link.round_trip(),
            link,
            lag,
            next_round_trip_reading: Duration::ZERO,
            sent_last_packet: false,
        }
    }

    pub fn send(&self, message: &impl WireMessage) {
        self.link.send(message.to_bytes());
    }

    /// Call this once a tick. Unless the packet is urgent, every other call sends nothing. Returns the number of bytes sent.
    pub fn send_packet(&mut self, packet: &impl WireMessage, is_urgent: bool) -> usize {
        self.sent_last_packet = is_urgent || !self.sent_last_packet;
        if !self.sent_last_packet {
            return 0;
        }
        let bytes = packet.to_bytes();
        let length = bytes.len();
        self.link.send_datagram(bytes);
        length
    }

    /// Call this on every update. A datagram that cannot be read counts as lost.
    pub fn receive_datagrams<M: WireMessage>(&mut self, now: Duration) -> Vec<M> {
        if now >= self.next_round_trip_reading {
            self.round_trip = self.link.round_trip();
            self.next_round_trip_reading = now + ROUND_TRIP_INTERVAL;
        }
        let mut arrived = std::iter::from_fn(|| self.link.receive_datagram()).take(DATAGRAMS_PER_TICK).collect();
        if let Some(queue) = &mut self.lag {
            arrived = queue.exchange(arrived, now);
        }
        arrived.iter().filter_map(|bytes| M::from_bytes(bytes)).collect()
    }

    pub fn round_trip(&self) -> Duration {
        self.round_trip + self.lag.as_ref().map_or(Duration::ZERO, LagQueue::round_trip)
    }

    pub fn is_away(&self) -> bool {
        self.link.last_heard().game_running > AWAY
    }

    /// How much longer a match waits for this machine. `timeout` is how long a match waits for a silent one.
    pub fn time_left(&self, timeout: Duration) -> Duration {
        self.time_left_if_busy(timeout, self.link.last_heard().game_running)
    }

    /// As [`Peer::time_left`], for a machine whose game counts as standing still for the last `busy_for`.
    pub fn time_left_if_busy(&self, timeout: Duration, busy_for: Duration) -> Duration {
        let left = (timeout * BUSY_FACTOR).saturating_sub(busy_for);
        let silence = self.link.last_heard().anything;
        if silence > AWAY { left.min(timeout.saturating_sub(silence)) } else { left }
    }
}

struct LagQueue {
    lag: Lag,
    random: Random,
    /// Each datagram, with the time at which it is handed on.
    delayed: Vec<(Duration, Vec<u8>)>,
}

impl LagQueue {
    fn round_trip(&self) -> Duration {
        Duration::from_millis(self.lag.round_trip.into())
    }

    /// Takes the datagrams that have arrived, and returns those whose time has come.
    fn exchange(&mut self, arrived: Vec<Vec<u8>>, now: Duration) -> Vec<Vec<u8>> {
        for datagram in arrived {
            let is_lost = self.random.below(100) < self.lag.loss.into();
            let delay = (self.round_trip() / 2).mul_f64(0.8 + 0.4 * self.random.unit());
            if !is_lost && self.delayed.len() < MAX_DELAYED {
                self.delayed.push((now + delay, datagram));
            }
        }
        self.delayed.extract_if(.., |(due, _)| *due <= now).map(|(_, datagram)| datagram).collect()
    }
}
