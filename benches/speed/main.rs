//! `cargo bench --bench speed [-- WORD]`: the figures of `docs/performance.md`, or those with that word in their name.

mod bottles;
mod commands;
mod drawing;
mod footprint;
mod games;
mod reloading;
mod rewinding;
mod tiles;

/// Prints a measurement that does not fit divan's format, unless the arguments select other ones.
fn figure(name: &str, measure: impl FnOnce() -> String) {
    if std::env::args().nth(1).is_some_and(|word| word == "--bench" || name.contains(&word)) {
        println!("{name:40}{}", measure());
    }
}

fn main() {
    if tiles::answer_cold_start() {
        return;
    }
    // First, while the process is still small.
    footprint::figures();
    rewinding::figures();
    reloading::figures();
    drawing::figures();
    commands::figures();
    tiles::figures();
    divan::main();
}
