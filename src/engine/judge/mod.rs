//! What bots judge by: the features of a bottle, and a search of the coming capsules under a script's weights.

mod features;
mod lines;
mod look_ahead;
mod masks;
#[cfg(test)]
mod tests;
mod weights;

#[cfg(test)]
pub use features::CONTACTS;
pub use features::FEATURES;
pub use look_ahead::Search;
pub use weights::Weights;
