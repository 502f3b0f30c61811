//! The puzzles that people make: their codes, and the pack that the editor keeps them in.

pub mod code;
mod listing;
mod pack;
mod puzzle;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "web"))]
pub use listing::merge_listings;
pub use pack::{PuzzlePack, PuzzleWriteError};
pub use puzzle::{Flaw, Puzzle};
