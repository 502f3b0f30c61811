//! Play between machines. It knows no window: a screen or a command holds an [`Online`] and ticks it once a frame.

mod code;
mod ending;
mod guest;
mod host;
mod job;
mod lobby;
mod local;
mod nearby;
mod network;
mod online;
mod parcel;
mod playing;
mod prediction;
mod recipe;
mod rollback;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;
mod wire;

pub use code::Code;
pub use ending::Ending;
pub use lobby::{Lobby, Member, MemberId, Offer, PackState, Person, Seat};
pub use nearby::{Nearby, NearbyGame};
pub use network::{Lag, Network};
pub use online::{Hosting, Online, Reach};
pub use parcel::installable;
pub use playing::{Figures, Match};
