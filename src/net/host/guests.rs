//! The guests of a lobby: who is let in, and who has gone.

use super::greetings::Greetings;
use super::handshakes::Arrival;
use super::hosted_match::HostedMatch;
use super::remote_guest::{Presence, RemoteGuest};
use super::tickets::KnownTickets;
use crate::net::ending::MatchEnding;
use crate::net::lobby::{LobbySeat, MAX_MEMBERS, MemberId};
use crate::net::peer::Peer;
use crate::net::tick::Tick;
use crate::net::wire::{GuestPacket, Rejection, ToGuest, WireMessage};

#[derive(Default)]
pub struct Guests {
    /// In order of arrival.
    pub present: Vec<RemoteGuest>,
    tickets: KnownTickets,
}

/// What decides whether a guest is let in.
pub struct Vacancies {
    pub seats: Vec<Option<LobbySeat>>,
    pub is_closed: bool,
}

impl Guests {
    /// A guest whose ticket is known takes the place of its earlier link, and keeps its seats and its wins.
    pub fn admit(&mut self, arrival: Arrival, vacancies: &Vacancies, running: Option<&mut HostedMatch>, tick: &Tick) {
        let Arrival { link, status } = arrival;
        let known = self.tickets.find(status.ticket);
        let known_id = known.map(|known| known.id);
        let index = self.present.iter().position(|guest| Some(guest.id) == known_id);
        let plays = known_id.is_some_and(|id| running.as_ref().is_some_and(|running| running.plays(id)));
        let is_free = |seat: &&Option<LobbySeat>| seat.as_ref().is_none_or(|seat| Some(seat.member) == known_id);
        let rejection = if known.is_some_and(|known| known.is_removed) {
            Some(Rejection::Removed)
        } else if known.is_none() && vacancies.is_closed {
            Some(Rejection::Closed)
        } else if index.is_none() && self.present.len() + 1 >= MAX_MEMBERS {
            Some(Rejection::Full)
        } else if !plays && status.people.len() > vacancies.seats.iter().filter(is_free).count() {
            Some(Rejection::NoSeat)
        } else {
            None
        };
        if let Some(rejection) = rejection {
            return link.send(ToGuest::Rejected(rejection).to_bytes());
        }

        let is_here = |id| self.present.iter().any(|guest| guest.id == id);
        let id = known_id.unwrap_or_else(|| self.tickets.add(status.ticket, is_here));
        let peer = Peer::new(link, tick.local.network.lag, id.into());
        peer.send(&ToGuest::Welcome { id, is_match_running: running.is_some() });
        let mut guest = RemoteGuest::new(id, peer, status, Presence::Here);
        if let Some(running) = running
            && plays
        {
            guest.presence = Presence::Rejoining { since: tick.now };
            running.restart_epoch();
        }
        match index {
            Some(index) => std::mem::replace(&mut self.present[index], guest).reject(Rejection::Replaced),
            None => self.present.push(guest),
        }
    }

    /// Sends a guest away, and refuses its ticket from now on.
    pub fn remove(&mut self, id: MemberId) {
        if let Some(guest) = self.present.iter_mut().find(|guest| guest.id == id) {
            guest.reject(Rejection::Removed);
            self.tickets.mark_removed(id);
        }
    }

    /// Takes in all that the guests have sent. Only a player's inputs and reports count: a spectator cannot end a match.
    pub fn receive(&mut self, mut running: Option<&mut HostedMatch>, greetings: &mut Greetings, tick: &mut Tick) {
        for guest in &mut self.present {
            let desync = guest.receive_messages(greetings);
            let packets: Vec<GuestPacket> = guest.peer.receive_datagrams(tick.now);
            let Some(running) = running.as_mut().filter(|running| running.plays(guest.id)) else { continue };
            let Some(current) = tick.current else { continue };
            for packet in packets {
                if running.receive(guest.id, &packet) {
                    guest.acknowledge(current, packet.confirmed);
                }
            }
            if let Some(frame) = desync {
                current.end_after_confirmed(MatchEnding::Desync(frame), tick.events);
            }
        }
    }

    /// Forgets the guests who have gone. A player whose link has closed keeps its place until the match's timeout.
    pub fn drop_departed(&mut self, mut running: Option<&mut HostedMatch>, tick: &Tick) {
        self.present.retain_mut(|guest| {
            let running = running.as_mut().filter(|running| running.plays(guest.id));
            let is_lost = match running {
                Some(_) => guest.time_left(tick.local.network.timeout, tick.now).is_zero(),
                None => guest.peer.link.is_closed(),
            };
            if is_lost && guest.presence != Presence::Gone {
                guest.reject(Rejection::TimedOut);
            }
            let stays = guest.presence != Presence::Gone;
            if let Some(running) = running
                && !stays
            {
                running.drop_player(guest.id);
            }
            stays
        });
    }
}
