//! What everyone in a lobby is shown. The host keeps the lobby, and sends it whole.

use serde::{Deserialize, Serialize};

use super::greeting::Greeting;
use super::text::{NAME_LENGTH, TEXT_LENGTH, plain};
use crate::engine::Handling;
use crate::script::{BotRequest, OptionSpec};

pub type MemberId = u32;
pub(super) const HOST: MemberId = 0;
/// The most machines in one lobby, counting the host and the spectators.
pub(super) const MAX_MEMBERS: usize = 16;
/// The most bytes in the name and the value of a participant's option, together.
const OPTION_LENGTH: usize = 48;

/// A person or a bot who wants a seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    pub name: String,
    /// The bot's name or path. Other machines learn only its name.
    pub bot: Option<String>,
    #[serde(with = "HandlingOnWire")]
    pub handling: Handling,
    /// Names and values. The host applies only those that the mode declares as `per_player`.
    pub options: Vec<(String, String)>,
}

/// The wire format cannot leave a field out, as the stored form of [`Handling`] may.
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
    pub members: Vec<LobbyMember>,
    /// `None` is an open seat. Seats that are still open when a match starts are left out of the match.
    pub seats: Vec<Option<LobbySeat>>,
    /// The frames of input delay that the next match starts with. It is 0 unless the mode is too heavy to roll back.
    pub delay: u8,
    pub playing: bool,
    /// Only guests who have been in before are let in.
    pub closed: bool,
    /// How many matches have been played to their end.
    pub matches: u32,
    /// Counts up when the game changes, and when a match starts or ends. A member is ready for one revision only.
    pub(super) revision: u32,
}

/// A machine in the lobby. A member with no seat is a spectator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LobbyMember {
    pub id: MemberId,
    pub name: String,
    /// To the host, in milliseconds.
    pub round_trip: u16,
    pub ready: bool,
    pub download: DownloadState,
    /// The seconds that the member has left to come back, if it has dropped out of a match.
    pub away: Option<u16>,
    /// What the member has said in the last few seconds.
    pub greeting: Option<Greeting>,
}

/// How far a member is with the files of the offered game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DownloadState {
    /// The member has not yet agreed to receive the files.
    Asked,
    /// In percent.
    Receiving(u8),
    Loaded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LobbySeat {
    pub member: MemberId,
    /// The index among that member's participants. `None` is a bot that the host has seated as part of the game.
    pub place: Option<u8>,
    pub person: Participant,
    pub wins: u32,
}

/// The host's description of its game. A guest sees it before any file is sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameOffer {
    pub title: String,
    pub author: String,
    pub description: String,
    /// The size of the host's own files. It is 0 if the whole game is shipped.
    pub bytes: u32,
    /// Changes when those files change.
    pub(super) files_id: u32,
    /// Changes when anything about the game changes.
    pub(super) number: u32,
}

impl Participant {
    /// The participant as other machines may see it: without this machine's paths, and small enough to send.
    pub(super) fn public(&self) -> Participant {
        let fits = |(name, value): &&(String, String)| name.len() + value.len() <= OPTION_LENGTH;
        Participant {
            name: plain(&self.name, NAME_LENGTH),
            bot: self.bot.as_deref().map(|bot| plain(&BotRequest::of(bot).name(), NAME_LENGTH)),
            handling: self.handling,
            options: self.options.iter().filter(fits).take(OptionSpec::MAX_COUNT).cloned().collect(),
        }
    }
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&LobbyMember> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn is_seated(&self, id: MemberId) -> bool {
        self.seats.iter().flatten().any(|seat| seat.member == id)
    }

    /// The members who must be ready for a match to start: the host, and all who have seats.
    pub fn deciding_members(&self) -> impl Iterator<Item = &LobbyMember> {
        self.members.iter().filter(|member| member.id == HOST || self.is_seated(member.id))
    }
}

impl DownloadState {
    pub(super) fn receiving(bytes: u32, offer: &GameOffer) -> DownloadState {
        let percent = (100 * u64::from(bytes)).checked_div(offer.bytes.into()).unwrap_or(100);
        DownloadState::Receiving(percent.min(100) as u8)
    }
}

impl GameOffer {
    pub(super) fn make_plain(&mut self) {
        self.title = plain(&self.title, 2 * NAME_LENGTH);
        self.author = plain(&self.author, NAME_LENGTH);
        self.description = plain(&self.description, TEXT_LENGTH);
    }
}
