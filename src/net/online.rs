//! The one handle that a screen or a command holds.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use super::guest::Guest;
use super::host::Host;
use super::lobby::HOST;
use super::recipe::Loaded;
use super::{Code, Ending, Lobby, Match, MemberId, Network, Offer, PackState, Person};
use crate::engine::{Game, Input};
use crate::mods::Library;
use crate::round::Round;
use crate::script::{MAX_SEATS, ModeInfo, Setting, Setup};

#[derive(Clone, Copy, Debug, Default)]
pub struct Hosting {
    /// Anyone on the local network may join, since the announcement holds the code.
    pub open: bool,
    /// A match waits for every seat, and not just for as many as the mode needs.
    pub when_full: bool,
}

/// The widest way by which a host's code leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Relay,
    LocalNetwork,
    /// The code alone finds nothing: a guest must give one of the host's addresses too.
    AddressOnly,
}

/// Dropping it leaves the lobby, and tells the others so.
pub struct Online {
    side: Side,
    state: State,
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
    Gone,
}

/// What a host and a guest both keep.
pub(super) struct State {
    pub network: Network,
    /// This machine's own, for its bots.
    pub library: Library,
    pub people: Vec<Person>,
    /// The lobby's turn for which this machine is ready.
    pub ready: Option<u32>,
    pub frame_limit: u32,
    pub code: Option<Code>,
    pub me: Option<MemberId>,
    pub lobby: Lobby,
    pub offer: Option<Offer>,
    pub settings: Vec<Setting>,
    pub loaded: Option<Arc<Loaded>>,
    pub current: Option<Match>,
    pub notices: Vec<String>,
    pub fault: Option<String>,
}

impl State {
    fn new(network: Network, library: &Library, people: Vec<Person>) -> State {
        State {
            network,
            library: library.clone(),
            people,
            ready: None,
            frame_limit: u32::MAX,
            code: None,
            me: None,
            lobby: Lobby::default(),
            offer: None,
            settings: Vec::new(),
            loaded: None,
            current: None,
            notices: Vec::new(),
            fault: None,
        }
    }

    /// Notes each player who is no longer in it.
    pub fn set_lobby(&mut self, lobby: Lobby) {
        let old = std::mem::replace(&mut self.lobby, lobby);
        for member in old.members.iter().filter(|it| old.is_seated(it.id) && self.lobby.member(it.id).is_none()) {
            let how = if member.away.is_some() { "did not come back" } else { "has left" };
            self.notices.push(format!("{} {how}", member.name));
        }
    }
}

impl Online {
    /// `people` are this machine's.
    pub fn host(network: Network, hosting: Hosting, people: Vec<Person>, library: &Library) -> Online {
        Online { side: Side::Host(Box::new(Host::new(hosting))), state: State::new(network, library, people) }
    }

    pub fn join(network: Network, code: Code, people: Vec<Person>, library: &Library) -> Online {
        let state = State { code: Some(code), ..State::new(network, library, people) };
        Online { side: Side::Guest(Box::new(Guest::new(code, &state))), state }
    }

    /// Call it sixty times a second, whatever is on the screen. `inputs` is asked only when this machine plays a frame,
    /// and only the entries of [`Match::people`] count.
    ///
    /// Gives the views to animate and sound, oldest first. Each has a game for every seat. No frame of a seat is new
    /// twice, but a seat may stand still from one view to the next.
    pub fn tick(&mut self, inputs: impl FnOnce(&Round) -> [Input; MAX_SEATS]) -> Vec<Vec<Game>> {
        let state = &mut self.state;
        let heard = match &mut self.side {
            Side::Host(host) => host.listen(state),
            Side::Guest(guest) => guest.listen(state),
            Side::Gone => return Vec::new(),
        };
        let views = state.current.as_mut().map(|current| current.tick(inputs, &mut state.notices));
        let done = heard.and_then(|()| match &mut self.side {
            Side::Host(host) => {
                host.speak(state);
                Ok(())
            }
            Side::Guest(guest) => guest.speak(state),
            Side::Gone => Ok(()),
        });
        if let Err(why) = done {
            state.fault = Some(why);
            self.leave();
        }
        views.unwrap_or_default()
    }

    /// Why this machine is no longer in the lobby. A match that was cut short is still there, for its replay.
    pub fn fault(&self) -> Option<&str> {
        self.state.fault.as_deref()
    }

    /// What has happened since the last call that is worth a line, and ends nothing.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.state.notices)
    }

    /// A host has none until it knows its relay.
    pub fn code(&self) -> Option<Code> {
        self.state.code
    }

    fn as_host(&self) -> Option<&Host> {
        if let Side::Host(host) = &self.side { Some(host) } else { None }
    }

    /// `None` for a guest.
    pub fn reach(&self) -> Option<Reach> {
        self.as_host().map(Host::reach)
    }

    /// Whether this is a host that tells its code to the local network.
    pub fn is_open_nearby(&self) -> bool {
        self.as_host().is_some_and(Host::is_open_nearby)
    }

    /// For a host: the game on offer as it was asked for, with a player for each seat.
    pub fn setup(&self) -> Option<Setup> {
        self.as_host()?.setup()
    }

    /// For a host: the names of the files that a guest is sent for the game on offer.
    pub fn file_names(&self) -> &[String] {
        self.as_host().map_or(&[], Host::file_names)
    }

    /// Whether this host's files are held back until [`Online::approve_files`].
    pub fn must_approve(&self) -> bool {
        self.as_host().is_some_and(Host::must_approve)
    }

    /// Lets guests have the files. Call it only once the host has been shown [`Online::file_names`].
    pub fn approve_files(&mut self) {
        if let Side::Host(host) = &mut self.side {
            host.approve_files();
        }
    }

    /// For a host: sends a guest away, and refuses its ticket from now on.
    pub fn remove(&mut self, guest: MemberId) {
        if let Side::Host(host) = &mut self.side {
            host.remove(guest);
        }
    }

    /// For a host: a closed lobby lets in only those who have been in before.
    pub fn set_closed(&mut self, closed: bool) {
        if self.is_host() {
            self.state.lobby.closed = closed;
        }
    }

    /// Where a host can be reached with no relay.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.as_host().map(Host::addresses).unwrap_or_default()
    }

    /// `None` until this machine is in.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.state.me.map(|_| &self.state.lobby)
    }

    pub fn me(&self) -> Option<&super::Member> {
        self.state.lobby.member(self.state.me?)
    }

    pub fn is_host(&self) -> bool {
        self.state.me == Some(HOST)
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.state.offer.as_ref()
    }

    /// The offered mode, once this machine has it, and the host's options for it.
    pub fn mode(&self) -> Option<(&ModeInfo, &[Setting])> {
        self.state.loaded.as_ref().map(|loaded| (&loaded.mode, &self.state.settings[..]))
    }

    /// The match that is being played, or else the last one.
    pub fn current(&self) -> Option<&Match> {
        self.state.current.as_ref()
    }

    #[cfg(test)]
    pub(super) fn current_mut(&mut self) -> Option<&mut Match> {
        self.state.current.as_mut()
    }

    /// Whom a match is waiting for, as a sentence.
    pub fn waiting(&self) -> Option<String> {
        self.current().filter(|current| current.ending().is_none())?;
        if let Side::Guest(guest) = &self.side
            && let Some(seconds) = guest.host_away(&self.state)
        {
            return Some(format!("Waiting for the host: {seconds} s"));
        }
        let away = |member: &super::Member| Some(format!("Waiting for {}: {} s", member.name, member.away?));
        self.state.lobby.members.iter().find_map(away)
    }

    /// For a host. Each of the setup's people is a seat for whoever comes, this machine's people first. With no players,
    /// it has as many as the mode takes. The seed is the first match's. A game that fails to load is a notice.
    pub fn set_game(&mut self, setup: Setup) {
        if let Side::Host(host) = &mut self.side {
            host.set_game(setup);
        }
    }

    /// Whether a game that was set is neither offered nor refused yet.
    pub fn is_preparing(&self) -> bool {
        self.as_host().is_some_and(Host::is_preparing)
    }

    pub fn people(&self) -> &[Person] {
        &self.state.people
    }

    /// Names, handling and own options, from the next match on. With no people, this machine watches.
    pub fn set_people(&mut self, people: Vec<Person>) {
        self.state.people = people;
    }

    /// A match starts when the host and all who have seats are ready. Being ready after one asks for a rematch.
    pub fn set_ready(&mut self, ready: bool) {
        self.state.ready = ready.then_some(self.state.lobby.turn);
    }

    /// Whether the offer has files that this machine has yet to [`agree`](Online::agree) to.
    pub fn must_agree(&self) -> bool {
        matches!(&self.side, Side::Guest(guest) if guest.pack_state(&self.state) == Some(PackState::Asked))
    }

    pub fn agree(&mut self) {
        if let Side::Guest(guest) = &mut self.side {
            guest.agree(&self.state);
        }
    }

    /// The modes that were received, parents first, for `store::StagedInstall`. They last until the offer's files change.
    pub fn received(&self) -> Vec<PathBuf> {
        self.state.loaded.as_ref().filter(|_| !self.is_host()).map_or_else(Vec::new, |loaded| loaded.modes())
    }

    /// Ends matches at a frame: a host's for everyone, and a guest's for itself.
    pub fn stop_at(&mut self, frame: u32) {
        self.state.frame_limit = frame;
    }

    /// The goodbyes are sent in the background.
    pub fn leave(&mut self) {
        self.depart();
    }

    /// As [`Online::leave`], but waits up to three seconds for the goodbyes, for when the program is about to end.
    pub fn close(&mut self) {
        self.depart().into_iter().for_each(|thread| _ = thread.join());
    }

    fn depart(&mut self) -> Option<std::thread::JoinHandle<()>> {
        let thread = match std::mem::replace(&mut self.side, Side::Gone) {
            Side::Host(host) => host.leave(&mut self.state),
            Side::Guest(guest) => guest.leave(),
            Side::Gone => None,
        };
        self.state.current.iter_mut().for_each(|current| current.end(Ending::Left));
        thread
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.depart();
    }
}
