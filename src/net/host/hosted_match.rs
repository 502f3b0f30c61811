//! The host's part in a running match: it begins the epochs, confirms and forwards the inputs, and ends the match.

use std::time::Duration;

use super::collector::InputCollector;
use super::remote_guest::RemoteGuest;
use crate::engine::FRAMES_PER_SECOND;
use crate::net::clock::frames_in;
use crate::net::ending::MatchEnding;
use crate::net::lobby::{HOST, MemberId};
use crate::net::play::{OnlineMatch, input_delay};
use crate::net::tick::Tick;
use crate::net::wire::{Epoch, GuestPacket, HostPacket, InputBatch};

/// A match is stuck only this long after the timeout for a machine that has dropped, so that such a machine is named first.
const STUCK_MARGIN: Duration = Duration::from_secs(5);
/// A longer gap between ticks means that the host's own window stood still, which says nothing about the network.
const LONGEST_TICK: Duration = Duration::from_millis(500);
/// The input delay follows the round trip only in steps of at least this many frames, so that the game keeps its feel.
const DELAY_STEP: u8 = 3;

pub struct HostedMatch {
    /// Each seat's machine. `None` is a seat whose player has left.
    owners: Vec<Option<MemberId>>,
    last_epoch_number: u32,
    phase: HostedPhase,
    last_tick: Duration,
    /// For how long no frame has been confirmed, with nobody away.
    stuck_for: Duration,
}

enum HostedPhase {
    /// The machines have changed, so the next update begins an epoch.
    EpochDue,
    /// Some machine has not yet played the frames before the epoch.
    Gathering(InputCollector),
    /// `countdown` is the ticks until the host gives its first input of the epoch.
    Running { collector: InputCollector, countdown: u32, delay: u8 },
}

impl HostedMatch {
    /// `last_epoch_number` is that of the lobby's previous match.
    pub fn new(current: &OnlineMatch, last_epoch_number: u32, now: Duration) -> HostedMatch {
        HostedMatch {
            owners: current.start().seats.iter().map(|seat| Some(seat.member)).collect(),
            last_epoch_number,
            phase: HostedPhase::EpochDue,
            last_tick: now,
            stuck_for: Duration::ZERO,
        }
    }

    pub fn last_epoch_number(&self) -> u32 {
        self.last_epoch_number
    }

    pub fn plays(&self, member: MemberId) -> bool {
        self.owners.contains(&Some(member))
    }

    /// Call this when a player has joined again, since that player's machine starts from the confirmed frames.
    pub fn restart_epoch(&mut self) {
        self.phase = HostedPhase::EpochDue;
    }

    /// The member's seats press nothing from now on.
    pub fn drop_player(&mut self, member: MemberId) {
        for owner in self.owners.iter_mut().filter(|owner| **owner == Some(member)) {
            *owner = None;
            self.phase = HostedPhase::EpochDue;
        }
    }

    /// Returns false for a packet that is ignored.
    pub fn receive(&mut self, sender: MemberId, packet: &GuestPacket) -> bool {
        match &mut self.phase {
            HostedPhase::EpochDue => false,
            HostedPhase::Gathering(collector) | HostedPhase::Running { collector, .. } => {
                collector.receive(sender, packet)
            }
        }
    }

    pub fn update(&mut self, guests: &mut [RemoteGuest], tick: &mut Tick) {
        let Some(current) = tick.current.as_mut().filter(|current| current.ending().is_none()) else { return };
        if current.confirmed().is_done() {
            return current.end(MatchEnding::Played, tick.events);
        }
        let mut players: Vec<_> = guests.iter_mut().filter(|guest| self.plays(guest.id)).collect();
        let confirmed_before = current.confirmed().frames().len();
        if let Some(packet) = current.packet() {
            self.receive(HOST, &packet);
        }
        let longest_trip = players.iter().map(|player| player.peer.round_trip()).max().unwrap_or_default();
        self.phase = match std::mem::replace(&mut self.phase, HostedPhase::EpochDue) {
            HostedPhase::EpochDue => HostedPhase::Gathering(self.begin_epoch(current)),
            HostedPhase::Gathering(collector) if collector.is_everyone_ready() => {
                let countdown = self.countdown(current, longest_trip);
                HostedPhase::Running { collector, countdown, delay: input_delay(longest_trip) }
            }
            unchanged => unchanged,
        };
        match &mut self.phase {
            HostedPhase::EpochDue => {}
            HostedPhase::Gathering(collector) => {
                for player in &mut players {
                    player.send_epoch(current, collector.epoch());
                }
            }
            HostedPhase::Running { collector, countdown, delay } => {
                while let Some(frame) = collector.confirm_next() {
                    current.confirm(frame);
                }
                *countdown = countdown.saturating_sub(1);
                if delay.abs_diff(input_delay(longest_trip)) >= DELAY_STEP {
                    *delay = input_delay(longest_trip);
                }
                send_packets(collector, *countdown, *delay, &mut players, current);
            }
        }

        let has_moved = current.confirmed().frames().len() > confirmed_before;
        if has_moved || players.iter().any(|player| player.is_away()) {
            self.stuck_for = Duration::ZERO;
        } else {
            self.stuck_for += (tick.now - self.last_tick).min(LONGEST_TICK);
        }
        self.last_tick = tick.now;
        if self.stuck_for > tick.local.network.timeout + STUCK_MARGIN {
            current.end_after_confirmed(MatchEnding::Stuck, tick.events);
        }
    }

    fn begin_epoch(&mut self, current: &mut OnlineMatch) -> InputCollector {
        self.last_epoch_number += 1;
        self.stuck_for = Duration::ZERO;
        let epoch = Epoch { number: self.last_epoch_number, first_frame: current.confirmed().frames().len() as u32 };
        current.begin_epoch(epoch);
        InputCollector::new(epoch, self.owners.clone())
    }

    /// The host's own countdown. The guest with the longest round trip starts first, and still gets a whole second.
    fn countdown(&self, current: &OnlineMatch, longest_trip: Duration) -> u32 {
        let absent = std::array::from_fn(|seat| self.owners.get(seat) == Some(&None));
        if current.confirmed().is_forfeit_due(absent) {
            // The next frame ends the match, so nobody needs time to get ready.
            return 0;
        }
        let mut ticks = FRAMES_PER_SECOND;
        if current.confirmed().frames().is_empty() {
            ticks = current.games().iter().map(|game| game.rules.ready_delay as u32).fold(ticks, u32::max);
        }
        ticks + frames_in(longest_trip).min(FRAMES_PER_SECOND)
    }
}

/// Sends each player the confirmed frames that it lacks. A guest's countdown is shorter than the host's by that guest's
/// round trip, so that all first inputs reach the host together.
fn send_packets(
    collector: &InputCollector,
    countdown: u32,
    delay: u8,
    players: &mut [&mut RemoteGuest],
    current: &mut OnlineMatch,
) {
    let packet = |member, round_trip, frames_known: usize, current: &OnlineMatch| HostPacket {
        epoch: collector.epoch().number,
        countdown: countdown.saturating_sub(frames_in(round_trip)).try_into().unwrap_or(u16::MAX),
        feedback: collector.feedback(member, delay),
        confirmed: InputBatch::for_datagram(frames_known, &current.confirmed().frames()[frames_known..]),
    };
    for player in players {
        let to_guest = packet(player.id, player.peer.round_trip(), player.frames_known(), current);
        current.count_sent(player.peer.send_packet(&to_guest, to_guest.feedback.is_urgent));
    }
    let to_self = packet(HOST, Duration::ZERO, current.confirmed().frames().len(), current);
    current.receive_packet(&to_self);
}
