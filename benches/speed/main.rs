//! `cargo bench [-- WORD]`: the figures of `docs/performance.md`, or those with that word in their name.
//!
//! The library offers almost nothing in public, so its modules are compiled into this program too.
#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/round/mod.rs"]
mod round;
#[path = "../../src/script/mod.rs"]
mod script;

mod bottles;
mod games;
mod measure;

fn main() {
    let bench = measure::Bench::from_arguments();
    bottles::run(&bench);
    games::run(&bench);
}
