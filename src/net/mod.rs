//! Play between machines. It knows no window: a screen or a command holds an [`Online`] and ticks it once a frame.

mod code;
mod ending;
mod guest;
mod host;
mod job;
mod lobby;
#[path = "play/local_seats.rs"]
mod local;
#[path = "transport/nearby.rs"]
mod nearby;
#[path = "settings.rs"]
mod network;
mod online;
#[path = "game/mod.rs"]
mod parcel;
#[path = "play/mod.rs"]
mod playing;
#[path = "play/prediction.rs"]
mod prediction;
#[path = "game/setup.rs"]
mod recipe;
mod rollback;
#[cfg(test)]
mod tests;
#[path = "play/confirmed.rs"]
mod timeline;
#[path = "transport/quic/mod.rs"]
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
