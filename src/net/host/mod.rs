//! The machine that keeps a lobby.

mod door;
mod offering;
mod referee;
mod seating;
mod visitor;

use std::net::SocketAddr;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use door::{Door, refuse};
use offering::Offering;
use referee::Referee;
use seating::{Tally, name_of, recipe_for, seat_all};
use visitor::{Sent, Visitor};

use super::job::Job;
use super::lobby::{HOST, MAX_MEMBERS};
use super::nearby::Announcer;
use super::online::State;
use super::transport::{Address, Event, Link, Transport};
use super::wire::{LARGEST_TO_HOST, MAX_DELAY, MESSAGES_A_TICK, Message, Start, ToGuest, ToHost, Wishes};
use super::{Code, Ending, Hosting, Lobby, Match, Member, MemberId, Network, PackState, Person};
use crate::engine::{FRAMES_PER_SECOND, Status};
use crate::round::{MAX_SEATS, Player, Setup, random_seed};

/// The lobby is sent on a change, but no more often than the first; and otherwise after the second, as a sign of life.
const NEWS: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(500)];

pub struct Host {
    hosting: Hosting,
    code: Code,
    stretching: Option<Job<super::code::Keys>>,
    open: Option<(Transport, Door)>,
    address: Option<Address>,
    announcer: Option<Announcer>,
    /// In order of arrival.
    visitors: Vec<Visitor>,
    last_id: MemberId,
    wanted: Option<Setup>,
    preparing: Option<Job<Offering>>,
    offering: Option<Offering>,
    /// While a match is being played.
    referee: Option<Referee>,
    last_leg: u16,
    tally: Tally,
    news: (Lobby, Instant),
}

fn machine_name(people: &[Person], seats: &[Option<super::Seat>], id: MemberId) -> String {
    let seated = seats.iter().flatten().find(|seat| seat.member == id && seat.place.is_some());
    let unseated = || people.first().map_or("Spectator".into(), |person| name_of(&person.public(), 0));
    seated.map_or_else(unseated, |seat| seat.person.name.clone())
}

impl Host {
    pub fn new(hosting: Hosting) -> Result<Host, String> {
        let code = Code::random()?;
        Ok(Host {
            hosting,
            code,
            stretching: Some(Job::start(move || Ok(code.keys()))),
            open: None,
            address: None,
            announcer: None,
            visitors: Vec::new(),
            last_id: HOST,
            wanted: None,
            preparing: None,
            offering: None,
            referee: None,
            last_leg: 0,
            tally: Tally::default(),
            news: (Lobby::default(), Instant::now()),
        })
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.address.iter().flat_map(|address| address.direct.clone()).collect()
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
        if let Some(keys) = Job::finish(&mut self.stretching).transpose()? {
            self.open =
                Some((Transport::open(&state.network, Some(keys.host), LARGEST_TO_HOST), Door::new(keys.password)));
        }
        let Some((transport, door)) = &mut self.open else { return Ok(()) };
        let mut opened = None;
        while let Some(event) = transport.next_event() {
            match event {
                Event::Open { address, relay } => opened = Some((address, relay)),
                Event::Failed(why) => return Err(why),
                Event::Linked(link) => door.add(link),
                Event::Unreached(_) => {}
            }
        }
        let arrivals = door.arrivals();
        if let Some((address, relay)) = opened {
            self.publish(address, relay, state)?;
        }
        arrivals.into_iter().for_each(|(link, wishes)| self.admit(link, wishes, state));
        for visitor in &mut self.visitors {
            hear(visitor, self.referee.as_ref(), state);
        }
        Ok(())
    }

    fn publish(&mut self, address: Address, relay: Option<String>, state: &mut State) -> Result<(), String> {
        if let (None, Some(first)) = (&relay, state.network.relays.first()) {
            let unreachable = format!("cannot reach the relay {first}");
            if state.network.relay_only {
                return Err(unreachable);
            }
            state.notices.push(unreachable + ": only players on your own network can join");
        }
        self.code.relay = relay.as_deref().map_or(0, Code::mark_of);
        (self.address, state.code, state.me) = (Some(address), Some(self.code), Some(HOST));
        if state.network.is_discoverable() {
            self.announcer = Announcer::start().map_err(|why| state.notices.push(why)).ok();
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

    /// The player whom these people would be, had they dropped out of the match and started the program again.
    fn twin_of(&self, people: &[Person]) -> Option<usize> {
        let names = |people: &[Person]| people.iter().map(|person| name_of(person, 0)).collect::<Vec<_>>();
        let plays = |visitor: &Visitor| self.referee.as_ref().is_some_and(|referee| referee.plays(visitor.id));
        let twins =
            self.visitors.iter().enumerate().filter(|(_, it)| plays(it) && names(&it.wishes.people) == names(people));
        twins.min_by_key(|(_, twin)| twin.heard).map(|(place, _)| place)
    }

    fn admit(&mut self, link: Link, wishes: Wishes, state: &mut State) {
        let known = self.visitors.iter().position(|visitor| visitor.link.key == link.key);
        let open = self.seats(state).iter().filter(|seat| seat.is_none()).count();
        if known.is_none() && self.visitors.len() + 1 >= MAX_MEMBERS {
            return refuse(link, "the lobby is full".into());
        }
        if known.is_none() && wishes.people.len() > open && self.twin_of(&wishes.people).is_none() {
            return refuse(link, "the lobby is full, but you can watch".into());
        }
        self.last_id += 1;
        let (id, heard, late) = (self.last_id, Instant::now(), self.referee.is_some());
        self.visitors.push(Visitor {
            id,
            link,
            wishes,
            heard,
            gone: false,
            late,
            synchronised: None,
            sent: Sent::default(),
        });
        match known {
            Some(known) => self.take_over(self.visitors.len() - 1, known),
            None => self.visitors[self.visitors.len() - 1].send(&ToGuest::Welcome(id)),
        }
    }

    /// One visitor becomes another, with its seats and its wins.
    fn take_over(&mut self, new: usize, old: usize) {
        let id = self.visitors[old].id;
        self.visitors.swap(new, old);
        self.visitors.remove(new);
        let visitor = &mut self.visitors[if new < old { old - 1 } else { old }];
        (visitor.id, visitor.late) = (id, false);
        visitor.send(&ToGuest::Welcome(id));
        self.referee.iter_mut().for_each(|referee| referee.needs_leg |= referee.plays(id));
    }

    fn see_off(&mut self, state: &mut State) {
        let comes_back = |(new, visitor): (usize, &Visitor)| {
            // Only once it has been sent the match, so that the others do not wait on its agreeing to a pack.
            let is_here = visitor.late && visitor.sent.start.is_some() && !visitor.is_away();
            let old = self.twin_of(&visitor.wishes.people).filter(|_| is_here)?;
            self.visitors[old].is_away().then_some((new, old))
        };
        if let Some((new, old)) = self.visitors.iter().enumerate().find_map(comes_back) {
            self.take_over(new, old);
        }
        self.visitors.retain(|visitor| {
            let referee = self.referee.as_mut().filter(|referee| referee.plays(visitor.id));
            let overdue = visitor.heard.elapsed() > state.network.patience;
            if !visitor.gone && !(if referee.is_some() { overdue } else { visitor.link.is_closed() }) {
                return true;
            }
            referee.into_iter().for_each(|referee| referee.drop_out(visitor.id));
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
            let awaited = visitor.is_away() && self.referee.as_ref().is_some_and(|referee| referee.plays(visitor.id));
            Member {
                id: visitor.id,
                name: machine_name(&visitor.wishes.people, &seats, visitor.id),
                round_trip: Host::round_trip(visitor, &state.network).as_millis().min(9999) as u16,
                ready: visitor.wishes.ready == turn,
                pack: self.offering.as_ref().map_or(PackState::Loaded, |offering| visitor.pack_state(offering)),
                away: awaited
                    .then(|| state.network.patience.saturating_sub(visitor.heard.elapsed()).as_secs() as u16 + 1),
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
            recipe: recipe_for(offering, &lobby.seats),
            seed: offering.seed.take().unwrap_or_else(random_seed),
            seats,
            delay: lobby.delay,
            frame_limit: state.frame_limit,
        };
        state.lobby.turn += 1;
        if own.is_empty() {
            return Err("the host must have a seat, or seat a bot".into());
        }
        let current = Match::new(start, offering.loaded.clone(), state.frame_limit)?;
        self.referee = Some(Referee::new(&current, own, self.last_leg));
        state.current = Some(current);
        self.visitors.iter_mut().for_each(|visitor| visitor.late = false);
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
        let (Some(announcer), Some(address), Some(offer)) = (&mut self.announcer, &self.address, &state.offer) else {
            return;
        };
        let code = Some(self.code).filter(|_| self.hosting.open);
        if let Err(why) = announcer.announce(address, &state.lobby.members[0].name, &offer.title, code) {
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
        self.open?.0.close()
    }
}

fn hear(visitor: &mut Visitor, referee: Option<&Referee>, state: &mut State) {
    let mut current = state.current.as_mut().filter(|_| referee.is_some_and(|referee| referee.plays(visitor.id)));
    for bytes in std::iter::from_fn(|| visitor.link.receive()).take(MESSAGES_A_TICK) {
        visitor.heard = Instant::now();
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
