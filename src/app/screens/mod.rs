//! The screens. Each takes events and updates and draws on a surface, so tests drive them without a window.
//!
//! No screen imports another. It returns a [`Route`](super::ui::Route), and `routes` builds the screen for that.

mod backup;
mod continuing;
mod drills;
mod editor;
mod help;
mod installing;
mod mistake;
mod modes;
mod names;
#[cfg(feature = "online")]
mod online;
mod play;
mod practice;
mod progress;
mod rebinding;
mod replays;
mod routes;
mod scores;
mod settings;
mod setup;
mod stages;
mod statistics;
#[cfg(test)]
mod tests;
mod title;
mod viewer;

#[cfg(all(test, feature = "online"))]
pub use online::{JoinScreen, LobbyScreen};
#[cfg(test)]
pub use play::Play;
pub use routes::{at_launch, open};
#[cfg(test)]
pub use settings::settings_row;
