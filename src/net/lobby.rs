//! What everyone in a lobby is shown. The host keeps it, and sends it whole.

use serde::{Deserialize, Serialize};

use crate::engine::Handling;

pub type MemberId = u32;
pub(super) const HOST: MemberId = 0;
/// Machines in one lobby, the host's and the spectators' included.
pub(super) const MAX_MEMBERS: usize = 16;

/// Someone at this machine who wants a seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// A bot of this machine that plays in their place. Others learn only its name.
    pub bot: Option<String>,
    #[serde(with = "HandlingOnWire")]
    pub handling: Handling,
    /// Names and values. The host heeds those of the mode's options that are `per_player`.
    pub options: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Handling")]
struct HandlingOnWire {
    repeat_delay: Option<u8>,
    repeat_rate: Option<u8>,
    soft_drop: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The host is first.
    pub members: Vec<Member>,
    /// `None` is open. Those that are still open when a match starts are left out of it.
    pub seats: Vec<Option<Seat>>,
    /// Frames of input delay. It is 0 unless the mode is too heavy to roll back.
    pub delay: u8,
    pub playing: bool,
    /// Only guests who have been in before are let in.
    pub closed: bool,
    /// How many matches have been played to their end.
    pub matches: u32,
    /// Changes with the game and with each match. Whoever was ready before then no longer is.
    pub(super) turn: u32,
}

/// A machine. One with no seat watches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// To the host, in milliseconds.
    pub round_trip: u16,
    pub ready: bool,
    pub pack: PackState,
    /// It has dropped out of a match, and has this many seconds to come back.
    pub away: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PackState {
    /// It has yet to agree.
    Asked,
    /// In percent.
    Receiving(u8),
    /// It has the game, or needs nothing.
    Loaded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub member: MemberId,
    /// Which of that member's people this is. `None` is one of the bots that the host has seated.
    pub place: Option<u8>,
    pub person: Person,
    pub wins: u32,
}

/// What the host wants to play, in the host's words. A guest sees this before anything is sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub title: String,
    pub author: String,
    pub description: String,
    /// The size of the host's own files. It is 0 if the game is all shipped.
    pub bytes: u32,
    /// Changes when those files do.
    pub(super) parcel: u32,
    /// Changes when anything does.
    pub(super) number: u32,
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn is_seated(&self, id: MemberId) -> bool {
        self.seats.iter().flatten().any(|seat| seat.member == id)
    }
}

impl PackState {
    pub(super) fn receiving(bytes: usize, offer: &Offer) -> PackState {
        PackState::Receiving((100 * bytes as u64).checked_div(offer.bytes.into()).unwrap_or(100).min(100) as u8)
    }
}
