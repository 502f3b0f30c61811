//! Where a capsule can come to rest: with time ignored, for looking ahead, and by real button presses, for playing.

mod reach;
mod routes;
mod solver;
mod strokes;
#[cfg(test)]
mod tests;
mod turns;

pub use routes::{Departure, Routes};
pub use solver::Solution;
pub use strokes::Pace;
pub use turns::Turns;
