//! The machine that keeps a lobby.

#[path = "handshakes.rs"]
mod door;
#[path = "tickets.rs"]
mod guest_list;
#[path = "hosted_game.rs"]
mod offering;
#[path = "hosted_match.rs"]
mod referee;
mod seating;
#[path = "remote_guest.rs"]
mod visitor;

use std::net::SocketAddr;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use door::{Door, refuse};
use guest_list::GuestList;
use offering::Offering;
use referee::Referee;
use seating::{Tally, name_of, recipe_for, seat_all};
use visitor::{Sent, Visitor};

use super::code::Identity;
use super::job::Job;
use super::lobby::{HOST, MAX_MEMBERS};
use super::nearby::{Announcement, Announcer};
use super::online::State;
use super::recipe::Recipe;
use super::transport::{Address, Event, HostSecrets, Link, RelayState, Transport, key_of};
use super::wire::{LARGEST_TO_HOST, MAX_DELAY, MESSAGES_A_TICK, Message, Start, ToGuest, ToHost, Wishes};
use super::{Code, Ending, Hosting, Lobby, Match, Member, MemberId, Network, PackState, Person, Reach};
use crate::engine::{FRAMES_PER_SECOND, Status};
use crate::script::{MAX_SEATS, Player, Setup, random_seed};
use crate::store::today;

/// The lobby is sent on a change, but no more often than the first; and otherwise after the second, for its round trips.
const NEWS: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(500)];
const REMOVED: &str = "the host has removed you from the lobby";

pub struct Host {
    hosting: Hosting,
    stretching: Option<Job<Identity>>,
    open: Option<Listening>,
    address: Option<Address>,
    announcer: Option<Announcer>,
    /// In order of arrival.
    visitors: Vec<Visitor>,
    guest_list: GuestList,
    wanted: Option<Setup>,
    preparing: Option<Job<Offering>>,
    offering: Option<Offering>,
    /// While a match is being played.
    referee: Option<Referee>,
    last_leg: u16,
    tally: Tally,
    news: (Lobby, Instant),
}

struct Listening {
    identity: Identity,
    transport: Transport,
    door: Door,
}

fn machine_name(people: &[Person], seats: &[Option<super::Seat>], id: MemberId) -> String {
    let seated = seats.iter().flatten().find(|seat| seat.member == id && seat.place.is_some());
    let unseated = || people.first().map_or("Spectator".into(), |person| name_of(&person.public(), 0));
    seated.map_or_else(unseated, |seat| seat.person.name.clone())
}

impl Host {
    pub fn new(hosting: Hosting) -> Host {
        Host {
            hosting,
            stretching: Some(Job::start(Identity::random)),
            open: None,
            address: None,
            announcer: None,
            visitors: Vec::new(),
            guest_list: GuestList::default(),
            wanted: None,
            preparing: None,
            offering: None,
            referee: None,
            last_leg: 0,
            tally: Tally::default(),
            news: (Lobby::default(), Instant::now()),
        }
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.address.iter().flat_map(|address| address.direct.clone()).collect()
    }

    pub fn reach(&self) -> Reach {
        if self.open.as_ref().is_some_and(|open| open.door.relay.is_some()) {
            Reach::Relay
        } else if self.announcer.is_some() {
            Reach::LocalNetwork
        } else {
            Reach::AddressOnly
        }
    }

    pub fn is_open_nearby(&self) -> bool {
        self.hosting.open
    }

    /// The game on offer, with the seed of its next match.
    pub fn setup(&self) -> Option<Setup> {
        let offering = self.offering.as_ref()?;
        let seed = offering.seed.unwrap_or_else(random_seed);
        Some(Setup { seed, players: offering.players.clone(), ..offering.setup.clone() })
    }

    pub fn file_names(&self) -> &[String] {
        self.offering.as_ref().map_or(&[], |offering| &offering.file_names)
    }

    pub fn must_approve(&self) -> bool {
        self.offering.as_ref().is_some_and(|offering| !offering.is_approved)
    }

    pub fn approve_files(&mut self) {
        if let Some(offering) = &mut self.offering {
            offering.is_approved = true;
        }
    }

    pub fn remove(&mut self, id: MemberId) {
        if let Some(visitor) = self.visitors.iter_mut().find(|visitor| visitor.id == id) {
            visitor.send(&ToGuest::Refused(REMOVED.into()));
            visitor.gone = true;
            self.guest_list.mark_removed(id);
        }
    }

    pub fn set_game(&mut self, setup: Setup) {
        self.wanted = Some(setup);
    }

    pub fn is_preparing(&self) -> bool {
        self.wanted.is_some() || self.preparing.is_some()
    }

    /// Takes in all that has arrived.
    pub fn listen(&mut self, state: &mut State) -> Result<(), String> {
        self.prepare(state);
        if let Some(identity) = Job::finish(&mut self.stretching).transpose()? {
            let secrets = HostSecrets { own: identity.private_key, rendezvous: identity.keys.rendezvous };
            let transport = Transport::open(&state.network, Some(secrets), LARGEST_TO_HOST);
            self.open = Some(Listening { door: Door::new(&identity), identity, transport });
        }
        let Some(open) = &mut self.open else { return Ok(()) };
        while let Some(event) = open.transport.next_event() {
            match event {
                Event::Open { address, port, relay } => {
                    open.publish(relay, state)?;
                    if let Some(port) = port.filter(|_| state.network.is_discoverable()) {
                        let lobby = key_of(&open.identity.keys.rendezvous);
                        let started = Announcer::start(address.key, lobby, state.network.bind, port);
                        self.announcer = started.map_err(|why| state.notices.push(why)).ok();
                    }
                    self.address = Some(address);
                }
                Event::RelayReached(relay) => {
                    open.publish(RelayState::Reached(relay), state)?;
                    state
                        .notices
                        .push(format!("the relay has answered: anyone can now join by {}", open.identity.code));
                }
                Event::Failed(why) => return Err(why),
                Event::Linked(link) => open.door.add(link),
                Event::Unreached(_) | Event::Probed(..) => {}
            }
        }
        for (link, wishes) in open.door.arrivals() {
            self.admit(link, wishes, state);
        }
        for visitor in &mut self.visitors {
            hear(visitor, self.referee.as_ref(), state);
        }
        Ok(())
    }

    /// A match keeps its game, which late spectators are sent.
    fn prepare(&mut self, state: &mut State) {
        match Job::finish(&mut self.preparing) {
            Some(Ok(offering)) => {
                (state.offer, state.loaded) = (Some(offering.offer.clone()), Some(offering.loaded.clone()));
                (state.settings, self.offering) = (offering.recipe.settings(), Some(offering));
                state.lobby.turn += 1;
            }
            Some(Err(why)) => state.notices.push(why),
            None => {}
        }
        if let Some(setup) = self.wanted.take_if(|_| self.preparing.is_none() && self.referee.is_none()) {
            let (library, before) = (state.library.clone(), self.offering.clone());
            self.preparing = Some(Job::start(move || Offering::of(&setup, &library, before)));
        }
    }

    fn players(&self) -> Vec<Player> {
        self.offering.as_ref().map_or(vec![Player::Human; MAX_SEATS], |offering| offering.players.clone())
    }

    fn seats(&self, state: &State) -> Vec<Option<super::Seat>> {
        let guests = self.visitors.iter().map(|visitor| (visitor.id, &visitor.wishes.people[..]));
        let members: Vec<_> = [(HOST, &state.people[..])].into_iter().chain(guests).collect();
        seat_all(&self.players(), &members, &self.tally)
    }

    fn plays(&self, id: MemberId) -> bool {
        self.referee.as_ref().is_some_and(|referee| referee.plays(id))
    }

    /// A guest whose ticket is known takes the place of its earlier self, with its seats and its wins.
    fn admit(&mut self, link: Link, wishes: Wishes, state: &State) {
        let known = self.guest_list.find(wishes.ticket);
        let place = known.and_then(|known| self.visitors.iter().position(|visitor| visitor.id == known.id));
        let is_free = |seat: &&Option<super::Seat>| {
            seat.as_ref().is_none_or(|seat| known.is_some_and(|known| known.id == seat.member))
        };
        let free_seats = self.seats(state).iter().filter(is_free).count();
        let plays = known.is_some_and(|known| self.plays(known.id));
        if known.is_some_and(|known| known.is_removed) {
            return refuse(link, REMOVED.into());
        } else if known.is_none() && state.lobby.closed {
            return refuse(link, "the host has closed the lobby to new guests".into());
        } else if place.is_none() && self.visitors.len() + 1 >= MAX_MEMBERS {
            return refuse(link, "the lobby is full".into());
        } else if !plays && wishes.people.len() > free_seats {
            return refuse(link, "the lobby is full, but you can watch".into());
        }
        let id = match known {
            Some(known) => known.id,
            None => self.guest_list.add(wishes.ticket, |id| self.visitors.iter().any(|visitor| visitor.id == id)),
        };
        let rejoined = plays.then(Instant::now);
        let visitor = Visitor { id, link, wishes, gone: false, rejoined, synchronised: None, sent: Sent::default() };
        visitor.send(&ToGuest::Welcome(id));
        match place {
            Some(place) => {
                let earlier = std::mem::replace(&mut self.visitors[place], visitor);
                refuse(earlier.link, "another copy of Pillbox has joined with your ticket".into());
            }
            None => self.visitors.push(visitor),
        }
        if let Some(referee) = &mut self.referee {
            referee.needs_leg |= plays;
        }
    }

    fn see_off(&mut self, state: &State) {
        self.visitors.retain(|visitor| {
            let referee = self.referee.as_mut().filter(|referee| referee.plays(visitor.id));
            let is_lost = match referee {
                Some(_) => visitor.time_left(state.network.patience).is_zero(),
                None => visitor.link.is_closed(),
            };
            if !visitor.gone && !is_lost {
                return true;
            }
            if let Some(referee) = referee {
                referee.drop_out(visitor.id);
            }
            if !visitor.gone {
                visitor.send(&ToGuest::Refused("you were away for too long, and the others have gone on".into()));
            }
            false
        });
    }

    fn round_trip(visitor: &Visitor, network: &Network) -> Duration {
        visitor.link.round_trip() + Duration::from_millis(network.lag.map_or(0, |lag| lag.round_trip.into()))
    }

    fn longest_trip(&self, state: &State) -> Duration {
        let seated = self.visitors.iter().filter(|visitor| state.lobby.is_seated(visitor.id));
        seated.map(|visitor| Host::round_trip(visitor, &state.network)).max().unwrap_or_default()
    }

    fn update_lobby(&self, state: &mut State) {
        let (seats, turn) = (self.seats(state), Some(state.lobby.turn));
        let own = Member {
            id: HOST,
            name: machine_name(&state.people, &seats, HOST),
            round_trip: 0,
            ready: state.ready == turn,
            pack: PackState::Loaded,
            away: None,
        };
        let member = |visitor: &Visitor| {
            let awaited = visitor.is_away() && self.plays(visitor.id);
            Member {
                id: visitor.id,
                name: machine_name(&visitor.wishes.people, &seats, visitor.id),
                round_trip: Host::round_trip(visitor, &state.network).as_millis().min(9999) as u16,
                ready: visitor.wishes.ready == turn && !visitor.is_away(),
                pack: self.offering.as_ref().map_or(PackState::Loaded, |offering| visitor.pack_state(offering)),
                away: awaited.then(|| visitor.time_left(state.network.patience).as_secs() as u16 + 1),
            }
        };
        let members = [own].into_iter().chain(self.visitors.iter().map(member)).collect();
        let lobby = Lobby { members, seats, playing: self.referee.is_some(), ..state.lobby.clone() };
        state.set_lobby(lobby);
        if self.referee.is_none() {
            // With more than two machines, a frame is confirmed only when each has heard that the others have it.
            let trip = self.longest_trip(state) / if self.visitors.len() > 1 { 1 } else { 2 };
            let delay = ((trip * FRAMES_PER_SECOND).as_secs() + 4).min(MAX_DELAY.into()) as u8;
            state.lobby.delay = if self.offering.as_ref().is_some_and(|offering| offering.heavy) { delay } else { 0 };
        }
    }

    fn start_if_ready(&mut self, state: &mut State) -> Result<(), String> {
        let (lobby, busy) = (&state.lobby, self.is_preparing() || self.referee.is_some() || self.visitors.is_empty());
        let Some(offering) = self.offering.as_mut().filter(|_| !busy) else { return Ok(()) };
        let needed = if self.hosting.when_full { lobby.seats.len() } else { offering.least };
        let holds_up = |member: &Member| {
            (member.id == HOST || lobby.is_seated(member.id)) && !(member.ready && member.pack == PackState::Loaded)
        };
        let seats: Vec<_> = lobby.seats.iter().flatten().cloned().collect();
        if seats.len() < needed || lobby.members.iter().any(holds_up) {
            return Ok(());
        }
        let taken =
            lobby.seats.iter().zip(&offering.players).filter_map(|(seat, player)| Some((seat.as_ref()?, player)));
        let own = taken.enumerate().filter(|(_, (seat, _))| seat.member == HOST).map(|(index, (seat, player))| {
            (index, seat.place.map_or_else(|| player.request(), |place| state.people[usize::from(place)].bot.clone()))
        });
        let own: Vec<_> = own.collect();
        let start = Start {
            number: lobby.turn,
            // A lobby may stay open over midnight.
            recipe: Recipe { today: today(), ..recipe_for(offering, &lobby.seats) },
            seed: offering.seed.take().unwrap_or_else(random_seed),
            seats,
            delay: lobby.delay,
            frame_limit: state.frame_limit,
        };
        state.lobby.turn += 1;
        if own.is_empty() {
            return Err("the host must have a seat, or seat a bot".into());
        }
        let current = Match::new(start, HOST, offering.loaded.clone(), state.frame_limit)?;
        self.referee = Some(Referee::new(&current, own, self.last_leg));
        state.current = Some(current);
        Ok(())
    }

    fn run_match(&mut self, state: &mut State) {
        let trip = self.longest_trip(state);
        let (Some(referee), Some(offering), Some(current)) = (&mut self.referee, &self.offering, &state.current) else {
            return;
        };
        for visitor in &mut self.visitors {
            if visitor.sent.start != Some(current.number()) && visitor.pack_state(offering) == PackState::Loaded {
                visitor.begin(current);
            }
        }
        if current.ending().is_none() {
            referee.tick(state, &mut self.visitors, trip);
        }
        self.last_leg = referee.leg.number;
        let Some(current) = state.current.as_ref().filter(|current| current.ending().is_some()) else { return };
        self.referee = None;
        for visitor in &mut self.visitors {
            visitor.rejoined = None;
        }
        // Nobody is ready for the next match before this one has ended.
        state.lobby.turn += 1;
        if current.round().over() {
            state.lobby.matches += 1;
            let winners =
                current.start.seats.iter().enumerate().filter(|(seat, _)| current.round().status(*seat) == Status::Won);
            winners.for_each(|(_, seat)| self.tally.add_win(seat));
        }
    }

    /// Decides what follows from this tick, and tells the guests.
    pub fn speak(&mut self, state: &mut State) {
        self.see_off(state);
        self.run_match(state);
        self.update_lobby(state);
        self.start_if_ready(state).unwrap_or_else(|why| state.notices.push(why));
        let datagrams = state.current.as_mut().map_or_else(Vec::new, Match::take_datagrams);
        for visitor in &mut self.visitors {
            datagrams
                .iter()
                .filter(|(to, _)| *to == visitor.id)
                .for_each(|(_, it)| visitor.link.send_datagram(it.clone()));
            self.offering.iter().for_each(|offering| visitor.send_game(offering));
            state.current.iter().for_each(|current| _ = visitor.send_frames(current, false));
        }
        let quiet = |lobby: &Lobby| {
            let members = lobby.members.iter().map(|member| Member { round_trip: 0, ..member.clone() }).collect();
            Lobby { members, ..lobby.clone() }
        };
        let since = self.news.1.elapsed();
        if since > NEWS[1] || (since > NEWS[0] && quiet(&state.lobby) != self.news.0) {
            self.news = (quiet(&state.lobby), Instant::now());
            let news = ToGuest::Lobby(state.lobby.clone());
            self.visitors.iter().filter(|visitor| visitor.link.has_room()).for_each(|visitor| visitor.send(&news));
            self.announce(state);
        }
    }

    fn announce(&mut self, state: &mut State) {
        let (Some(announcer), Some(offer)) = (&mut self.announcer, &state.offer) else { return };
        let announcement = Announcement {
            host: state.lobby.members[0].name.clone(),
            title: offer.title.clone(),
            code: state.code.filter(|_| self.hosting.open && !state.lobby.closed),
            is_closed: state.lobby.closed,
        };
        if let Err(why) = announcer.announce(announcement) {
            state.notices.push(why);
            self.announcer = None;
        }
    }

    pub fn leave(mut self, state: &mut State) -> Option<JoinHandle<()>> {
        state.current.iter_mut().for_each(|current| current.end(Ending::Left));
        for visitor in &mut self.visitors {
            state.current.iter().for_each(|current| _ = visitor.send_frames(current, true));
            visitor.send(&ToGuest::Bye);
        }
        self.open?.transport.close()
    }
}

impl Listening {
    /// Gives out the code, which names the relay.
    fn publish(&mut self, relay: RelayState, state: &mut State) -> Result<(), String> {
        let named = match relay {
            RelayState::NotWanted => None,
            RelayState::Unreached(why) if state.network.relay_only => return Err(why),
            RelayState::Unreached(why) => {
                state.notices.push(why + ": only players on your own network can join, until it answers");
                // With only one relay to wait for, the code need not change when it answers.
                if let [only] = &state.network.relays[..] { Some(only.clone()) } else { None }
            }
            RelayState::Reached(relay) => Some(self.door.relay.insert(relay).clone()),
        };
        self.identity.code.relay = named.map_or(Ok(0), |relay| Code::mark_of(&relay))?;
        state.code = Some(self.identity.code);
        state.me = Some(HOST);
        Ok(())
    }
}

fn hear(visitor: &mut Visitor, referee: Option<&Referee>, state: &mut State) {
    let mut current = state.current.as_mut().filter(|_| referee.is_some_and(|referee| referee.plays(visitor.id)));
    for bytes in std::iter::from_fn(|| visitor.link.receive()).take(MESSAGES_A_TICK) {
        match ToHost::from_bytes(&bytes) {
            Some(ToHost::Wishes(wishes)) => visitor.wishes = wishes,
            Some(ToHost::Synchronised { leg }) => visitor.synchronised = Some(leg),
            Some(ToHost::Desync { frame }) => current.iter_mut().for_each(|current| current.end(Ending::Desync(frame))),
            Some(ToHost::Bye | ToHost::Knock { .. }) | None => visitor.gone = true,
        }
    }
    for datagram in visitor.link.datagrams() {
        current.iter_mut().for_each(|current| current.receive(visitor.id, &datagram));
    }
}
