//! One guest, as its host knows it, and the sending of what it lacks.

use std::time::{Duration, Instant};

use super::offering::Offering;
use crate::net::transport::Link;
use crate::net::wire::{MAX_ENTRIES, Message, ToGuest, Wishes};
use crate::net::{Match, MemberId, PackState};

const CHUNK: usize = 64 << 10;
/// How many bytes of a parcel may be on their way. Other messages wait behind them.
const IN_FLIGHT: usize = 16 * CHUNK;
/// Frames are sent once so many wait.
const BATCH: usize = 6;

pub struct Visitor {
    pub id: MemberId,
    pub link: Link,
    pub wishes: Wishes,
    /// It has said goodbye, broken the rules or been removed.
    pub gone: bool,
    /// When it came back to its seat in a match, until it has loaded the game and been sent that match.
    pub rejoined: Option<Instant>,
    pub synchronised: Option<u16>,
    pub sent: Sent,
}

/// What has gone over this link.
#[derive(Default)]
pub struct Sent {
    offer: u32,
    parcel: (u32, usize),
    pub start: Option<u32>,
    frames: usize,
    pub leg: Option<u16>,
    end: bool,
}

impl Visitor {
    pub fn send(&self, message: &ToGuest) {
        self.link.send(message.to_bytes());
    }

    pub fn is_away(&self) -> bool {
        self.link.is_closed() || self.link.pulse.is_away() || self.rejoined.is_some()
    }

    /// How much longer a match waits for it.
    pub fn time_left(&self, wait: Duration) -> Duration {
        self.link.pulse.time_left(wait, self.rejoined)
    }

    pub fn pack_state(&self, offering: &Offering) -> PackState {
        let offer = &offering.offer;
        match self.wishes.agreed.filter(|&(parcel, _)| parcel == offer.parcel) {
            _ if self.wishes.loaded == Some(offer.number) => PackState::Loaded,
            Some((_, bytes)) => PackState::receiving(bytes as usize, offer),
            None if offer.bytes == 0 => PackState::Receiving(100),
            None => PackState::Asked,
        }
    }

    pub fn send_game(&mut self, Offering { offer, recipe, parcel, is_approved, .. }: &Offering) {
        if std::mem::replace(&mut self.sent.offer, offer.number) != offer.number {
            self.send(&ToGuest::Offer(offer.clone(), recipe.clone()));
        }
        if !is_approved {
            return;
        }
        let Some((_, received)) = self.wishes.agreed.filter(|&(agreed, _)| agreed == offer.parcel) else { return };
        if self.sent.parcel.0 != offer.parcel {
            self.sent.parcel = (offer.parcel, received as usize);
        }
        while self.sent.parcel.1 < parcel.len().min(received as usize + IN_FLIGHT) && self.link.has_room() {
            let chunk = &parcel[self.sent.parcel.1..parcel.len().min(self.sent.parcel.1 + CHUNK)];
            self.send(&ToGuest::Chunk { parcel: offer.parcel, bytes: chunk.into() });
            self.sent.parcel.1 += chunk.len();
        }
    }

    pub fn begin(&mut self, current: &Match) {
        self.send(&ToGuest::Start(current.start.clone()));
        self.rejoined = None;
        self.sent =
            Sent { start: Some(current.number()), offer: self.sent.offer, parcel: self.sent.parcel, ..Sent::default() };
    }

    /// Says whether it has been sent every frame. Unless `all` are wanted, a few may be kept for the next batch.
    pub fn send_frames(&mut self, current: &Match, all: bool) -> bool {
        if self.sent.start != Some(current.number()) || self.sent.end {
            return false;
        }
        let (entries, least) = (&current.timeline.entries, if all || current.ending().is_some() { 1 } else { BATCH });
        while entries.len() - self.sent.frames >= least && self.link.has_room() {
            let batch = &entries[self.sent.frames..entries.len().min(self.sent.frames + MAX_ENTRIES)];
            self.send(&ToGuest::Frames(batch.into()));
            self.sent.frames += batch.len();
        }
        let complete = self.sent.frames == entries.len();
        if let Some(ending) = current.ending().filter(|_| complete) {
            self.send(&ToGuest::End(ending));
            self.sent.end = true;
        }
        complete
    }
}
