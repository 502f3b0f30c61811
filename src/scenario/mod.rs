//! The scenario runner behind `pillbox test`. A scenario is a Lua function that plays games with no display, and checks
//! the results.
//!
//! `discover` finds the files, `suite` loads and runs one, and `report` prints the results. `start`, `replay`,
//! `driver`, `events` and `expect` are the Lua API that only scenarios have. `recorder` makes a replay of a scenario
//! that failed, and `writer` makes a scenario of a game that was played.

mod difference;
mod discover;
mod driver;
mod edit_check;
mod events;
mod expect;
mod film;
mod recorder;
mod replay;
mod report;
mod start;
mod suite;
#[cfg(test)]
mod tests;
mod writer;

pub use discover::{ScenarioFile, declares_scenarios, files_in, scripts_under, shipped_files};
pub use recorder::ScenarioRecording;
pub use report::{ReportFormat, Reporter, ScenarioResult};
pub use suite::{Suite, run_files};
pub use writer::ScenarioWriter;
