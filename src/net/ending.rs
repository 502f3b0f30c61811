//! How a match came to its end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchEnding {
    /// The round is over, a script has failed, or the frames have reached their limit.
    Played,
    /// Two machines differed, first on this frame.
    Desync(u32),
    /// Every player is connected to the host, and yet no frame is confirmed.
    Stuck,
    HostLeft,
    /// The match ended while this machine had no link to the host.
    Missed,
    /// This machine has left.
    Left,
}

impl MatchEnding {
    /// `None` for an ending that is no error.
    pub(super) fn error_message(self) -> Option<String> {
        match self {
            MatchEnding::Played | MatchEnding::Left => None,
            MatchEnding::Desync(frame) => Some(format!("the game went differently on two machines at frame {frame}")),
            MatchEnding::Stuck => Some("a player's inputs do not reach the host".into()),
            MatchEnding::HostLeft => Some("the host has left".into()),
            MatchEnding::Missed => Some("the match ended while this machine was cut off".into()),
        }
    }
}
