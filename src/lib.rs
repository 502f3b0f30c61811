//! Pillbox: a falling-capsule puzzle game whose modes and bots are Lua scripts.
//!
//! The supported ways in are the command line and the Lua API, so this library offers only [`run`].
#![cfg_attr(not(feature = "desktop"), allow(dead_code, unused_imports, reason = "only the window opens the screens"))]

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
