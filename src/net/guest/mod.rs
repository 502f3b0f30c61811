//! A machine that has joined a lobby, to play or to watch.

mod approach;
mod download;
mod peers;

use std::net::SocketAddr;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use approach::{Approach, narrowed};
use download::Download;
use peers::Peers;

use super::code::Keys;
use super::job::Job;
use super::lobby::HOST;
use super::online::State;
use super::playing::Hands;
use super::transport::{Event, Link, Transport, key_of};
use super::wire::{
    LARGEST_TO_GUEST, Leg, MAX_ADDRESSES, MAX_ENTRIES, MESSAGES_A_TICK, Message, ToGuest, ToHost, VERSION, Wishes,
};
use super::{Code, Ending, Match, MemberId, PackState, Person};

const SIGN_OF_LIFE: Duration = Duration::from_millis(250);
const SILENCE: Duration = Duration::from_millis(1500);
/// The host's messages wait while so many of its frames do.
const MOST_BACKLOG: usize = 16 * MAX_ENTRIES;
const NONSENSE: &str = "the host has sent something that makes no sense";

pub struct Guest {
    code: Code,
    stretching: Option<Job<Keys>>,
    open: Option<(Transport, Keys)>,
    approach: Option<Approach>,
    direct: Vec<SocketAddr>,
    link: Option<Link>,
    heard: Instant,
    welcomed: Option<MemberId>,
    download: Download,
    peers: Peers,
    /// What the host was last told, and when.
    wished: Option<(Wishes, Instant)>,
    synchronised: Option<u16>,
    /// The host knows how the match has ended here.
    reported: bool,
    host_left: bool,
}

impl Guest {
    pub fn new(code: Code) -> Guest {
        Guest {
            code,
            stretching: Some(Job::start(move || Ok(code.keys()))),
            open: None,
            approach: None,
            direct: Vec::new(),
            link: None,
            heard: Instant::now(),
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

    /// How many seconds a silent host has left.
    pub fn host_away(&self, state: &State) -> Option<u64> {
        let silence = Some(self.heard.elapsed()).filter(|&silence| silence > SILENCE)?;
        Some(state.network.patience.saturating_sub(silence).as_secs() + 1)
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
            self.heard = Instant::now();
            let message = ToGuest::from_bytes(&bytes).ok_or(NONSENSE)?;
            let is_slow = matches!(message, ToGuest::Start(_));
            self.obey(message, state)?;
            if is_slow {
                break;
            }
        }
        self.download.tick(state)?;
        if let (Some(current), Some((transport, _))) = (&mut state.current, &self.open) {
            self.link.iter_mut().flat_map(Link::datagrams).for_each(|datagram| current.receive(HOST, &datagram));
            self.peers.listen(transport, current);
        }
        Ok(())
    }

    fn connect(&mut self, state: &State) -> Result<(), String> {
        if let Some(keys) = Job::finish(&mut self.stretching).transpose()? {
            self.open = Some((Transport::open(&narrowed(&state.network, self.code)?, None, LARGEST_TO_GUEST), keys));
        }
        let Some((transport, keys)) = &mut self.open else { return Ok(()) };
        if self.link.take_if(|link| link.is_closed()).is_some() && self.welcomed.is_none() {
            return Err("the host has closed the connection".into());
        }
        while let Some(event) = transport.next_event() {
            match (event, &mut self.approach) {
                (Event::Failed(why), _) => return Err(why),
                (Event::Open { address, relay }, _) => {
                    self.direct = address.direct.into_iter().take(MAX_ADDRESSES).collect();
                    self.approach = Some(Approach::new(key_of(&keys.host), &state.network, self.code, relay)?);
                }
                (Event::Linked(link), Some(approach)) if link.key == approach.host && link.outgoing => {
                    approach.pending = approach.pending.saturating_sub(1);
                    approach.arrive();
                    if self.link.is_none() {
                        link.send(ToHost::Knock { version: VERSION.into(), password: keys.password }.to_bytes());
                        (self.link, self.wished, self.heard) = (Some(link), None, Instant::now());
                    }
                }
                (Event::Unreached(key), Some(approach)) if key == approach.host => {
                    approach.pending = approach.pending.saturating_sub(1);
                }
                (Event::Linked(link), _) => self.peers.settle(link.key, Some(link)),
                (Event::Unreached(key), _) => self.peers.settle(key, None),
            }
        }
        let approach = self.approach.as_mut().filter(|_| self.link.is_none() && !self.host_left);
        approach.map_or(Ok(()), |approach| approach.tick(transport, self.welcomed.is_some()))
    }

    fn obey(&mut self, message: ToGuest, state: &mut State) -> Result<(), String> {
        match message {
            ToGuest::Refused(why) => return Err(why),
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
                let current = Match::new(start, state.loaded.clone().ok_or(NONSENSE)?, state.frame_limit);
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
        let wishes = Wishes {
            people: state.people.iter().take(crate::round::MAX_SEATS).map(Person::public).collect(),
            direct: self.direct.clone(),
            ready: state.ready,
            agreed: self.download.agreed,
            loaded: state.loaded.as_ref().map(|loaded| loaded.number),
        };
        let is_due = self.wished.as_ref().is_none_or(|(told, at)| *told != wishes || at.elapsed() > SIGN_OF_LIFE);
        if is_due && self.link.as_ref().is_some_and(Link::has_room) {
            self.send(&ToHost::Wishes(wishes.clone()));
            self.wished = Some((wishes, Instant::now()));
        }
        if let Some(current) = &mut state.current {
            self.report(current)?;
        }
        let lost = (self.link.is_some() || self.welcomed.is_some()) && self.heard.elapsed() > state.network.patience;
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
        self.open?.0.close()
    }
}
