//! The messages between a host and a guest, and the checks that each passes before anything acts on it.

use std::net::SocketAddr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::code::Salt;
use super::lobby::MAX_MEMBERS;
use super::recipe::Recipe;
use super::timeline::Entry;
use super::transport::{Address, Key};
use super::{Ending, Lobby, MemberId, Offer, Person, Seat, parcel};
use crate::engine::FRAME_LIMIT;
use crate::script::{BotRequest, MAX_SEATS, OptionSpec};

/// Games agree only between equal releases. The second number counts changes to these messages.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/2");
pub const LARGEST_TO_HOST: usize = 16 << 10;
pub const LARGEST_TO_GUEST: usize = 1 << 20;
/// How many messages are taken from a link in a tick. The rest wait, and so hold the sender back.
pub const MESSAGES_A_TICK: usize = 16;
pub const NAME_LENGTH: usize = 40;
const TEXT_LENGTH: usize = 300;
pub const MAX_ADDRESSES: usize = 8;
pub const MAX_ENTRIES: usize = 1024;
pub const MAX_DELAY: u8 = 20;

/// A random number that a guest shows when it arrives. Its seat belongs to that.
pub type TicketId = [u8; 16];

/// `Knock`, `Refused`, `HostKey` and `Proof` must keep their places and fields, so that two releases can tell that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Knock {
        version: String,
        password: [u8; 16],
    },
    /// Sent once the host has given its proof, and then on each change.
    Wishes(Wishes),
    Synchronised {
        leg: u16,
    },
    Desync {
        frame: u32,
    },
    Bye,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wishes {
    pub ticket: TicketId,
    pub people: Vec<Person>,
    pub direct: Vec<SocketAddr>,
    /// The lobby's turn for which it is ready.
    pub ready: Option<u32>,
    /// The parcel to which it has agreed, and how many bytes of it have come.
    pub agreed: Option<(u32, u32)>,
    /// The number of the offer that it has loaded.
    pub loaded: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    Refused(String),
    /// The rendezvous's answer to a knock.
    HostKey(Key),
    /// The host's answer to a knock that has the right password.
    Proof {
        salt: Salt,
        relay: Option<String>,
    },
    Welcome(MemberId),
    Lobby(Lobby),
    Offer(Offer, Recipe),
    Chunk {
        parcel: u32,
        bytes: Vec<u8>,
    },
    Start(Start),
    /// The host's next confirmed frames.
    Frames(Vec<Entry>),
    Leg(Leg),
    Go {
        leg: u16,
    },
    End(Ending),
    Bye,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub number: u32,
    pub recipe: Recipe,
    pub seed: u32,
    pub seats: Vec<Seat>,
    pub delay: u8,
    pub frame_limit: u32,
}

/// A stretch of a match with one set of machines. It begins after the frames that the host has sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub number: u16,
    /// Each seat's machine. A seat with none presses nothing.
    pub owners: Vec<Option<MemberId>>,
    pub guests: Vec<(MemberId, Address)>,
}

impl Leg {
    /// Whether each seat has lost its machine.
    pub fn absent(&self) -> [bool; MAX_SEATS] {
        std::array::from_fn(|seat| self.owners.get(seat) == Some(&None))
    }
}

pub trait Message: Serialize + DeserializeOwned {
    /// Makes its text fit to show, and says whether its numbers are within bounds.
    fn check(&mut self) -> bool;

    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("messages hold only plain data")
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut message, rest) = postcard::take_from_bytes::<Self>(bytes).ok()?;
        (rest.is_empty() && message.check()).then_some(message)
    }
}

/// One line, with nothing that moves a cursor, hides, or turns the text around.
pub fn plain(text: &str, most: usize) -> String {
    let unseen = |it: char| matches!(it, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    text.chars()
        .map(|it| if it.is_control() || unseen(it) { ' ' } else { it })
        .take(most)
        .collect::<String>()
        .trim()
        .into()
}

impl Person {
    /// As others may see them: with no path of this machine's, and small enough to send.
    pub(super) fn public(&self) -> Person {
        let fits = |(name, value): &&(String, String)| name.len() + value.len() <= 48;
        Person {
            name: plain(&self.name, NAME_LENGTH),
            bot: self.bot.as_deref().map(|bot| plain(&BotRequest::of(bot).name(), NAME_LENGTH)),
            handling: self.handling,
            options: self.options.iter().filter(fits).take(OptionSpec::MAX_COUNT).cloned().collect(),
        }
    }
}

impl Offer {
    pub(super) fn tidy(&mut self) {
        (self.title, self.author) = (plain(&self.title, 2 * NAME_LENGTH), plain(&self.author, NAME_LENGTH));
        self.description = plain(&self.description, TEXT_LENGTH);
    }
}

impl Message for ToHost {
    fn check(&mut self) -> bool {
        match self {
            ToHost::Knock { version, .. } => *version = plain(version, NAME_LENGTH),
            ToHost::Wishes(Wishes { people, direct, .. }) => {
                people.iter_mut().for_each(|person| *person = person.public());
                return people.len() <= MAX_SEATS && direct.len() <= MAX_ADDRESSES;
            }
            ToHost::Desync { frame } => return *frame <= FRAME_LIMIT,
            ToHost::Synchronised { .. } | ToHost::Bye => {}
        }
        true
    }
}

impl Message for ToGuest {
    fn check(&mut self) -> bool {
        let tidy = |seat: &mut Seat| seat.person = seat.person.public();
        match self {
            ToGuest::Refused(why) => {
                *why = plain(why, TEXT_LENGTH);
                true
            }
            ToGuest::Lobby(Lobby { members, seats, delay, .. }) => {
                members.iter_mut().for_each(|member| member.name = plain(&member.name, NAME_LENGTH));
                seats.iter_mut().flatten().for_each(tidy);
                (1..=MAX_MEMBERS).contains(&members.len()) && seats.len() <= MAX_SEATS && *delay <= MAX_DELAY
            }
            ToGuest::Offer(offer, _) => {
                offer.tidy();
                offer.bytes as usize <= parcel::SIZE_LIMIT
            }
            ToGuest::Start(Start { seats, delay, .. }) => {
                seats.iter_mut().for_each(tidy);
                (1..=MAX_SEATS).contains(&seats.len()) && *delay <= MAX_DELAY
            }
            ToGuest::Frames(entries) => entries.len() <= MAX_ENTRIES,
            ToGuest::Leg(Leg { owners, guests, .. }) => {
                let few = guests.iter().all(|(_, address)| address.direct.len() <= MAX_ADDRESSES);
                few && owners.len() <= MAX_SEATS && guests.len() <= MAX_SEATS
            }
            ToGuest::Welcome(id) => *id != super::lobby::HOST,
            ToGuest::HostKey(_) | ToGuest::Proof { .. } => true,
            ToGuest::Chunk { .. } | ToGuest::Go { .. } | ToGuest::End(_) | ToGuest::Bye => true,
        }
    }
}
