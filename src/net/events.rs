//! What an update tells its caller.

use std::fmt;

use super::ending::MatchEnding;
use super::greeting::Greeting;
use super::lobby::{GameOffer, Lobby, LobbyMember};
use super::text::name_in_notice;
use super::wire::{Rejection, VERSION};
use crate::engine::Game;

pub enum OnlineEvent {
    /// This machine is in the lobby. A host has its code from now on.
    Joined,
    /// Nobody is ready: this machine has just joined, the game has changed, or a match has started or ended.
    ReadinessReset,
    /// For a host: the game that it set is on offer. This never comes before `Joined`.
    GameOffered,
    /// For a host: the game that it set cannot be played online, for this reason. Any earlier game stays on offer.
    GameRefused(String),
    /// For a guest: the host's game has files, and none is sent until this machine agrees.
    AgreementNeeded(GameOffer),
    /// For a host: everyone was ready, but the match could not start, for this reason.
    MatchRefused(String),
    /// This machine has a new current match. A guest that connects again gets the match again, from its first frame.
    MatchStarted,
    /// The match has played its first frame.
    PlayBegan,
    /// A game for each seat, to animate and sound. A seat may stand still from one view to the next.
    View(Vec<Game>),
    /// This machine has changed from rollback to an input delay, of so many frames.
    DelayStarted(u8),
    /// This machine has changed from an input delay to rollback.
    DelayEnded,
    /// The match has begun to wait for a machine. The sentence names that machine.
    Waiting(String),
    MatchEnded(MatchEnding),
    /// A member has sent a greeting. That member may be this machine.
    Greeted(LobbyMember, Greeting),
    /// News for the player, which needs no action.
    Notice(String),
    /// This machine is out of the lobby, or never got in. No event follows. The last match stays, for its replay.
    Disconnected(OnlineError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OnlineError {
    /// The code led to no host, most likely for this reason.
    NotFound(SearchFailure),
    /// The host refused the first message, in these words. Its release may differ from ours.
    Refused(String),
    Rejected(Rejection),
    HostLeft,
    HostLost,
    /// The host sent a message that breaks the protocol.
    BadMessage,
    /// This guest has reached its own frame limit, before the end of the match.
    Stopped,
    /// Something on this machine has failed, such as a socket or a script.
    Failed(String),
}

impl fmt::Display for OnlineError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            OnlineError::NotFound(failure) => return failure.fmt(formatter),
            OnlineError::Refused(why) | OnlineError::Failed(why) => why,
            OnlineError::Rejected(Rejection::Removed) => "the host has removed you from the lobby",
            OnlineError::Rejected(Rejection::Closed) => "the host has closed the lobby to new guests",
            OnlineError::Rejected(Rejection::Full) => "the lobby is full",
            OnlineError::Rejected(Rejection::NoSeat) => {
                "every seat is taken: to watch, join again with --watch, or with 0 under Players here"
            }
            OnlineError::Rejected(Rejection::Replaced) => "another copy of Pillbox has joined with your ticket",
            OnlineError::Rejected(Rejection::TimedOut) => "you were away for too long, and the others have gone on",
            OnlineError::HostLeft => "the host has left",
            OnlineError::HostLost => "the connection to the host is lost",
            OnlineError::BadMessage => "the host has sent something that makes no sense",
            OnlineError::Stopped => "this machine has stopped playing",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchFailure {
    NoGame,
    /// This machine has no relay, no local network and no address to try.
    NoRoute,
    UnknownRelay,
    /// With a message that names the relay.
    RelayUnreached(String),
    /// A machine answered, and its key does not fit the code.
    Impostor,
    OtherRelease,
    /// The host closed the link before it let this machine in.
    LinkClosed,
}

impl fmt::Display for SearchFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            SearchFailure::NoGame => "no game has that code: check it, and that the host is still there",
            SearchFailure::NoRoute => {
                "with no relay and no local network, a code alone cannot find a game: \
                 turn one of them on, or join with --address"
            }
            SearchFailure::UnknownRelay => "the code is wrong, or its host uses a relay that is not in your list",
            SearchFailure::RelayUnreached(why) => why,
            SearchFailure::Impostor => {
                "a machine that is not the host has answered for that code: ask the host for a new one"
            }
            SearchFailure::OtherRelease => {
                return write!(formatter, "the host has another release of Pillbox than {VERSION}: both need the same");
            }
            SearchFailure::LinkClosed => "the host has closed the connection",
        })
    }
}

/// Adds the events that follow from a new lobby. `old` is `None` if this machine had no lobby before.
pub(super) fn report_lobby(old: Option<&Lobby>, new: &Lobby, events: &mut Vec<OnlineEvent>) {
    let Some(old) = old else {
        events.extend([OnlineEvent::Joined, OnlineEvent::ReadinessReset]);
        return;
    };
    for member in old.members.iter().filter(|member| old.is_seated(member.id) && new.member(member.id).is_none()) {
        let how = if member.away.is_some() { "did not come back" } else { "has left" };
        events.push(OnlineEvent::Notice(format!("{} {how}", name_in_notice(&member.name))));
    }
    for member in &new.members {
        if let Some(greeting) = member.greeting
            && old.member(member.id).and_then(|before| before.greeting) != Some(greeting)
        {
            events.push(OnlineEvent::Greeted(member.clone(), greeting));
        }
    }
    if old.revision != new.revision {
        events.push(OnlineEvent::ReadinessReset);
    }
}
