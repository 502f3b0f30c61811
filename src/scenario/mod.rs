//! The scenario runner: Lua files that play games with no display and say what they expect.

#[cfg(test)]
mod api_tests;
mod difference;
mod discover;
mod driver;
mod events;
mod expect;
mod replay;
mod report;
mod start;
mod suite;

pub use discover::{ScenarioFile, declares_scenarios, files_in, scripts_under, shipped_files};
pub use report::{Format, Report};
pub use suite::{Suite, run_files};
