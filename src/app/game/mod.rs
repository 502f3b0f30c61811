//! Showing and saving a game. Nothing here depends on a particular screen.

pub mod autosave;
pub mod backlog;
pub mod coach;
pub mod costliest;
pub mod demo;
pub mod hints;
pub mod ladder;
pub mod on_screen;
pub mod point_to_place;
pub mod positions;
pub mod preview;
pub mod progress;
pub mod recorder;
pub mod saves;
pub mod speed;
pub mod standings;
#[cfg(test)]
mod tests;
pub mod verdicts;
