//! The one handle that a screen or a command holds.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use super::clock::{SystemClock, TimeSource};
use super::code::Code;
use super::events::OnlineEvent;
use super::game::LoadedGame;
use super::greeting::Greeting;
use super::guest::LobbyGuest;
use super::host::{Hosting, LobbyHost, Reach};
use super::lobby::{GameOffer, HOST, Lobby, LobbyMember, MemberId, Participant};
use super::play::{InputSource, OnlineMatch};
use super::settings::NetworkSettings;
use super::text::{NAME_LENGTH, name_in_notice, plain};
use super::tick::{LocalMachine, Tick};
use super::transport::{QuicTransport, Transport};
use crate::engine::FRAME_LIMIT;
use crate::mods::Library;
use crate::script::{ModeInfo, Setting, Setup};

/// The clock and the network that an [`Online`] uses.
pub struct Environment {
    pub(super) clock: Arc<dyn TimeSource>,
    pub(super) transport: Box<dyn Transport>,
    pub(super) network: NetworkSettings,
}

impl Environment {
    /// Nothing touches the network before the first [`Online::update`].
    pub fn real(network: NetworkSettings) -> Environment {
        Environment { clock: Arc::new(SystemClock::start()), transport: Box::<QuicTransport>::default(), network }
    }
}

/// A machine's place in one lobby. Its events say what has happened, and its getters give what a screen draws. Dropping
/// it leaves the lobby.
pub struct Online {
    clock: Arc<dyn TimeSource>,
    transport: Box<dyn Transport>,
    local: LocalMachine,
    side: Side,
    current: Option<OnlineMatch>,
    /// Whether the match was waiting for a machine at the last update.
    is_waiting: bool,
}

enum Side {
    Host(Box<LobbyHost>),
    Guest(Box<LobbyGuest>),
    Disconnected,
}

impl Online {
    /// `people` are this machine's participants, and `library` has their bots.
    pub fn host(environment: Environment, hosting: Hosting, people: Vec<Participant>, library: &Library) -> Online {
        let mut online = Online::disconnected(environment, people, library);
        online.side = Side::Host(Box::new(LobbyHost::new(hosting)));
        online
    }

    /// The library's folder keeps this guest's ticket.
    pub fn join(environment: Environment, code: Code, people: Vec<Participant>, library: &Library) -> Online {
        let mut online = Online::disconnected(environment, people, library);
        online.side = Side::Guest(Box::new(LobbyGuest::new(code, &online.local)));
        online
    }

    fn disconnected(environment: Environment, people: Vec<Participant>, library: &Library) -> Online {
        let Environment { clock, transport, network } = environment;
        let local = LocalMachine {
            network,
            library: library.clone(),
            people,
            spectator_name: String::new(),
            ready_for: None,
            frame_limit: FRAME_LIMIT,
        };
        Online { clock, transport, local, side: Side::Disconnected, current: None, is_waiting: false }
    }

    /// Call this sixty times a second, whatever is on the screen. Each call is one *tick*. `inputs` is asked only when this
    /// machine plays a frame, and only its entries for [`OnlineMatch::people`] count.
    pub fn update(&mut self, inputs: InputSource) -> Vec<OnlineEvent> {
        let mut events = Vec::new();
        let (side, mut tick) = self.begin_tick(&mut events);
        let result = match side {
            Side::Host(host) => host.update(inputs, &mut tick),
            Side::Guest(guest) => guest.update(inputs, &mut tick),
            Side::Disconnected => Ok(()),
        };
        if let Err(error) = result {
            self.leave(&mut events);
            events.push(OnlineEvent::Disconnected(error));
        }
        let waiting = self.waiting();
        let was_waiting = std::mem::replace(&mut self.is_waiting, waiting.is_some());
        if let Some(sentence) = waiting
            && !was_waiting
        {
            events.push(OnlineEvent::Waiting(sentence));
        }
        events
    }

    fn begin_tick<'a>(&'a mut self, events: &'a mut Vec<OnlineEvent>) -> (&'a mut Side, Tick<'a>) {
        let tick = Tick {
            now: self.clock.now(),
            clock: &*self.clock,
            transport: &mut *self.transport,
            local: &self.local,
            current: &mut self.current,
            events,
        };
        (&mut self.side, tick)
    }

    fn leave(&mut self, events: &mut Vec<OnlineEvent>) {
        let (side, mut tick) = self.begin_tick(events);
        match std::mem::replace(side, Side::Disconnected) {
            Side::Host(host) => host.leave(&mut tick),
            Side::Guest(guest) => guest.leave(&mut tick),
            Side::Disconnected => {}
        }
        self.transport.close();
    }

    /// Leaves the lobby, and ends any match. Unlike dropping, it waits up to three seconds for the goodbyes to be sent, as
    /// a program that is about to end must.
    pub fn close(&mut self) {
        self.leave(&mut Vec::new());
        self.transport.wait_until_closed();
    }

    /// A host has no code until it knows its relay.
    pub fn code(&self) -> Option<Code> {
        match &self.side {
            Side::Host(host) => Some(host.listener()?.code),
            Side::Guest(guest) => Some(guest.code()),
            Side::Disconnected => None,
        }
    }

    /// `None` unless this machine is in the lobby.
    pub fn lobby(&self) -> Option<&Lobby> {
        match &self.side {
            Side::Host(host) => host.lobby(),
            Side::Guest(guest) => guest.lobby(),
            Side::Disconnected => None,
        }
    }

    pub fn me(&self) -> Option<&LobbyMember> {
        let id = if let Side::Guest(guest) = &self.side { guest.id()? } else { HOST };
        self.lobby()?.member(id)
    }

    pub fn offer(&self) -> Option<&GameOffer> {
        match &self.side {
            Side::Host(host) => Some(&host.game()?.offer),
            Side::Guest(guest) => guest.offer(),
            Side::Disconnected => None,
        }
    }

    /// The offered mode, once this machine has loaded it, and the host's options for it.
    pub fn mode(&self) -> Option<(&ModeInfo, &[Setting])> {
        let game: &LoadedGame = match &self.side {
            Side::Host(host) => &host.game()?.loaded,
            Side::Guest(guest) => guest.game()?,
            Side::Disconnected => return None,
        };
        Some((&game.mode, &game.settings))
    }

    /// The match that is being played, or else the last one.
    pub fn current(&self) -> Option<&OnlineMatch> {
        self.current.as_ref()
    }

    /// If the match is waiting for a machine, returns a sentence with that machine's name and the seconds that it has left.
    pub fn waiting(&self) -> Option<String> {
        if self.current()?.ending().is_some() {
            return None;
        }
        if let Side::Guest(guest) = &self.side
            && let Some(left) = guest.host_time_left(self.local.network.timeout)
        {
            return Some(format!("Waiting for the host: {} s", left.as_secs() + 1));
        }
        let awaited = self.lobby()?.members.iter().find(|member| member.away.is_some())?;
        Some(format!("Waiting for {}: {} s", name_in_notice(&awaited.name), awaited.away?))
    }

    pub fn people(&self) -> &[Participant] {
        &self.local.people
    }

    /// The change applies from the next match on. With no people, this machine watches.
    pub fn set_people(&mut self, people: Vec<Participant>) {
        self.local.people = people;
    }

    /// Sets the name that the others see while this machine has no people.
    pub fn set_spectator_name(&mut self, name: &str) {
        self.local.spectator_name = plain(name, NAME_LENGTH);
    }

    /// The host delays a greeting that comes too soon after the last one, and drops any while a match is in play.
    pub fn greet(&mut self, greeting: Greeting) {
        match &mut self.side {
            Side::Host(host) => host.greet(greeting),
            Side::Guest(guest) => guest.greet(greeting),
            Side::Disconnected => {}
        }
    }

    /// A match starts when the host and all who have seats are ready. Being ready after a match asks for a rematch. It
    /// holds until the next [`OnlineEvent::ReadinessReset`].
    pub fn set_ready(&mut self, ready: bool) {
        self.local.ready_for = if ready { self.lobby().map(|lobby| lobby.revision) } else { None };
    }

    /// Ends later matches at a frame: a host's for everyone, and a guest's for itself.
    pub fn stop_at(&mut self, frame: u32) {
        self.local.frame_limit = frame.min(FRAME_LIMIT);
    }
}

/// What only a guest can do. For a host, these do nothing.
impl Online {
    /// Whether the offer has files that this machine has not yet agreed to receive.
    pub fn must_agree(&self) -> bool {
        matches!(&self.side, Side::Guest(guest) if guest.must_agree())
    }

    pub fn agree(&mut self) {
        if let Side::Guest(guest) = &mut self.side {
            guest.agree();
        }
    }

    /// The paths of the modes that were received, parents first. They last until the offer's files change.
    pub fn received(&self) -> Vec<PathBuf> {
        match &self.side {
            Side::Guest(guest) => guest.game().map(LoadedGame::modes).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

/// What only a host can do. For a guest, these do nothing.
impl Online {
    fn as_host(&self) -> Option<&LobbyHost> {
        if let Side::Host(host) = &self.side { Some(host) } else { None }
    }

    pub fn is_host(&self) -> bool {
        self.as_host().is_some()
    }

    pub fn reach(&self) -> Option<Reach> {
        Some(self.as_host()?.listener()?.reach())
    }

    /// Where this host can be reached with no relay.
    pub fn addresses(&self) -> &[SocketAddr] {
        self.as_host().and_then(LobbyHost::listener).map_or(&[], |listener| &listener.addresses)
    }

    /// Whether this host tells its code to the local network.
    pub fn is_open_nearby(&self) -> bool {
        self.as_host().is_some_and(|host| host.hosting().open)
    }

    /// Answered by [`OnlineEvent::GameOffered`] or [`OnlineEvent::GameRefused`], once no match is running. Each `Human`
    /// among the setup's players is a seat for whoever comes, this machine's people first. With no players, the game has
    /// as many seats as the mode takes. The seed is the first match's.
    pub fn set_game(&mut self, setup: Setup) {
        if let Side::Host(host) = &mut self.side {
            host.set_game(setup, self.local.library.clone(), self.clock.clone());
        }
    }

    /// Whether [`Online::set_game`] has yet to be answered.
    #[cfg(test)]
    pub fn is_loading_game(&self) -> bool {
        self.as_host().is_some_and(LobbyHost::is_loading_game)
    }

    /// The game on offer as it was set, with a player for each seat and the seed of the next match.
    pub fn setup(&self) -> Option<&Setup> {
        Some(&self.as_host()?.game()?.setup)
    }

    /// The names of the files that a guest is sent for the game on offer.
    pub fn file_names(&self) -> &[String] {
        self.as_host().and_then(LobbyHost::game).map_or(&[], |game| &game.file_names)
    }

    /// Whether those files are held back until [`Online::approve_files`].
    pub fn must_approve(&self) -> bool {
        self.as_host().and_then(LobbyHost::game).is_some_and(|game| !game.is_approved)
    }

    /// Lets guests have the files. Call this only once the player has been shown [`Online::file_names`].
    pub fn approve_files(&mut self) {
        if let Side::Host(host) = &mut self.side {
            host.approve_files();
        }
    }

    /// Sends a guest away, and refuses its ticket from now on.
    pub fn remove(&mut self, guest: MemberId) {
        if let Side::Host(host) = &mut self.side {
            host.remove(guest);
        }
    }

    /// A closed lobby lets in only those who have been in before.
    pub fn set_closed(&mut self, closed: bool) {
        if let Side::Host(host) = &mut self.side {
            host.set_closed(closed);
        }
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.leave(&mut Vec::new());
    }
}
