//! The scenario runner behind `pillbox test`. A scenario is a Lua function that plays games with no display, and checks
//! the results.
//!
//! `discover` finds the files, `suite` loads one, `runner` runs them all, and `report` and `coverage` give the results.
//! `start`, `replay`, `calls`, `events`, `drawn`, `expect` and `screens` are the Lua API that only scenarios have. The
//! calls that play become `moves`, which `driver` plays. `explore` makes up moves of its own. `recorder` makes a replay
//! of a scenario that failed, and `writer` makes a scenario of a game that was played.

mod calls;
mod coverage;
mod difference;
mod discover;
mod drawn;
mod driver;
mod edit_check;
mod events;
mod expect;
mod explore;
mod film;
mod literals;
mod moves;
mod recorder;
mod replay;
mod report;
mod runner;
mod screens;
mod start;
mod suite;
#[cfg(test)]
mod tests;
mod writer;

pub use coverage::{Coverage, FileCoverage, ScriptPlace, coverage_summary};
pub use discover::{ScenarioFile, declares_scenarios, files_in, scripts_under, shipped_files};
pub use explore::{Sample, SearchSettings, explore_setup};
pub use recorder::ScenarioRecording;
pub use report::{ReportFormat, Reporter, Verdict};
pub use runner::{Finished, Runner};
pub use screens::{ScreenFiles, art_of};
pub use suite::SuiteSettings;
pub use writer::ScenarioWriter;
