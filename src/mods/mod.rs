//! Where scripts and assets come from: the binary, the player's folder, a path, a pack or a replay.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_types))]

pub mod assets;
mod catalogue;
mod disk;
mod failure;
mod identity;
mod library;
mod literals;
mod loader;
mod location;
mod open_file;
mod pack;
mod panics;
mod parallel;
mod programs;
mod shipped;
pub mod steps;
mod task;
#[cfg(test)]
mod tests;
mod watch;

pub use catalogue::{RatedBot, catalogue};
pub use disk::Script;
pub use failure::Failure;
#[cfg(feature = "online")]
pub use identity::is_device_name;
pub use identity::{REMOVED_FOLDER, default_id, file_word, id_problem, is_same_name, saved_data_path};
pub use library::{Kind, Library, ScriptEntry};
pub use literals::Literals;
pub use loader::{Bundle, Loader, MAX_REFUSALS, Refusal, ScriptLink};
pub use location::{Location, is_script, short_name, stem};
pub use open_file::OpenFile;
#[cfg(feature = "online")]
pub use pack::folded;
pub use pack::{Pack, Zipped, inner_path};
pub use panics::catch_quietly;
pub use parallel::{in_order, job_count};
pub use programs::AllowedProgram;
pub use shipped::{read_shipped_from, shipped};
pub use task::Task;
#[cfg(any(test, feature = "web"))]
pub use task::run_waiting_jobs;
pub use watch::{Installed, Stamps, Watch};
