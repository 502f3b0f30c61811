//! A machine that has joined a lobby, to play or to watch.

mod connection;
mod download;
mod search;
pub(super) mod ticket;

use std::time::Duration;

use super::code::Code;
use super::ending::MatchEnding;
use super::events::{OnlineError, OnlineEvent, SearchFailure, report_lobby};
use super::game::{LoadedGame, WireSetup};
use super::greeting::Greeting;
use super::lobby::{GameOffer, Lobby, MemberId, Participant};
use super::play::{InputSource, OnlineMatch, SeatAssignment};
use super::tick::{LocalMachine, Tick};
use super::wire::{
    GuestStatus, HostPacket, MAX_BATCH_FRAMES, MESSAGES_PER_TICK, MatchStart, ToGuest, ToHost, WireMessage,
};
use crate::script::MAX_SEATS;
use connection::HostConnection;
use download::Download;

/// While more frames than this wait to be played, the host's messages are left unread.
const MAX_BACKLOG: usize = 16 * MAX_BATCH_FRAMES;

pub struct LobbyGuest {
    code: Code,
    connection: HostConnection,
    /// `None` until the host has let this machine in.
    id: Option<MemberId>,
    lobby: Option<Lobby>,
    /// `None` until the host has offered a game.
    download: Option<Download>,
}

impl LobbyGuest {
    pub fn new(code: Code, local: &LocalMachine) -> LobbyGuest {
        LobbyGuest { code, connection: HostConnection::new(code, local), id: None, lobby: None, download: None }
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn id(&self) -> Option<MemberId> {
        self.id
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    pub fn offer(&self) -> Option<&GameOffer> {
        self.download.as_ref().map(Download::offer)
    }

    pub fn game(&self) -> Option<&LoadedGame> {
        Some(self.download.as_ref()?.loaded()?)
    }

    pub fn must_agree(&self) -> bool {
        self.download.as_ref().is_some_and(|download| download.progress().is_none())
    }

    pub fn agree(&mut self) {
        if let Some(download) = &mut self.download {
            download.agree();
        }
    }

    /// A greeting is lost if there is no link to the host.
    pub fn greet(&mut self, greeting: Greeting) {
        if self.id.is_some()
            && let Some(host) = self.connection.link()
            && host.sent_status.is_some()
            && host.peer.link.has_room()
        {
            host.peer.send(&ToHost::Greet(greeting));
        }
    }

    /// If the host is away, returns how much longer a match waits for it.
    pub fn host_time_left(&self, timeout: Duration) -> Option<Duration> {
        let host = self.connection.last_peer()?;
        host.is_away().then(|| host.time_left(timeout))
    }

    pub fn update(&mut self, inputs: InputSource, tick: &mut Tick) -> Result<(), OnlineError> {
        self.connection.update(tick)?;
        if self.id.is_none() && matches!(self.connection, HostConnection::Reconnecting(_)) {
            return Err(OnlineError::NotFound(SearchFailure::LinkClosed));
        }
        self.receive_messages(tick)?;
        if let Some(download) = &mut self.download {
            download.update(tick.clock)?;
        }
        self.play(inputs, tick)?;
        self.send_status(tick.local);
        self.check_host(tick)
    }

    fn receive_messages(&mut self, tick: &mut Tick) -> Result<(), OnlineError> {
        for _ in 0..MESSAGES_PER_TICK {
            if tick.current.as_ref().is_some_and(|it| it.ending().is_none() && it.confirmed().playable() > MAX_BACKLOG)
            {
                break;
            }
            let Some(bytes) = self.connection.link().and_then(|host| host.peer.link.receive()) else { break };
            let message = ToGuest::from_bytes(&bytes).ok_or(OnlineError::BadMessage)?;
            // Starting a match loads its scripts, so one update does that only once.
            let is_slow = matches!(message, ToGuest::Start { .. });
            self.handle(message, tick)?;
            if is_slow {
                break;
            }
        }
        Ok(())
    }

    fn handle(&mut self, message: ToGuest, tick: &mut Tick) -> Result<(), OnlineError> {
        let current = tick.current.as_mut().ok_or(OnlineError::BadMessage);
        match message {
            ToGuest::Refused(why) => return Err(OnlineError::Refused(why)),
            ToGuest::Rejected(why) => return Err(OnlineError::Rejected(why)),
            ToGuest::HostKey(_) | ToGuest::Proof { .. } => return Err(OnlineError::BadMessage),
            ToGuest::Welcome { id, is_match_running } => {
                self.id = Some(id);
                if let Ok(current) = current
                    && !is_match_running
                {
                    current.finish(MatchEnding::Missed);
                }
            }
            ToGuest::Lobby(lobby) => {
                self.id.ok_or(OnlineError::BadMessage)?;
                report_lobby(self.lobby.as_ref(), &lobby, tick.events);
                self.lobby = Some(lobby);
            }
            ToGuest::Offer(offer, setup) => self.take_offer(offer, setup, tick),
            ToGuest::Chunk { files_id, bytes } => {
                self.download.as_mut().ok_or(OnlineError::BadMessage)?.add_chunk(files_id, &bytes)?;
            }
            ToGuest::Start { start, plays } => self.start_match(start, plays, tick)?,
            ToGuest::Frames(batch) => current?.receive_frames(&batch)?,
            ToGuest::Checksums(checksums) => current?.receive_checksums(&checksums)?,
            ToGuest::Epoch(epoch) => {
                let current = current?;
                if epoch.first_frame as usize != current.confirmed().frames().len() {
                    return Err(OnlineError::BadMessage);
                }
                current.begin_epoch(epoch);
            }
            ToGuest::End(MatchEnding::Left) => current?.finish(MatchEnding::HostLeft),
            ToGuest::End(ending) => current?.finish(ending),
            ToGuest::Bye => self.connection = HostConnection::Closed,
        }
        Ok(())
    }

    fn take_offer(&mut self, offer: GameOffer, setup: WireSetup, tick: &mut Tick) {
        self.download = Some(Download::new(offer.clone(), setup, self.download.take()));
        if self.must_agree() {
            tick.events.push(OnlineEvent::AgreementNeeded(offer));
        }
    }

    fn start_match(&mut self, start: MatchStart, plays: bool, tick: &mut Tick) -> Result<(), OnlineError> {
        let me = self.id.ok_or(OnlineError::BadMessage)?;
        let game = self.download.as_ref().and_then(Download::loaded).ok_or(OnlineError::BadMessage)?;
        let mut assignment = SeatAssignment::none(&tick.local.library);
        for (index, seat) in start.seats.iter().enumerate() {
            if plays && seat.member == me {
                // Only this machine decides which of its bots to load. A name from the host is never used for that.
                let person = seat.place.and_then(|place| tick.local.people.get(usize::from(place)));
                assignment.add(index, person.and_then(|person| person.bot.clone()));
            }
        }
        let started = OnlineMatch::new(start, me, game.clone(), assignment, tick.local.frame_limit);
        tick.start_match(started.map_err(|why| OnlineError::Failed(format!("the host's game does not start: {why}")))?);
        Ok(())
    }

    fn play(&mut self, inputs: InputSource, tick: &mut Tick) -> Result<(), OnlineError> {
        let mut host = self.connection.link().map(|host| &mut host.peer);
        let packets: Vec<HostPacket> = host.as_mut().map(|host| host.receive_datagrams(tick.now)).unwrap_or_default();
        let Some(current) = tick.current.as_mut().filter(|current| current.ending().is_none()) else { return Ok(()) };
        for packet in &packets {
            current.receive_packet(packet);
        }
        current.update(inputs, tick.clock, tick.events);
        if let Some(host) = host {
            if let Some(packet) = current.packet() {
                current.count_sent(host.send_packet(&packet, current.are_packets_urgent()));
            }
            if let Some(MatchEnding::Desync(frame)) = current.ending() {
                host.send(&ToHost::Desync { frame });
            }
        }
        // The others must not be left waiting for this machine's inputs.
        if current.has_stopped_early() { Err(OnlineError::Stopped) } else { Ok(()) }
    }

    fn send_status(&mut self, local: &LocalMachine) {
        let loaded = self.game().map(|game| game.number);
        let Some(host) = self.connection.link() else { return };
        let status = GuestStatus {
            ticket: host.search.ticket(),
            people: local.people.iter().take(MAX_SEATS).map(Participant::public).collect(),
            spectator_name: local.spectator_name.clone(),
            ready_for: local.ready_for,
            download: self.download.as_ref().and_then(Download::progress),
            loaded,
        };
        if host.sent_status.as_ref() != Some(&status) && host.peer.link.has_room() {
            host.peer.send(&ToHost::Status(status.clone()));
            host.sent_status = Some(status);
        }
    }

    /// Fails once the host has left or has been away for too long. A match's last frames are played first.
    fn check_host(&self, tick: &mut Tick) -> Result<(), OnlineError> {
        if tick.current.as_ref().is_some_and(OnlineMatch::is_finishing) {
            return Ok(());
        }
        let timeout = tick.local.network.timeout;
        let is_playing = tick.current.as_ref().is_some_and(|current| current.ending().is_none());
        let error = match self.connection.last_peer() {
            _ if matches!(self.connection, HostConnection::Closed) => OnlineError::HostLeft,
            Some(host) if host.link.last_heard().anything > timeout => OnlineError::HostLost,
            // Only a match puts a limit on a host that answers while its game stands still.
            Some(host) if is_playing && host.time_left(timeout).is_zero() => OnlineError::HostLost,
            _ => return Ok(()),
        };
        if let Some(current) = tick.current {
            current.end(MatchEnding::HostLeft, tick.events);
        }
        Err(error)
    }

    pub fn leave(mut self, tick: &mut Tick) {
        if let Some(host) = self.connection.link() {
            host.peer.send(&ToHost::Bye);
        }
        if let Some(current) = tick.current {
            current.end(MatchEnding::Left, tick.events);
        }
    }
}
