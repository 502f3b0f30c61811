//! Pillbox: a falling-capsule puzzle game whose modes and bots are Lua scripts.

mod engine;
