//! The machine that keeps a lobby, and starts its matches.

mod collector;
mod greetings;
mod guests;
mod handshakes;
mod hosted_game;
mod hosted_match;
mod listener;
mod remote_guest;
mod seating;
mod tickets;

use std::sync::Arc;
use std::time::Duration;

use super::clock::TimeSource;
use super::ending::MatchEnding;
use super::events::{OnlineError, OnlineEvent, report_lobby};
use super::game::WireSetup;
use super::greeting::Greeting;
use super::lobby::{DownloadState, HOST, Lobby, LobbyMember, LobbySeat, MemberId};
use super::play::{InputSource, OnlineMatch, SeatAssignment, input_delay};
use super::tick::{LocalMachine, Tick};
use super::wire::{MatchStart, ToGuest};
use crate::engine::Status;
use crate::mods::{Library, Task};
use crate::script::{MAX_SEATS, Setup, random_seed};
use crate::store::today;
#[cfg(test)]
pub use collector::InputCollector;
use greetings::Greetings;
use guests::{Guests, Vacancies};
use hosted_game::HostedGame;
use hosted_match::HostedMatch;
pub use listener::Reach;
use listener::{HostListener, OpenListener};
use remote_guest::RemoteGuest;
use seating::{WinCounts, match_settings, member_name, seat_all};

/// A lobby that has changed is sent at most this often.
const SHORTEST_LOBBY_INTERVAL: Duration = Duration::from_millis(100);
/// A lobby in which only the round trips have changed is sent this often.
const LONGEST_LOBBY_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default)]
pub struct Hosting {
    /// Anyone on the local network may join, since the announcement holds the code.
    pub open: bool,
    /// A match waits until every seat is taken, and not just as many as the mode needs.
    pub when_full: bool,
}

pub struct LobbyHost {
    hosting: Hosting,
    listener: HostListener,
    guests: Guests,
    greetings: Greetings,
    loading: Task<Result<HostedGame, String>>,
    game: Option<HostedGame>,
    /// `None` until the listener is open. Each update builds it again.
    lobby: Option<Lobby>,
    /// The lobby's next revision.
    revision: u32,
    matches_played: u32,
    wins: WinCounts,
    running: Option<HostedMatch>,
    last_epoch_number: u32,
    last_sent: Option<SentLobby>,
}

struct SentLobby {
    without_round_trips: Lobby,
    at: Duration,
}

impl LobbyHost {
    pub fn new(hosting: Hosting) -> LobbyHost {
        LobbyHost {
            hosting,
            listener: HostListener::new(),
            guests: Guests::default(),
            greetings: Greetings::default(),
            loading: Task::default(),
            game: None,
            lobby: None,
            revision: 0,
            matches_played: 0,
            wins: WinCounts::default(),
            running: None,
            last_epoch_number: 0,
            last_sent: None,
        }
    }

    pub fn hosting(&self) -> Hosting {
        self.hosting
    }

    pub fn listener(&self) -> Option<&OpenListener> {
        self.listener.open()
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    pub fn game(&self) -> Option<&HostedGame> {
        self.game.as_ref()
    }

    pub fn set_game(&mut self, setup: Setup, library: Library, clock: Arc<dyn TimeSource>) {
        let previous = self.game.clone();
        self.loading.queue(move || HostedGame::load(&setup, &library, previous, &*clock));
    }

    pub fn is_loading_game(&self) -> bool {
        self.loading.is_pending()
    }

    pub fn approve_files(&mut self) {
        if let Some(game) = &mut self.game {
            game.is_approved = true;
        }
    }

    pub fn set_closed(&mut self, closed: bool) {
        if let Some(lobby) = &mut self.lobby {
            lobby.closed = closed;
        }
    }

    pub fn remove(&mut self, id: MemberId) {
        self.guests.remove(id);
    }

    pub fn greet(&mut self, greeting: Greeting) {
        self.greetings.add(HOST, greeting);
    }

    fn is_closed(&self) -> bool {
        self.lobby.as_ref().is_some_and(|lobby| lobby.closed)
    }

    pub fn update(&mut self, inputs: InputSource, tick: &mut Tick) -> Result<(), OnlineError> {
        for arrival in self.listener.update(tick)? {
            let vacancies = Vacancies { seats: self.seats(tick.local), is_closed: self.is_closed() };
            self.guests.admit(arrival, &vacancies, self.running.as_mut(), tick);
        }
        if self.listener.open().is_none() {
            return Ok(());
        }
        // A match keeps its game, since a late spectator is sent that game.
        if self.lobby.is_some() && self.running.is_none() {
            self.finish_loading(tick);
        }
        self.guests.receive(self.running.as_mut(), &mut self.greetings, tick);
        self.guests.drop_departed(self.running.as_mut(), tick);
        if let Some(current) = tick.current {
            current.update(inputs, tick.clock, tick.events);
        }
        self.run_match(tick);
        let has_begun = tick.current.as_ref().is_some_and(|current| current.round().frame() > 0);
        self.greetings.update(self.running.is_some() && has_begun, tick.now);

        let lobby = self.build_lobby(tick);
        report_lobby(self.lobby.as_ref(), &lobby, tick.events);
        if self.can_start(&lobby) {
            self.revision += 1;
            if let Err(why) = self.start_match(&lobby, tick) {
                tick.events.push(OnlineEvent::MatchRefused(why));
            }
        }
        for guest in &mut self.guests.present {
            if let Some(game) = &self.game {
                guest.send_game(game);
            }
            if let Some(current) = tick.current {
                guest.send_progress(current, tick.now);
            }
        }
        self.send_lobby(&lobby, tick);
        self.lobby = Some(lobby);
        Ok(())
    }

    fn finish_loading(&mut self, tick: &mut Tick) {
        match self.loading.poll(tick.clock.task_timeout()) {
            Some(Ok(game)) => {
                self.game = Some(game);
                self.revision += 1;
                self.last_sent = None;
                tick.events.push(OnlineEvent::GameOffered);
            }
            Some(Err(why)) => tick.events.push(OnlineEvent::GameRefused(why)),
            None => {}
        }
    }

    fn seats(&self, local: &LocalMachine) -> Vec<Option<LobbySeat>> {
        let mut members = vec![(HOST, &local.people[..])];
        members.extend(self.guests.present.iter().map(|guest| (guest.id, &guest.status.people[..])));
        match &self.game {
            Some(game) => seat_all(&game.bots, &members, &self.wins),
            None => seat_all(&[const { None }; MAX_SEATS], &members, &self.wins),
        }
    }

    fn build_lobby(&self, tick: &Tick) -> Lobby {
        let seats = self.seats(tick.local);
        let mut members = vec![LobbyMember {
            id: HOST,
            name: member_name(HOST, &tick.local.people, &tick.local.spectator_name, &seats),
            round_trip: 0,
            ready: tick.local.ready_for == Some(self.revision),
            download: DownloadState::Loaded,
            away: None,
            greeting: self.greetings.of(HOST),
        }];
        members.extend(self.guests.present.iter().map(|guest| self.member_of(guest, &seats, tick)));
        let mut lobby = Lobby {
            members,
            seats,
            delay: 0,
            playing: self.running.is_some(),
            closed: self.is_closed(),
            matches: self.matches_played,
            revision: self.revision,
        };
        if self.game.as_ref().is_some_and(|game| game.is_heavy) {
            let seated = self.guests.present.iter().filter(|guest| lobby.is_seated(guest.id));
            lobby.delay = input_delay(seated.map(|guest| guest.peer.round_trip()).max().unwrap_or_default());
        }
        lobby
    }

    fn member_of(&self, guest: &RemoteGuest, seats: &[Option<LobbySeat>], tick: &Tick) -> LobbyMember {
        let is_away = guest.is_away();
        let is_awaited = is_away && self.running.as_ref().is_some_and(|running| running.plays(guest.id));
        LobbyMember {
            id: guest.id,
            name: member_name(guest.id, &guest.status.people, &guest.status.spectator_name, seats),
            round_trip: guest.peer.round_trip().as_millis().min(9999) as u16,
            ready: guest.status.ready_for == Some(self.revision) && !is_away,
            download: self.game.as_ref().map_or(DownloadState::Loaded, |game| guest.download_state(game)),
            away: is_awaited.then(|| guest.time_left(tick.local.network.timeout, tick.now).as_secs() as u16 + 1),
            greeting: self.greetings.of(guest.id),
        }
    }

    fn send_lobby(&mut self, lobby: &Lobby, tick: &mut Tick) {
        let age = self.last_sent.as_ref().map_or(Duration::MAX, |sent| tick.now - sent.at);
        if age < SHORTEST_LOBBY_INTERVAL {
            return;
        }
        let mut without_round_trips = lobby.clone();
        for member in &mut without_round_trips.members {
            member.round_trip = 0;
        }
        let is_same = self.last_sent.as_ref().is_some_and(|sent| sent.without_round_trips == without_round_trips);
        if is_same && age < LONGEST_LOBBY_INTERVAL {
            return;
        }
        self.last_sent = Some(SentLobby { without_round_trips, at: tick.now });
        let message = ToGuest::Lobby(lobby.clone());
        for guest in self.guests.present.iter().filter(|guest| guest.peer.link.has_room()) {
            guest.peer.send(&message);
        }
        if let Some(game) = &self.game {
            self.listener.announce(lobby, &game.offer.title, self.hosting.open, tick);
        }
    }

    fn can_start(&self, lobby: &Lobby) -> bool {
        let Some(game) = &self.game else { return false };
        if self.is_loading_game() || self.running.is_some() || self.guests.present.is_empty() {
            return false;
        }
        let seats_needed = if self.hosting.when_full { lobby.seats.len() } else { game.min_seats };
        lobby.seats.iter().flatten().count() >= seats_needed
            && lobby.deciding_members().all(|member| member.ready && member.download == DownloadState::Loaded)
    }

    fn start_match(&mut self, lobby: &Lobby, tick: &mut Tick) -> Result<(), String> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let mut seats = Vec::new();
        let mut assignment = SeatAssignment::none(&tick.local.library);
        for (seat, player) in lobby.seats.iter().zip(&game.setup.players) {
            let Some(seat) = seat else { continue };
            if seat.member == HOST {
                // The lobby has only the names of bots, so their paths come from this machine's own data.
                let bot = match seat.place {
                    Some(place) => tick.local.people[usize::from(place)].bot.clone(),
                    None => player.request(),
                };
                assignment.add(seats.len(), bot);
            }
            seats.push(seat.clone());
        }
        if assignment.is_empty() {
            return Err("the host must have a seat, or seat a bot".into());
        }
        let settings = match_settings(&game.loaded, &lobby.seats);
        let start = MatchStart {
            number: lobby.revision,
            // A lobby may stay open over midnight.
            setup: WireSetup { settings, today: today(), ..game.loaded.setup.clone() },
            seed: std::mem::replace(&mut game.setup.seed, random_seed()),
            seats,
            is_heavy: game.is_heavy,
            frame_limit: tick.local.frame_limit,
        };
        let current = OnlineMatch::new(start, HOST, game.loaded.clone(), assignment, tick.local.frame_limit)?;
        self.running = Some(HostedMatch::new(&current, self.last_epoch_number, tick.now));
        tick.start_match(current);
        Ok(())
    }

    fn run_match(&mut self, tick: &mut Tick) {
        let (Some(running), Some(game), Some(current)) = (&mut self.running, &self.game, &*tick.current) else {
            return;
        };
        for guest in &mut self.guests.present {
            if !guest.has_match(current) && guest.download_state(game) == DownloadState::Loaded {
                guest.send_start(current, running.plays(guest.id));
            }
        }
        running.update(&mut self.guests.present, tick);
        self.last_epoch_number = running.last_epoch_number();
        if let Some(current) = tick.current.as_ref().filter(|current| current.ending().is_some()) {
            self.close_match(current);
        }
    }

    fn close_match(&mut self, ended: &OnlineMatch) {
        self.running = None;
        // Being ready during a match does not count as asking for a rematch.
        self.revision += 1;
        for guest in &mut self.guests.present {
            guest.finish_rejoining();
        }
        if ended.round().over() {
            self.matches_played += 1;
            for (index, seat) in ended.start().seats.iter().enumerate() {
                if ended.round().status(index) == Status::Won {
                    self.wins.add_win(seat);
                }
            }
        }
    }

    /// Ends any match, sends each guest the rest of it, and says goodbye.
    pub fn leave(mut self, tick: &mut Tick) {
        if let Some(current) = tick.current {
            current.end_after_confirmed(MatchEnding::Left, tick.events);
        }
        for guest in &mut self.guests.present {
            if let Some(current) = tick.current {
                guest.send_progress(current, tick.now);
            }
            guest.peer.send(&ToGuest::Bye);
        }
    }
}
