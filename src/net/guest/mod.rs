//! A machine that has joined a lobby, to play or to watch.

#[path = "search.rs"]
mod approach;
mod download;
mod peers;
pub(super) mod ticket;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::thread::JoinHandle;

use approach::{Approach, narrowed};
use download::Download;
use peers::Peers;
use ticket::Ticket;

use super::code::Keys;
use super::job::Job;
use super::lobby::HOST;
use super::online::State;
use super::playing::Hands;
use super::transport::{Event, Link, Origin, Pulse, Transport, key_of};
use super::wire::{
    LARGEST_TO_GUEST, Leg, MAX_ADDRESSES, MAX_ENTRIES, MESSAGES_A_TICK, Message, ToGuest, ToHost, Wishes,
};
use super::{Code, Ending, Match, MemberId, PackState, Person};

/// The host's messages wait while so many of its frames do.
const MOST_BACKLOG: usize = 16 * MAX_ENTRIES;
const NONSENSE: &str = "the host has sent something that makes no sense";

pub struct Guest {
    code: Code,
    stretching: Option<Job<(Keys, Ticket)>>,
    open: Option<Dialling>,
    approach: Option<Approach>,
    direct: Vec<SocketAddr>,
    link: Option<Link>,
    /// Of the latest link to the host.
    pulse: Option<Pulse>,
    welcomed: Option<MemberId>,
    download: Download,
    peers: Peers,
    /// What the host was last told.
    wished: Option<Wishes>,
    synchronised: Option<u16>,
    /// The host knows how the match has ended here.
    reported: bool,
    host_left: bool,
}

struct Dialling {
    transport: Transport,
    keys: Keys,
    ticket: Ticket,
}

impl Guest {
    pub fn new(code: Code, state: &State) -> Guest {
        let home = state.library.home().map(PathBuf::from);
        let people = state.people.clone();
        let prepare = move || {
            let keys = code.keys();
            Ok((keys, Ticket::claim(home.as_deref(), &key_of(&keys.rendezvous), &people)?))
        };
        Guest {
            code,
            stretching: Some(Job::start(prepare)),
            open: None,
            approach: None,
            direct: Vec::new(),
            link: None,
            pulse: None,
            welcomed: None,
            download: Download::default(),
            peers: Peers::default(),
            wished: None,
            synchronised: None,
            reported: false,
            host_left: false,
        }
    }

    pub fn pack_state(&self, state: &State) -> Option<PackState> {
        self.download.state(state)
    }

    pub fn agree(&mut self, state: &State) {
        state.offer.iter().for_each(|offer| self.download.agree(offer));
    }

    /// How many seconds a host that is away has left.
    pub fn host_away(&self, state: &State) -> Option<u64> {
        let pulse = self.pulse.as_ref().filter(|pulse| pulse.is_away())?;
        Some(pulse.time_left(state.network.patience, None).as_secs() + 1)
    }

    fn send(&self, message: &ToHost) {
        self.link.iter().for_each(|link| link.send(message.to_bytes()));
    }

    /// Takes in all that has arrived.
    pub fn listen(&mut self, state: &mut State) -> Result<(), String> {
        self.connect(state)?;
        for _ in 0..MESSAGES_A_TICK {
            if state.current.as_ref().is_some_and(|current| current.backlog() > MOST_BACKLOG) {
                break;
            }
            let Some(bytes) = self.link.as_mut().and_then(Link::receive) else { break };
            let message = ToGuest::from_bytes(&bytes).ok_or(NONSENSE)?;
            let is_slow = matches!(message, ToGuest::Start(_));
            self.obey(message, state)?;
            if is_slow {
                break;
            }
        }
        self.download.tick(state)?;
        if let (Some(current), Some(Dialling { transport, .. })) = (&mut state.current, &self.open) {
            self.link.iter_mut().flat_map(Link::datagrams).for_each(|datagram| current.receive(HOST, &datagram));
            self.peers.listen(transport, current);
        }
        Ok(())
    }

    fn connect(&mut self, state: &mut State) -> Result<(), String> {
        if let Some((keys, ticket)) = Job::finish(&mut self.stretching).transpose()? {
            let transport = Transport::open(&narrowed(&state.network, self.code)?, None, LARGEST_TO_GUEST);
            self.open = Some(Dialling { transport, keys, ticket });
        }
        let Some(Dialling { transport, keys, ticket }) = &mut self.open else { return Ok(()) };
        if self.link.take_if(|link| link.is_closed()).is_some() && self.welcomed.is_none() {
            return Err("the host has closed the connection".into());
        }
        while let Some(event) = transport.next_event() {
            match (event, &mut self.approach) {
                (Event::Failed(why), _) => return Err(why),
                (Event::Open { address, relay, .. }, _) => {
                    self.direct = address.direct.into_iter().take(MAX_ADDRESSES).collect();
                    self.approach =
                        Some(Approach::start(transport, &state.network, self.code, *keys, ticket.host, relay));
                }
                (Event::Linked(link), Some(approach))
                    if link.origin == Origin::Dialled && approach.awaits(link.key) =>
                {
                    approach.dialled(link.key, self.link.is_none().then_some(link));
                }
                (Event::Unreached(key), Some(approach)) if approach.awaits(key) => approach.dialled(key, None),
                (Event::Probed(address, key), Some(approach)) => approach.probed(transport, address, key),
                (Event::Linked(link), _) => self.peers.settle(link.key, Some(link)),
                (Event::Unreached(key), _) => self.peers.settle(key, None),
                (Event::Probed(..) | Event::RelayReached(_), _) => {}
            }
        }
        if let Some(approach) = self.approach.as_mut().filter(|_| self.link.is_none() && !self.host_left)
            && let Some(link) = approach.tick(transport, self.welcomed.is_some())?
        {
            state.notices.extend(ticket.keep(link.key).err());
            self.pulse = Some(link.pulse.clone());
            self.link = Some(link);
            self.wished = None;
        }
        Ok(())
    }

    fn obey(&mut self, message: ToGuest, state: &mut State) -> Result<(), String> {
        match message {
            ToGuest::Refused(why) => return Err(why),
            ToGuest::HostKey(_) | ToGuest::Proof { .. } => return Err(NONSENSE.into()),
            ToGuest::Welcome(id) => self.welcomed = Some(id),
            ToGuest::Lobby(lobby) => {
                state.set_lobby(lobby);
                state.me = self.welcomed;
            }
            ToGuest::Offer(offer, recipe) => self.download.offered(offer, recipe, state),
            ToGuest::Chunk { parcel, bytes } => {
                self.download.add(parcel, &bytes, state.offer.as_ref()).then_some(()).ok_or(NONSENSE)?;
            }
            ToGuest::Start(start) => {
                let current = Match::new(
                    start,
                    self.welcomed.ok_or(NONSENSE)?,
                    state.loaded.clone().ok_or(NONSENSE)?,
                    state.frame_limit,
                );
                state.current = Some(current.map_err(|why| format!("the host's game does not start: {why}"))?);
                (self.reported, self.synchronised) = (false, None);
            }
            ToGuest::Frames(entries) => state.current.as_mut().ok_or(NONSENSE)?.tell(entries),
            ToGuest::Leg(leg) => self.begin_leg(leg, state).ok_or(NONSENSE)?,
            ToGuest::Go { leg } => state.current.as_mut().ok_or(NONSENSE)?.go(leg, 0),
            ToGuest::End(ending) => {
                self.reported = true;
                let ending = if ending == Ending::Left { Ending::HostLeft } else { ending };
                state.current.as_mut().ok_or(NONSENSE)?.end_as_told(ending);
            }
            ToGuest::Bye => self.host_left = true,
        }
        Ok(())
    }

    /// Only this machine says which of its bots to load, and never the host.
    fn begin_leg(&mut self, leg: Leg, state: &mut State) -> Option<()> {
        let (me, current) =
            (self.welcomed?, state.current.as_mut().filter(|it| it.start.seats.len() == leg.owners.len())?);
        let own = current.start.seats.iter().enumerate().filter(|(seat, _)| leg.owners[*seat] == Some(me));
        let bot = |place: Option<u8>| state.people.get(usize::from(place?))?.bot.clone();
        let seats = own.map(|(index, seat)| (index, bot(seat.place))).collect();
        self.peers.expect(&leg.guests, me);
        current.begin_leg(leg, Hands { me, seats, library: state.library.clone(), lag: state.network.lag });
        Some(())
    }

    /// Sends what this tick has led to.
    pub fn speak(&mut self, state: &mut State) -> Result<(), String> {
        let Some(open) = &self.open else { return Ok(()) };
        let wishes = Wishes {
            ticket: open.ticket.id,
            people: state.people.iter().take(crate::script::MAX_SEATS).map(Person::public).collect(),
            direct: self.direct.clone(),
            ready: state.ready,
            agreed: self.download.agreed,
            loaded: state.loaded.as_ref().map(|loaded| loaded.number),
        };
        if self.wished.as_ref() != Some(&wishes) && self.link.as_ref().is_some_and(Link::has_room) {
            self.send(&ToHost::Wishes(wishes.clone()));
            self.wished = Some(wishes);
        }
        if let Some(current) = &mut state.current {
            self.report(current)?;
        }
        // Only a match puts a limit on a host that answers while its game stands still.
        let is_playing = state.current.as_ref().is_some_and(|current| current.ending().is_none());
        let wait = state.network.patience;
        let lost = self
            .pulse
            .as_ref()
            .is_some_and(|pulse| pulse.silence() > wait || (is_playing && pulse.time_left(wait, None).is_zero()));
        if (self.host_left || lost) && !state.current.as_ref().is_some_and(Match::is_ending) {
            state.current.iter_mut().for_each(|current| current.end(Ending::HostLeft));
            return Err(if self.host_left { "the host has left" } else { "the connection to the host is lost" }.into());
        }
        Ok(())
    }

    fn report(&mut self, current: &mut Match) -> Result<(), String> {
        for (to, datagram) in current.take_datagrams() {
            let link = if to == HOST { self.link.as_ref() } else { self.peers.link(to) };
            link.into_iter().for_each(|link| link.send_datagram(datagram.clone()));
        }
        if let Some(leg) = current.synchronised().filter(|&leg| self.synchronised != Some(leg)) {
            self.send(&ToHost::Synchronised { leg });
            self.synchronised = Some(leg);
        }
        match current.ending().filter(|_| !self.reported) {
            Some(Ending::Desync(frame)) => self.send(&ToHost::Desync { frame }),
            // The others must not be left waiting for its inputs.
            Some(Ending::Left | Ending::Played) => return Err("this machine has stopped playing".into()),
            _ => return Ok(()),
        }
        self.reported = true;
        Ok(())
    }

    pub fn leave(self) -> Option<JoinHandle<()>> {
        self.send(&ToHost::Bye);
        self.open?.transport.close()
    }
}
