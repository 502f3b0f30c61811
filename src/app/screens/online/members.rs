//! The lobby's right side: the game on offer, and who is there.

use super::delay_warning;
use crate::net::{DownloadState, GameOffer, Lobby, LobbyMember, LobbySeat};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle, widgets};

const SEAT_HEIGHT: i32 = 30;
const MAX_FILES_NAMED: usize = 6;

fn name(seat: &LobbySeat, index: usize) -> String {
    if seat.person.name.is_empty() { format!("Player {}", index + 1) } else { seat.person.name.clone() }
}

fn state(member: &LobbyMember) -> (String, Argb) {
    match (member.away, member.download) {
        (Some(seconds), _) => (format!("Away: {seconds} s"), Argb::RED),
        (_, DownloadState::Asked) => ("Has yet to agree".into(), Argb::MUTED),
        (_, DownloadState::Receiving(percent)) => (format!("Receiving: {percent}%"), Argb::SKY),
        _ if member.ready => ("Ready".into(), Argb::GREEN),
        _ => ("Not ready".into(), Argb::MUTED),
    }
}

fn files_in_brief(files: &[String]) -> String {
    let (shown, rest) = files.split_at(files.len().min(MAX_FILES_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("Files to send: {}{more}", shown.join(", "))
}

fn draw_seat(surface: &mut Surface, area: Rect, lobby: &Lobby, index: usize) {
    surface.fill_rounded(area, 4, Argb::INK);
    let [upper, lower] = [2, 14].map(|top| area.inset(8, 0).row(top, LINE_HEIGHT));
    let Some((seat, member)) = lobby.seats[index].as_ref().and_then(|seat| Some((seat, lobby.member(seat.member)?)))
    else {
        surface.label("Open seat", area, TextStyle::new(Argb::PANEL_EDGE).centered());
        return;
    };
    if let DownloadState::Receiving(percent) = member.download {
        surface.fill(
            area.inset(4, 0).column(0, (area.width - 8) * i32::from(percent.min(100)) / 100).row(area.height - 3, 2),
            Argb::SKY,
        );
    }
    let (words, color) = if seat.place.is_some() { state(member) } else { ("Bot".into(), Argb::GREEN) };
    let used = surface.label(&words, upper, TextStyle::new(color).right());
    surface.label(&name(seat, index), upper.column(0, upper.width - used - 6), TextStyle::new(Argb::CREAM));
    let mut facts = Vec::new();
    if lobby.matches > 0 {
        facts.push(format!("★ {} won", seat.wins));
    }
    facts.extend(seat.person.options.iter().map(|(name, value)| format!("{name} {value}")));
    let is_host = lobby.members.first().is_some_and(|host| host.id == member.id);
    let line = if is_host { "Host".into() } else { format!("{} ms", member.round_trip) };
    let used = surface.label(&line, lower, TextStyle::new(Argb::MUTED).right());
    surface.label(&facts.join(" · "), lower.column(0, lower.width - used - 6), TextStyle::new(Argb::GOLD));
}

/// `files` are those that this machine, as the host, sends to its guests.
pub fn draw(surface: &mut Surface, panel: Rect, lobby: &Lobby, offer: Option<&GameOffer>, files: &[String]) {
    let inside = widgets::titled_panel(surface, panel, offer.map_or("Lobby", |offer| &offer.title)).inset(0, 2);
    for index in 0..lobby.seats.len() {
        draw_seat(surface, inside.row(index as i32 * (SEAT_HEIGHT + 3), SEAT_HEIGHT), lobby, index);
    }
    let watching = lobby.members.iter().filter(|member| !lobby.is_seated(member.id)).count();
    let mut notes = Vec::new();
    if watching > 0 {
        notes.push((format!("Watching: {watching}"), Argb::SKY));
    }
    if lobby.delay > 0 {
        notes.push((delay_warning(lobby.delay), Argb::RED));
    }
    if !files.is_empty() {
        notes.push((files_in_brief(files), Argb::SKY));
    }
    if let Some(offer) = offer {
        if !offer.author.is_empty() {
            notes.push((format!("By {}", offer.author), Argb::GOLD));
        }
        notes.push((offer.description.clone(), Argb::CREAM));
    }
    let mut top = lobby.seats.len() as i32 * (SEAT_HEIGHT + 3) + 4;
    for (text, color) in notes {
        top += surface.paragraph(&text, inside.inset(2, 0).row(top, inside.height - top), TextStyle::new(color));
    }
}
