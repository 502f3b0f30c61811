//! A sandboxed Lua state: scripts cannot escape it or hang it, and it behaves the same on every machine. This module
//! knows nothing of the game.
//!
//! The `unsafe` code stays inside. Everything that the module exports is safe to use in any way.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_types))]
#![allow(unsafe_code)]

mod backstop;
mod data;
mod describe;
mod environment;
mod error;
mod evaluate;
mod fast_path;
mod inspect;
mod limits;
mod meter;
mod natives;
pub mod object;
mod observer;
mod outside_arena;
mod pairs;
mod paused;
mod profile;
pub mod proxy;
mod reachable;
mod sandbox;
mod slow_instructions;
mod source;
mod stack;
mod state;
mod stdlib;
pub mod suggest;
#[cfg(test)]
mod tests;
mod vm;

pub use data::{Data, ListRef, Slot, make};
pub use describe::Detail;
pub use error::{During, ScriptError, ScriptErrorKind, fail, printable};
pub use evaluate::{Evaluation, MAX_CODE_BYTES, Variable};
pub use fast_path::{Call, FastPath, with_fast_path};
pub use limits::{DECISION_BUDGET, HOOK_BUDGET, OUT_OF_MEMORY, OUT_OF_TIME, SCENARIO_BUDGET, SCRIPT_SIZE_LIMIT};
pub use meter::{Lease, Stream, THREAD_STACK_BYTES};
pub use object::Held;
pub use observer::{
    CompiledScript, Flow, Line, Observer, ScriptKey, Tracing, capture_prints, observe, without_observers,
};
pub use outside_arena::{OutsideArena, is_initializing_static};
pub use pairs::integer_pairs;
pub use paused::{Level, Paused};
pub use profile::Profile;
pub use reachable::ScriptLocals;
pub use sandbox::{RunSpec, Sandbox};
pub use source::encoding_problem;
pub use stack::StackValue;
pub use stdlib::{iterator, sorted_pairs};
