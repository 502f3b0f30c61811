//! The scenario runner: Lua files that play games with no display and say what they expect.

mod difference;
mod discover;
mod driver;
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

pub use discover::{ScenarioFile, declares_scenarios, files_in, scripts_under, shipped_files};
pub use recorder::ScenarioRecording;
pub use report::{ReportFormat, Reporter, ScenarioResult};
pub use suite::{Suite, run_files};
