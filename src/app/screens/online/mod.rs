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

fn delay_warning(frames: u8) -> String {
    format!("This mode is too heavy to roll back, so keys act {frames} frames late.")
}

/// Makes a sentence of a message from `net`. Like any error's, such a message has no capital and no full stop.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
