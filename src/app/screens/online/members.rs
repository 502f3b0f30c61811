//! The lobby's right side: the game on offer, and who is there.

use crate::net::{Lobby, Member, Offer, PackState, Seat};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle, widgets};

const SEAT_HEIGHT: i32 = 30;
const MOST_FILES_NAMED: usize = 6;

pub fn name(seat: &Seat, index: usize) -> String {
    Some(seat.person.name.clone()).filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Player {}", index + 1))
}

fn state(member: &Member) -> (String, Argb) {
    match (member.away, member.pack) {
        (Some(seconds), _) => (format!("Away: {seconds} s"), Argb::RED),
        (_, PackState::Asked) => ("Has yet to agree".into(), Argb::MUTED),
        (_, PackState::Receiving(percent)) => (format!("Receiving: {percent}%"), Argb::SKY),
        _ if member.ready => ("Ready".into(), Argb::GREEN),
        _ => ("Not ready".into(), Argb::MUTED),
    }
}

fn files_in_brief(files: &[String]) -> String {
    let (shown, rest) = files.split_at(files.len().min(MOST_FILES_NAMED));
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
    if let PackState::Receiving(percent) = member.pack {
        surface.fill(
            area.inset(4, 0).column(0, (area.width - 8) * i32::from(percent.min(100)) / 100).row(area.height - 3, 2),
            Argb::SKY,
        );
    }
    let (words, color) = if seat.place.is_some() { state(member) } else { ("Bot".into(), Argb::GREEN) };
    let used = surface.label(&words, upper, TextStyle::new(color).right());
    surface.label(&name(seat, index), upper.column(0, upper.width - used - 6), TextStyle::new(Argb::CREAM));
    let options = seat.person.options.iter().map(|(name, value)| format!("{name} {value}"));
    let facts: Vec<_> =
        (lobby.matches > 0).then(|| format!("★ {} won", seat.wins)).into_iter().chain(options).collect();
    let is_host = lobby.members.first().is_some_and(|host| host.id == member.id);
    let line = if is_host { "Host".into() } else { format!("{} ms", member.round_trip) };
    let used = surface.label(&line, lower, TextStyle::new(Argb::MUTED).right());
    surface.label(&facts.join(" · "), lower.column(0, lower.width - used - 6), TextStyle::new(Argb::GOLD));
}

/// `files` are those that this machine, as the host, sends to its guests.
pub fn draw(surface: &mut Surface, panel: Rect, lobby: &Lobby, offer: Option<&Offer>, files: &[String]) {
    let inside = widgets::titled_panel(surface, panel, offer.map_or("Lobby", |offer| &offer.title)).inset(0, 2);
    for index in 0..lobby.seats.len() {
        draw_seat(surface, inside.row(index as i32 * (SEAT_HEIGHT + 3), SEAT_HEIGHT), lobby, index);
    }
    let watching = lobby.members.iter().filter(|member| !lobby.is_seated(member.id)).count();
    let delay = || format!("This mode is too heavy to roll back, so keys act {} frames late.", lobby.delay);
    let notes = [
        (watching > 0).then(|| (format!("Watching: {watching}"), Argb::SKY)),
        (lobby.delay > 0).then(|| (delay(), Argb::RED)),
        (!files.is_empty()).then(|| (files_in_brief(files), Argb::SKY)),
        offer.filter(|offer| !offer.author.is_empty()).map(|offer| (format!("By {}", offer.author), Argb::GOLD)),
        offer.map(|offer| (offer.description.clone(), Argb::CREAM)),
    ];
    notes.into_iter().flatten().fold(lobby.seats.len() as i32 * (SEAT_HEIGHT + 3) + 4, |top, (text, color)| {
        top + surface.paragraph(&text, inside.inset(2, 0).row(top, inside.height - top), TextStyle::new(color))
    });
}
