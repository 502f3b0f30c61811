//! How bots evaluate placements: the features of a bottle, a value network and its trainer, and a look-ahead search.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_types))]

mod features;
mod input;
mod lines;
mod look_ahead;
mod masks;
mod network;
mod network_text;
mod pruning;
#[cfg(test)]
mod tests;
mod timing;
mod training;
mod weights;

#[cfg(test)]
pub use features::CONTACTS;
pub use features::{FEATURES, bottle_features, column_heights, stuck_viruses};
pub use look_ahead::{BeamSettings, look_ahead};
pub use network::ValueNetwork;
pub use training::{Attacks, STAGES, Training, TrainingGame, TrainingStats};
pub use weights::Weights;
