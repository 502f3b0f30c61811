//! What a match's two menus say and offer: the menu during play, and that of the results.

use super::sentences::sentence;
use crate::net::{LobbyMember, MatchEnding, Online, OnlineError, OnlineMatch};
use crate::render::clock;

/// A script's error is cut to this many characters, so that the choices below it stay in view.
const MAX_ERROR_LENGTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchChoice {
    /// Only closes the menu.
    KeepPlaying,
    Rematch,
    Greet,
    Replay,
    Lobby,
    Guests,
    Leave,
}

#[derive(PartialEq)]
pub struct MatchMenu {
    pub title: &'static str,
    pub text: String,
    pub footer: String,
    pub choices: Vec<(&'static str, MatchChoice)>,
}

impl MatchMenu {
    pub fn during_play(current: &OnlineMatch, is_host: bool) -> MatchMenu {
        let stay = if current.people().is_empty() { "Keep watching" } else { "Keep playing" };
        let mut choices = vec![(stay, MatchChoice::KeepPlaying), ("Leave the match", MatchChoice::Leave)];
        if is_host {
            choices.push(("Guests…", MatchChoice::Guests));
        }
        if current.round().frame() == 0 {
            choices.push(("Send a greeting…", MatchChoice::Greet));
        }
        MatchMenu { title: "The match goes on", text: String::new(), footer: String::new(), choices }
    }

    /// `lobby_error` says why this machine is out of the lobby, if it is.
    pub fn results(
        current: &OnlineMatch,
        online: &Online,
        lobby_error: Option<&OnlineError>,
        news: Option<&str>,
    ) -> MatchMenu {
        let has_lobby = lobby_error.is_none();
        let mut choices = Vec::new();
        if has_lobby && !current.people().is_empty() {
            choices.push(("Rematch", MatchChoice::Rematch));
        }
        if has_lobby {
            choices.push(("Lobby", MatchChoice::Lobby));
            choices.push(("Send a greeting…", MatchChoice::Greet));
        }
        if current.round().frame() > 0 {
            choices.push(("Watch replay", MatchChoice::Replay));
        }
        choices.push(("Leave", MatchChoice::Leave));

        let mut sentences = Vec::from_iter(reason_for_ending(current));
        let title = match lobby_error {
            _ if !sentences.is_empty() => "The match has ended",
            Some(_) => "The lobby has ended",
            None if current.is_forfeited() => "Won by forfeit",
            None => "Another match?",
        };
        match lobby_error {
            None | Some(OnlineError::Stopped) => {}
            // The error also says why the match has ended, and more exactly.
            Some(error) if current.ending() == Some(MatchEnding::HostLeft) => {
                sentences = vec![sentence(&error.to_string())];
            }
            Some(error) => sentences.push(sentence(&error.to_string())),
        }
        // The footer is never empty in a lobby, so that news does not move the choices.
        let footer = match (news, online.lobby()) {
            (_, None) => String::new(),
            (Some(news), _) => news.into(),
            (None, Some(lobby)) => {
                let ready = lobby.deciding_members().filter(|member| member.ready).count();
                format!("Ready for a rematch: {ready} of {}", lobby.deciding_members().count())
            }
        };
        MatchMenu { title, text: sentences.join(" "), footer, choices }
    }
}

/// A few words for each seat in the table of results.
pub fn seat_notes(current: &OnlineMatch, online: &Online) -> Vec<String> {
    let mut notes = Vec::new();
    for (seat, id) in current.members().enumerate() {
        let mut parts = Vec::new();
        if current.people().contains(&seat) {
            parts.push("You");
        }
        // A machine's greeting is shown once.
        let is_first_seat = current.members().position(|other| other == id) == Some(seat);
        if let Some(lobby) = online.lobby() {
            match lobby.member(id) {
                None => parts.push("Has left"),
                Some(LobbyMember { greeting: Some(greeting), .. }) if is_first_seat => parts.push(greeting.text()),
                Some(member) if member.ready => parts.push("Wants a rematch"),
                Some(_) => {}
            }
        }
        notes.push(parts.join(" · "));
    }
    notes
}

/// Returns `None` if the game came to its own end.
fn reason_for_ending(current: &OnlineMatch) -> Option<String> {
    if let Some(limit) = current.frame_limit_reached() {
        return Some(format!("It reached the time limit of {} ({limit} frames).", clock(limit)));
    }
    let error = current.error_message()?;
    let first_line = error.lines().next().unwrap_or_default();
    Some(sentence(&first_line.chars().take(MAX_ERROR_LENGTH).collect::<String>()))
}
