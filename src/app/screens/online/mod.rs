//! Online play: finding a game, its lobby, and its matches.

mod bout;
mod door;
mod host_menu;
mod members;
mod room;
#[cfg(test)]
mod tests;

pub use door::Door;
pub use room::Room;

/// The network's words are clauses, like any error's.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
