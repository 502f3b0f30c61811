//! Searches for placements: the places where a capsule can come to rest.
//!
//! - `reach` ignores time, as if there were no gravity. It is very fast, and serves the look-ahead and the solver.
//! - `routes` presses real buttons frame by frame. It is slower, and gives a bot the buttons to play.
//! - `solver` finds the fewest capsules that clear a bottle.

mod reach;
mod routes;
mod solver;
mod strokes;
#[cfg(test)]
mod tests;
mod turns;

pub use routes::{ControlState, Routes};
pub use solver::Solution;
pub use strokes::Pace;
pub use turns::Turns;
