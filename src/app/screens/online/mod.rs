//! Online play: finding a game, its lobby, and its matches.

mod host_menu;
mod join;
mod lobby;
mod match_menus;
mod match_screen;
mod members;
mod news;
mod options;
mod sentences;
#[cfg(test)]
mod tests;

pub use join::JoinScreen;
pub use lobby::LobbyScreen;
