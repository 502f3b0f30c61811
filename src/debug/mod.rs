//! The debuggers. They go back in time by playing a game again, since a game depends only on its setup and its inputs.
//!
//! `dap` serves an editor, and `link` connects it to a window. The rest is for the window's own overlay.

#[cfg(not(target_family = "wasm"))]
mod dap;
mod failure;
mod journal;
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "the page has no `dap`"))]
mod link;
mod tape;
#[cfg(test)]
pub mod tests;
mod timeline;

#[cfg(not(target_family = "wasm"))]
pub use dap::{Launched, Target, serve};
pub use failure::{FailedLevel, levels_at_failure};
pub use journal::Journal;
pub use link::GameLink;
pub use tape::Tape;
pub use timeline::Timeline;
