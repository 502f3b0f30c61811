//! `cargo bench --bench processes [-- WORD]`: the figures of `docs/performance.md` that need a real window or several
//! processes. It is among the tests because it uses their helpers. It reads Linux's `/proc`.

#[allow(dead_code, reason = "the commands' tests use the rest")]
mod commands {
    pub mod support;
}
#[allow(dead_code, reason = "the tests of online play use the rest")]
mod online {
    pub mod machine;
}
#[allow(dead_code, reason = "the window's tests use the rest")]
mod window {
    pub mod desktop;
}
mod figures {
    pub mod online;
    pub mod window;
}

use commands::support;

/// Prints a figure, unless the arguments ask for others.
fn figure(name: &str, measure: impl FnOnce() -> String) {
    if std::env::args().nth(1).is_some_and(|word| word == "--bench" || name.contains(&word)) {
        println!("{name:40}{}", measure());
    }
}

fn main() {
    figures::window::figures();
    figures::online::figures();
}
