//! Online play: finding a game, its lobby, and its matches.

mod host_menu;
mod join;
mod lobby;
mod match_screen;
mod members;
#[cfg(test)]
mod tests;

pub use join::JoinScreen;
pub use lobby::LobbyScreen;

/// The network's words are clauses, like any error's.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
