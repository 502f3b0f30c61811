//! The host's decisions about a match: who plays each leg, when it starts, and when it has ended.

use std::time::{Duration, Instant};

use super::visitor::Visitor;
use crate::engine::FRAMES_PER_SECOND;
use crate::net::lobby::HOST;
use crate::net::online::State;
use crate::net::playing::Hands;
use crate::net::transport::Address;
use crate::net::wire::{Leg, ToGuest};
use crate::net::{Ending, Match, MemberId};

/// Beyond the wait for someone who has dropped, so that it is they who are named.
const STUCK_MARGIN: Duration = Duration::from_secs(5);
/// A longer gap between ticks is the host's own window standing still, which says nothing about the network.
const LONGEST_TICK: Duration = Duration::from_millis(500);

pub struct Referee {
    pub leg: Leg,
    /// The host's own seats, with their bots.
    own: Vec<(usize, Option<String>)>,
    /// The leg's machines have changed, or one of them has lost its place in it.
    pub needs_leg: bool,
    going: bool,
    /// How many frames were confirmed at the last tick, and when that was.
    frames: usize,
    last_tick: Instant,
    /// How long no frame has been confirmed, with nobody away.
    stuck: Duration,
}

impl Referee {
    /// Legs are numbered on from `last_leg`, since datagrams of an earlier match may still be on their way.
    pub fn new(current: &Match, own: Vec<(usize, Option<String>)>, last_leg: u16) -> Referee {
        let owners = current.start.seats.iter().map(|seat| Some(seat.member)).collect();
        let leg = Leg { number: last_leg, owners, guests: Vec::new() };
        Referee { leg, own, needs_leg: true, going: false, frames: 0, last_tick: Instant::now(), stuck: Duration::ZERO }
    }

    pub fn plays(&self, member: MemberId) -> bool {
        self.leg.owners.contains(&Some(member))
    }

    /// Its seats press nothing from now on.
    pub fn drop_out(&mut self, member: MemberId) {
        for owner in self.leg.owners.iter_mut().filter(|owner| **owner == Some(member)) {
            (*owner, self.needs_leg) = (None, true);
        }
    }

    /// `trip` is the longest round trip to a player.
    pub fn tick(&mut self, state: &mut State, visitors: &mut [Visitor], trip: Duration) {
        let Some(current) = &mut state.current else { return };
        let mut players: Vec<_> = visitors.iter_mut().filter(|visitor| self.plays(visitor.id)).collect();
        let anyone_away = players.iter().any(|player| player.is_away());
        if current.timeline.is_done() {
            return current.end(Ending::Played);
        }
        let passed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed().min(LONGEST_TICK);
        let has_moved = std::mem::replace(&mut self.frames, current.timeline.entries.len()) != self.frames;
        self.stuck = if anyone_away || self.needs_leg || has_moved { Duration::ZERO } else { self.stuck + passed };
        if self.stuck > state.network.patience + STUCK_MARGIN {
            return current.end(Ending::Stuck);
        }
        if std::mem::take(&mut self.needs_leg) {
            let address = |player: &Visitor| Address { key: player.link.key, direct: player.wishes.direct.clone() };
            self.leg.guests = players.iter().map(|player| (player.id, address(player))).collect();
            (self.leg.number, self.going) = (self.leg.number.wrapping_add(1), false);
            let hands =
                Hands { me: HOST, seats: self.own.clone(), library: state.library.clone(), lag: state.network.lag };
            current.trust_own_frames();
            current.begin_leg(self.leg.clone(), hands);
        }
        if self.going {
            return;
        }
        let leg = self.leg.number;
        for player in &mut players {
            if player.sent.leg != Some(leg) && player.send_frames(current, true) {
                player.send(&ToGuest::Leg(self.leg.clone()));
                player.sent.leg = Some(leg);
            }
        }
        if current.synchronised() == Some(leg) && players.iter().all(|player| player.synchronised == Some(leg)) {
            players.iter().for_each(|player| player.send(&ToGuest::Go { leg }));
            current.go(leg, (trip / 2 * FRAMES_PER_SECOND).as_secs().min(30) as u32);
            self.going = true;
        }
    }
}
