//! What is kept on disk: replays, and the folder that holds them.

mod files;
mod replay;
mod settings;
mod shelf;

pub use files::{check_destination, file_word, set_aside, write_whole};
#[cfg(test)]
pub use replay::tests::sample as sample_replay;
pub use replay::{Departure, Feed, Replay, Summary};
pub use settings::Settings;
pub use shelf::Shelf;
