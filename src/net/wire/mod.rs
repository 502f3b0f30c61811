//! The messages between a host and a guest, and the checks that each passes before anything acts on it.
//!
//! [`ToHost`] and [`ToGuest`] arrive whole and in order. [`GuestPacket`] and [`HostPacket`] are datagrams, which may be
//! lost or arrive out of order. So each packet repeats all the inputs that the other end has not yet acknowledged.
//!
//! Packets are the largest cost of a match in CPU time, so they are sent on every other tick. Rollback hides that wait.
//! An input delay cannot, so while any machine plays with a delay, packets are *urgent* and are sent on every tick.

mod inputs;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::code::{Password, PeerKey, Salt};
use super::ending::MatchEnding;
use super::game::{self, WireSetup};
use super::greeting::Greeting;
use super::lobby::{GameOffer, HOST, Lobby, LobbySeat, MAX_MEMBERS, MemberId, Participant};
use super::text::{NAME_LENGTH, TEXT_LENGTH, plain};
use crate::engine::FRAME_LIMIT;
use crate::script::MAX_SEATS;
pub use inputs::{FrameInputs, InputBatch, MAX_BATCH_FRAMES, PackedInput};

/// Games agree only between equal releases. The second number counts changes to these messages.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/4");
/// The most bytes in a message to the host.
pub const LARGEST_TO_HOST: usize = 16 << 10;
/// The most bytes in a message to a guest.
pub const LARGEST_TO_GUEST: usize = 1 << 20;
/// The most messages that one update takes from a link. The rest wait, which slows the sender down.
pub const MESSAGES_PER_TICK: usize = 16;
/// The longest input delay, in frames.
pub const MAX_DELAY: u8 = 40;

/// A random number that a guest shows when it arrives. The guest's seat belongs to that number.
pub type TicketId = [u8; 16];

/// `Hello` must keep its place and its fields, so that two releases can tell that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Hello {
        version: String,
        password: Password,
    },
    /// Sent once the host has given its proof, and then after each change.
    Status(GuestStatus),
    Desync {
        frame: u32,
    },
    Bye,
    Greet(Greeting),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GuestStatus {
    pub ticket: TicketId,
    pub people: Vec<Participant>,
    /// Names a machine that has no people.
    pub spectator_name: String,
    /// The revision of the lobby for which the guest is ready.
    pub ready_for: Option<u32>,
    /// `None` until the guest has agreed to receive files.
    pub download: Option<DownloadProgress>,
    /// The number of the offer that the guest has loaded.
    pub loaded: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DownloadProgress {
    pub files_id: u32,
    pub bytes: u32,
}

/// `Refused`, `HostKey` and `Proof` must keep their places and fields, so that two releases can tell that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    /// The answer to a `Hello` with the wrong password or version.
    Refused(String),
    /// The rendezvous's answer to a `Hello`.
    HostKey(PeerKey),
    /// The host's answer to a `Hello` with the right password.
    Proof {
        salt: Salt,
        relay: Option<String>,
    },
    Welcome {
        id: MemberId,
        is_match_running: bool,
    },
    Rejected(Rejection),
    Lobby(Lobby),
    Offer(GameOffer, WireSetup),
    /// The next bytes of the game's files.
    Chunk {
        files_id: u32,
        bytes: Vec<u8>,
    },
    Start {
        start: MatchStart,
        /// False for a spectator, and for a player whom the match has given up.
        plays: bool,
    },
    /// Confirmed frames. A spectator gets all frames this way, and a player only those before an epoch or the end.
    Frames(InputBatch),
    /// The checksums of the host's next frames. The guest has been sent those frames before.
    Checksums(Vec<u32>),
    Epoch(Epoch),
    End(MatchEnding),
    Bye,
}

/// Why a host keeps out, or sends away, a guest who has the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rejection {
    Removed,
    Closed,
    Full,
    NoSeat,
    /// Another machine has joined with the same ticket.
    Replaced,
    TimedOut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchStart {
    /// Each match of a lobby has its own.
    pub number: u32,
    pub setup: WireSetup,
    pub seed: u32,
    pub seats: Vec<LobbySeat>,
    /// The host has found the mode too heavy to roll back, so every machine starts with an input delay.
    pub is_heavy: bool,
    pub frame_limit: u32,
}

/// A stretch of a match with one set of machines. A new epoch begins when a player leaves or joins again. Inputs that
/// were not confirmed by then are dropped, and play goes on after a countdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch {
    /// No two epochs of a lobby have the same number, so a late packet is never taken for a new one.
    pub number: u32,
    /// How many frames were confirmed before the epoch.
    pub first_frame: u32,
}

/// A player's machine sends these all through an epoch. The first tells the host that the machine is ready.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuestPacket {
    pub epoch: u32,
    /// How many confirmed frames the sender has.
    pub confirmed: u32,
    /// Whether the sender is playing with an input delay.
    pub has_delay: bool,
    /// The host takes from these only the seats that the sender owns.
    pub inputs: InputBatch,
}

/// The host sends these to each player's machine, once all of those machines are ready.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostPacket {
    pub epoch: u32,
    /// The ticks until the receiver is to give its first input.
    pub countdown: u16,
    pub feedback: HostFeedback,
    pub confirmed: InputBatch,
}

/// What the host tells one machine about that machine's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostFeedback {
    /// For how many frames of the match the host has the machine's inputs.
    pub received: u32,
    /// How many of those frames still wait for another machine's inputs.
    pub lead: u8,
    /// The input delay to use if the mode is too heavy to roll back.
    pub delay: u8,
    /// Whether any machine is playing with an input delay.
    pub is_urgent: bool,
}

pub trait WireMessage: Serialize + DeserializeOwned {
    /// Makes the message's text safe to show. Returns false if a number or a length is out of bounds.
    fn check(&mut self) -> bool;

    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("messages hold only plain data")
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut message, rest) = postcard::take_from_bytes::<Self>(bytes).ok()?;
        (rest.is_empty() && message.check()).then_some(message)
    }
}

impl WireMessage for ToHost {
    fn check(&mut self) -> bool {
        match self {
            ToHost::Hello { version, .. } => {
                *version = plain(version, NAME_LENGTH);
                true
            }
            ToHost::Status(status) => {
                for person in &mut status.people {
                    *person = person.public();
                }
                status.spectator_name = plain(&status.spectator_name, NAME_LENGTH);
                status.people.len() <= MAX_SEATS
            }
            ToHost::Desync { frame } => *frame <= FRAME_LIMIT,
            ToHost::Bye | ToHost::Greet(_) => true,
        }
    }
}

impl WireMessage for ToGuest {
    fn check(&mut self) -> bool {
        match self {
            ToGuest::Refused(why) => {
                *why = plain(why, TEXT_LENGTH);
                true
            }
            ToGuest::Welcome { id, .. } => *id != HOST,
            ToGuest::Lobby(lobby) => {
                for member in &mut lobby.members {
                    member.name = plain(&member.name, NAME_LENGTH);
                }
                for seat in lobby.seats.iter_mut().flatten() {
                    seat.person = seat.person.public();
                }
                (1..=MAX_MEMBERS).contains(&lobby.members.len())
                    && lobby.seats.len() <= MAX_SEATS
                    && lobby.delay <= MAX_DELAY
            }
            ToGuest::Offer(offer, _) => {
                offer.make_plain();
                offer.bytes as usize <= game::SIZE_LIMIT
            }
            ToGuest::Start { start, .. } => {
                for seat in &mut start.seats {
                    seat.person = seat.person.public();
                }
                (1..=MAX_SEATS).contains(&start.seats.len())
            }
            ToGuest::Frames(batch) => batch.is_valid(),
            ToGuest::Checksums(checksums) => checksums.len() <= MAX_BATCH_FRAMES,
            ToGuest::HostKey(_)
            | ToGuest::Proof { .. }
            | ToGuest::Rejected(_)
            | ToGuest::Chunk { .. }
            | ToGuest::Epoch(_)
            | ToGuest::End(_)
            | ToGuest::Bye => true,
        }
    }
}

impl WireMessage for GuestPacket {
    fn check(&mut self) -> bool {
        self.inputs.is_valid()
    }
}

impl WireMessage for HostPacket {
    fn check(&mut self) -> bool {
        self.confirmed.is_valid() && (1..=MAX_DELAY).contains(&self.feedback.delay)
    }
}
