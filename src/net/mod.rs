//! Play between machines. A screen or a command holds an [`Online`], updates it once a frame, and acts on the
//! [`OnlineEvent`]s that it returns.
//!
//! One machine is the host, and every other is a guest. A guest has one link, to the host, and never learns of another
//! guest's address or key. The host keeps the lobby and sends it whole. In a match each machine sends its own inputs to
//! the host. When the host has everyone's inputs for a frame, that frame is *confirmed*, and the host sends it to all.
//! `play` explains how a machine hides the time that this takes.
//!
//! The lobby and the match read no clock, open no socket and start no thread of their own. They are given a
//! [`TimeSource`](clock::TimeSource) and a [`Transport`](transport::Transport), and slow work is a
//! [`Task`](crate::mods::Task). So the tests can run whole matches on a simulated network, in simulated time.
//!
//! Each module uses only those that come before it here: `text`, `clock`, `relays`, `code`, `settings`, `transport`,
//! `greeting`, `lobby`, `game`, `ending`, `wire`, `peer`, `events`, `play`, `tick`, `host` and `guest`, `online`.

mod clock;
mod code;
mod ending;
mod events;
mod game;
mod greeting;
mod guest;
mod host;
mod lobby;
mod online;
mod peer;
mod play;
mod relays;
mod settings;
#[cfg(test)]
pub mod tests;
mod text;
mod tick;
mod transport;
mod wire;

pub use code::Code;
pub use ending::MatchEnding;
pub use events::{OnlineError, OnlineEvent};
pub use game::installable;
pub use greeting::Greeting;
pub use host::{Hosting, Reach};
pub use lobby::{DownloadState, Lobby, LobbyMember, LobbySeat, MemberId, Participant};
pub use online::{Environment, Online};
pub use play::{MatchStats, OnlineMatch};
pub use settings::{Lag, NetworkSettings};
pub use transport::{Nearby, NearbyGame};
