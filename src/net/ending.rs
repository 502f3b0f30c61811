//! How a match came to its end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The round is over, a script has failed, or the frames have reached their limit.
    Played,
    /// The first frame on which two machines differed.
    Desync(u32),
    /// Everyone reaches the host, and yet inputs do not get through.
    Stuck,
    HostLeft,
    /// This machine has left.
    Left,
}

impl Ending {
    pub(super) fn fault(self) -> Option<String> {
        match self {
            Ending::Played | Ending::Left => None,
            Ending::Desync(frame) => Some(format!("the game went differently on two machines at frame {frame}")),
            Ending::Stuck => Some("the players cannot reach each other".into()),
            Ending::HostLeft => Some("the host has left".into()),
        }
    }
}
