//! Pillbox: a falling-capsule puzzle game whose modes and bots are Lua scripts.
//!
//! The supported ways in are the command line and the Lua API, so this library offers only [`run`].

mod app;
mod cli;
mod engine;
mod lua;
mod mods;
mod render;
mod round;
mod scenario;
mod script;
mod store;

pub use cli::run;
