//! A Lua state that scripts cannot escape, hang or tell apart from any other. It knows no bottle.
#![allow(unsafe_code)]

mod environment;
mod error;
mod limits;
mod meter;
mod raw;
mod sandbox;
mod slow_instructions;
mod source;
mod stdlib;
pub mod suggest;
#[cfg(test)]
mod tests;

pub use error::{ScriptError, fail, printable};
pub use limits::{DECISION_BUDGET, HOOK_BUDGET, OUT_OF_MEMORY, OUT_OF_TIME, SCENARIO_BUDGET, SCRIPT_SIZE_LIMIT};
use limits::{MEMORY_LIMIT, TOO_DEEP};
pub use meter::Lease;
pub use raw::{Held, Item, Native, Stack, build, drop_object, keep, native_function, weak_keyed_table};
pub use sandbox::{Sandbox, Stream, Task};
pub use source::encoding_fault;

/// Makes what all states share, which would otherwise be made along with the first.
pub fn prepare_process() {}
