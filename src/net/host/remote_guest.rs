//! One guest as its host knows it, and the sending of whatever that guest lacks.

use std::time::Duration;

use super::greetings::Greetings;
use super::hosted_game::HostedGame;
use crate::net::lobby::{DownloadState, MemberId};
use crate::net::peer::Peer;
use crate::net::play::OnlineMatch;
use crate::net::wire::{
    DownloadProgress, Epoch, GuestStatus, InputBatch, MAX_BATCH_FRAMES, MESSAGES_PER_TICK, Rejection, ToGuest, ToHost,
    WireMessage,
};

const CHUNK_BYTES: usize = 64 << 10;
/// How many bytes of the game's files may be on their way. Other messages wait behind them.
const MAX_BYTES_IN_FLIGHT: usize = 16 * CHUNK_BYTES;
/// A spectator is sent frames once this many wait.
const SPECTATOR_BATCH: usize = 6;
const CHECKSUM_INTERVAL: Duration = Duration::from_millis(500);

pub struct RemoteGuest {
    pub id: MemberId,
    pub peer: Peer,
    pub status: GuestStatus,
    pub presence: Presence,
    /// The number of the last offer that was sent.
    sent_offer: Option<u32>,
    sent_files: DownloadProgress,
    sent_match: Option<SentMatch>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// The guest has come back to its seat in a match, and has not yet loaded the game.
    Rejoining {
        since: Duration,
    },
    /// The guest has said goodbye, broken the protocol or been sent away.
    Gone,
}

/// How much of a match has been sent over this link.
struct SentMatch {
    number: u32,
    plays: bool,
    /// How many frames the guest has, or will have once the messages that were sent have arrived.
    frames: usize,
    checksums: usize,
    next_checksums_at: Duration,
    epoch: Option<Epoch>,
    has_end: bool,
}

impl RemoteGuest {
    pub fn new(id: MemberId, peer: Peer, status: GuestStatus, presence: Presence) -> RemoteGuest {
        let sent_files = DownloadProgress::default();
        RemoteGuest { id, peer, status, presence, sent_offer: None, sent_files, sent_match: None }
    }

    pub fn reject(&mut self, why: Rejection) {
        self.peer.send(&ToGuest::Rejected(why));
        self.presence = Presence::Gone;
    }

    pub fn is_away(&self) -> bool {
        self.peer.link.is_closed() || self.peer.is_away() || self.presence != Presence::Here
    }

    /// How much longer a match waits for this guest.
    pub fn time_left(&self, timeout: Duration, now: Duration) -> Duration {
        match self.presence {
            Presence::Rejoining { since } => self.peer.time_left_if_busy(timeout, now - since),
            Presence::Here | Presence::Gone => self.peer.time_left(timeout),
        }
    }

    pub fn download_state(&self, game: &HostedGame) -> DownloadState {
        match self.download_of(game) {
            _ if self.status.loaded == Some(game.offer.number) => DownloadState::Loaded,
            Some(download) => DownloadState::receiving(download.bytes, &game.offer),
            None if game.offer.bytes == 0 => DownloadState::Receiving(100),
            None => DownloadState::Asked,
        }
    }

    fn download_of(&self, game: &HostedGame) -> Option<DownloadProgress> {
        self.status.download.filter(|download| download.files_id == game.offer.files_id)
    }

    /// Returns the frame of a desync, if the guest has reported one.
    pub fn receive_messages(&mut self, greetings: &mut Greetings) -> Option<u32> {
        let mut desync = None;
        for bytes in std::iter::from_fn(|| self.peer.link.receive()).take(MESSAGES_PER_TICK) {
            match ToHost::from_bytes(&bytes) {
                Some(ToHost::Status(status)) => self.status = status,
                Some(ToHost::Desync { frame }) => desync = desync.or(Some(frame)),
                Some(ToHost::Greet(greeting)) => greetings.add(self.id, greeting),
                Some(ToHost::Bye | ToHost::Hello { .. }) | None => self.presence = Presence::Gone,
            }
        }
        desync
    }

    /// Sends the offer, and the game's files once both the host and the guest have agreed.
    pub fn send_game(&mut self, game: &HostedGame) {
        if self.sent_offer != Some(game.offer.number) {
            self.peer.send(&ToGuest::Offer(game.offer.clone(), game.loaded.setup.clone()));
            self.sent_offer = Some(game.offer.number);
        }
        let Some(received) = self.download_of(game) else { return };
        if !game.is_approved {
            return;
        }
        if self.sent_files.files_id != received.files_id {
            self.sent_files = received;
        }
        let allowed = game.file_bytes.len().min(received.bytes as usize + MAX_BYTES_IN_FLIGHT);
        while (self.sent_files.bytes as usize) < allowed && self.peer.link.has_room() {
            let rest = &game.file_bytes[self.sent_files.bytes as usize..];
            let chunk = &rest[..rest.len().min(CHUNK_BYTES)];
            self.peer.send(&ToGuest::Chunk { files_id: received.files_id, bytes: chunk.into() });
            self.sent_files.bytes += chunk.len() as u32;
        }
    }

    pub fn has_match(&self, current: &OnlineMatch) -> bool {
        self.sent_match.as_ref().is_some_and(|sent| sent.number == current.start().number)
    }

    pub fn send_start(&mut self, current: &OnlineMatch, plays: bool) {
        self.peer.send(&ToGuest::Start { start: current.start().clone(), plays });
        self.finish_rejoining();
        self.sent_match = Some(SentMatch {
            number: current.start().number,
            plays,
            frames: 0,
            checksums: 0,
            next_checksums_at: Duration::ZERO,
            epoch: None,
            has_end: false,
        });
    }

    pub fn finish_rejoining(&mut self) {
        if let Presence::Rejoining { .. } = self.presence {
            self.presence = Presence::Here;
        }
    }

    /// Sends the frames before an epoch and then the epoch, unless the guest has been sent it.
    pub fn send_epoch(&mut self, current: &OnlineMatch, epoch: Epoch) {
        let Some(sent) = SentMatch::of(&mut self.sent_match, current) else { return };
        if sent.epoch != Some(epoch) {
            sent.send_frames(&self.peer, current, 1);
            if sent.frames == epoch.first_frame as usize {
                self.peer.send(&ToGuest::Epoch(epoch));
                sent.epoch = Some(epoch);
            }
        }
    }

    /// Notes how many confirmed frames the guest says that it has.
    pub fn acknowledge(&mut self, current: &OnlineMatch, frames: u32) {
        if let Some(sent) = SentMatch::of(&mut self.sent_match, current) {
            sent.frames = sent.frames.max(frames as usize).min(current.confirmed().frames().len());
        }
    }

    pub fn frames_known(&self) -> usize {
        self.sent_match.as_ref().map_or(0, |sent| sent.frames)
    }

    /// Sends checksums, a spectator's frames, and at the end of the match everything that is left.
    pub fn send_progress(&mut self, current: &OnlineMatch, now: Duration) {
        let Some(sent) = SentMatch::of(&mut self.sent_match, current) else { return };
        match current.ending() {
            None => {
                if !sent.plays {
                    sent.send_frames(&self.peer, current, SPECTATOR_BATCH);
                }
                if now >= sent.next_checksums_at {
                    sent.send_checksums(&self.peer, current);
                    sent.next_checksums_at = now + CHECKSUM_INTERVAL;
                }
            }
            Some(ending) if !sent.has_end => {
                sent.send_frames(&self.peer, current, 1);
                sent.send_checksums(&self.peer, current);
                let confirmed = current.confirmed();
                if sent.frames == confirmed.frames().len() && sent.checksums == confirmed.checksums().len() {
                    self.peer.send(&ToGuest::End(ending));
                    sent.has_end = true;
                }
            }
            Some(_) => {}
        }
    }
}

impl SentMatch {
    /// `None` unless the guest has been sent the start of this match.
    fn of<'a>(sent: &'a mut Option<SentMatch>, current: &OnlineMatch) -> Option<&'a mut SentMatch> {
        sent.as_mut().filter(|sent| sent.number == current.start().number)
    }

    /// Sends batches while at least `least` frames are unsent and the link has room.
    fn send_frames(&mut self, peer: &Peer, current: &OnlineMatch, least: usize) {
        let frames = current.confirmed().frames();
        while frames.len() - self.frames >= least && peer.link.has_room() {
            let batch = InputBatch::for_message(self.frames, &frames[self.frames..]);
            self.frames = batch.end();
            peer.send(&ToGuest::Frames(batch));
        }
    }

    fn send_checksums(&mut self, peer: &Peer, current: &OnlineMatch) {
        let checksums = current.confirmed().checksums();
        for batch in checksums[self.checksums..checksums.len().min(self.frames)].chunks(MAX_BATCH_FRAMES) {
            if !peer.link.has_room() {
                break;
            }
            peer.send(&ToGuest::Checksums(batch.into()));
            self.checksums += batch.len();
        }
    }
}
