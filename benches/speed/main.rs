//! `cargo bench [-- WORD]`: the figures of `docs/performance.md`, or those with that word in their name.
//!
//! The library offers almost nothing in public, so its modules are compiled into this program too.
#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/lua/mod.rs"]
mod lua;
#[path = "../../src/mods/mod.rs"]
mod mods;
#[path = "../../src/render/mod.rs"]
mod render;
#[path = "../../src/round/mod.rs"]
mod round;
#[path = "../../src/script/mod.rs"]
mod script;

#[path = "../../tests/window/desktop.rs"]
mod desktop;

mod bottles;
mod drawing;
mod footprint;
mod games;
mod measure;
mod tiles;

fn main() {
    let bench = measure::Bench::from_arguments();
    // First, while the process is still small.
    footprint::run(&bench);
    bottles::run(&bench);
    games::run(&bench);
    tiles::run(&bench);
    drawing::run(&bench);
}
