//! The lobby's panel of who is there, and of the game on offer.

use super::options::place_option;
use super::sentences::delay_warning;
use crate::net::{DownloadState, Lobby, LobbyMember, LobbySeat, Online};
use crate::render::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle, text_width, widgets, wrap};
use crate::script::OptionValue;

const SEAT_HEIGHT: i32 = 25;
const SEAT_PITCH: i32 = SEAT_HEIGHT + 2;
/// What the panel's heading and margins add to the height of its contents.
const PANEL_PADDING: i32 = 24;
const MARGIN: i32 = 5;
const MAX_FILES_NAMED: usize = 6;

/// A paragraph below the seats.
struct LobbyFact {
    text: String,
    style: TextStyle,
    /// The paragraph gets this many lines before any other gets more.
    min_lines: i32,
}

impl LobbyFact {
    fn users_text(text: String, color: Argb, min_lines: i32) -> LobbyFact {
        LobbyFact { text, style: TextStyle::new(color).may_shorten(), min_lines }
    }
}

fn state(member: &LobbyMember, lobby: &Lobby) -> (String, Argb) {
    match (member.away, member.download) {
        (Some(seconds), _) => (format!("Away: {seconds} s"), Argb::RED),
        (_, DownloadState::Asked) => ("Needs the mode".into(), Argb::MUTED),
        (_, DownloadState::Receiving(100)) => ("Loading…".into(), Argb::SKY),
        (_, DownloadState::Receiving(percent)) => (format!("Receiving: {percent}%"), Argb::SKY),
        _ if member.ready && lobby.matches > 0 => ("Wants a rematch".into(), Argb::GREEN),
        _ if member.ready => ("Ready".into(), Argb::GREEN),
        _ => ("Not ready".into(), Argb::MUTED),
    }
}

fn files_in_brief(files: &[String]) -> String {
    let (shown, rest) = files.split_at(files.len().min(MAX_FILES_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("Files to send ({}): {}{more}", files.len(), shown.join(", "))
}

/// The seat's wins, and the options that its player has chosen, in the mode's own words.
fn seat_details(seat: &LobbySeat, lobby: &Lobby, online: &Online) -> String {
    let mut details = Vec::new();
    if lobby.matches > 0 {
        details.push(format!("★ {} won", seat.wins));
    }
    let specs = online.mode().map_or(&[][..], |(mode, _)| &mode.options);
    for (name, text) in &seat.person.options {
        if let Some(spec) = specs.iter().find(|spec| spec.name == *name && spec.per_player)
            && let Ok(value) = spec.accept(&OptionValue::Text(text.clone()))
        {
            details.push(format!("{} {}", spec.label, spec.shown(&value)));
        }
    }
    details.join(" · ")
}

fn draw_seat(surface: &mut Surface, area: Rect, seat: Option<&LobbySeat>, lobby: &Lobby, online: &Online) {
    let Some((seat, member)) = seat.and_then(|seat| Some((seat, lobby.member(seat.member)?))) else {
        surface.fill_rounded(area, 4, Argb::INK);
        surface.label("Open seat", area, TextStyle::new(Argb::PANEL_EDGE).centered());
        return;
    };
    let is_hosts_bot = seat.place.is_none();
    let is_mine = !is_hosts_bot && online.me().is_some_and(|me| me.id == member.id);
    surface.fill_rounded(area, 4, if is_mine { Argb::GOLD } else { Argb::INK });
    surface.fill_rounded(area.inset(1, 1), 3, Argb::INK);
    if let DownloadState::Receiving(percent) = member.download {
        let width = (area.width - 8) * i32::from(percent.min(100)) / 100;
        surface.fill(area.column(4, width).row(area.height - 2, 1), Argb::SKY);
    }

    let upper = area.inset(6, 0).row(1, LINE_HEIGHT);
    let (words, color) = if is_hosts_bot { ("Bot".into(), Argb::GREEN) } else { state(member, lobby) };
    let used = surface.label(&words, upper, TextStyle::new(color).right());
    let name_style = TextStyle::new(Argb::CREAM).may_shorten();
    surface.label(&seat.person.name, upper.column(0, upper.width - used - 6), name_style);

    let lower = upper.moved(0, 11);
    let (role, color) = match lobby.members.first() {
        _ if is_hosts_bot => (String::new(), Argb::MUTED),
        _ if is_mine => ("You".into(), Argb::GOLD),
        Some(host) if host.id == member.id => ("Host".into(), Argb::MUTED),
        _ => (format!("Ping {} ms", member.round_trip), Argb::MUTED),
    };
    let used = surface.label(&role, lower, TextStyle::new(color).right());
    match member.greeting {
        Some(greeting) if seat.place == Some(0) => {
            let bubble = lower.column(-2, text_width(greeting.text()) + 8).row(1, 11);
            surface.fill_rounded(bubble, 3, Argb::CREAM);
            surface.label(greeting.text(), bubble.row(0, 10), TextStyle::new(Argb::INK).centered());
        }
        _ => {
            let style = TextStyle::new(Argb::SKY).may_shorten();
            surface.label(&seat_details(seat, lobby, online), lower.column(0, lower.width - used - 6), style);
        }
    }
}

fn facts(lobby: &Lobby, online: &Online, width: i32) -> Vec<LobbyFact> {
    let mut facts = Vec::new();
    let spectators = lobby.members.iter().filter(|member| !lobby.is_seated(member.id));
    let names: Vec<_> = spectators.map(|member| member.name.as_str()).collect();
    if !names.is_empty() {
        facts.push(LobbyFact::users_text(format!("Watching ({}): {}", names.len(), names.join(", ")), Argb::SKY, 1));
    }
    if lobby.delay > 0 {
        let text = delay_warning(lobby.delay);
        let min_lines = wrap(&text, width).count() as i32;
        facts.push(LobbyFact { text, style: TextStyle::new(Argb::RED), min_lines });
    }
    if !online.file_names().is_empty() {
        facts.push(LobbyFact::users_text(files_in_brief(online.file_names()), Argb::SKY, 1));
    }
    if let Some((spec, value)) = place_option(online)
        && !online.is_host()
    {
        facts.push(LobbyFact::users_text(format!("{}: {}", spec.label, spec.shown(&value)), Argb::SKY, 1));
    }
    if let Some(offer) = online.offer() {
        if !offer.author.is_empty() {
            // A guest must see the author before agreeing to receive a mode.
            let min_lines = i32::from(online.must_agree());
            facts.push(LobbyFact::users_text(format!("By {}", offer.author), Argb::GOLD, min_lines));
        }
        facts.push(LobbyFact::users_text(offer.description.clone(), Argb::CREAM, 0));
    }
    facts
}

fn text_width_in(panel_width: i32) -> i32 {
    panel_width - 2 * (MARGIN + 3)
}

/// The least height at which the panel shows every seat and every fact that matters.
pub fn min_height(online: &Online, panel_width: i32) -> i32 {
    let Some(lobby) = online.lobby() else { return PANEL_PADDING };
    let lines: i32 = facts(lobby, online, text_width_in(panel_width)).iter().map(|fact| fact.min_lines).sum();
    PANEL_PADDING + lobby.seats.len() as i32 * SEAT_PITCH + lines * LINE_HEIGHT
}

pub fn draw(surface: &mut Surface, panel: Rect, lobby: &Lobby, online: &Online) {
    const MAX_FACT_LINES: i32 = 3;
    widgets::named_panel(surface, panel, online.offer().map_or("Lobby", |offer| &offer.title));
    let inside = panel.inset(MARGIN, 0).row(19, panel.height - PANEL_PADDING);
    let mut top = 0;
    for seat in &lobby.seats {
        draw_seat(surface, inside.row(top, SEAT_HEIGHT), seat.as_ref(), lobby, online);
        top += SEAT_PITCH;
    }
    let width = text_width_in(panel.width);
    let facts = facts(lobby, online, width);
    let mut spare_lines = (inside.height - top) / LINE_HEIGHT - facts.iter().map(|fact| fact.min_lines).sum::<i32>();
    for (index, fact) in facts.iter().enumerate() {
        let wanted = wrap(&fact.text, width).count() as i32;
        let wanted = if index + 1 < facts.len() { wanted.min(MAX_FACT_LINES) } else { wanted };
        let extra_lines = (wanted - fact.min_lines).min(spare_lines).max(0);
        spare_lines -= extra_lines;
        let height = (fact.min_lines + extra_lines) * LINE_HEIGHT;
        let area = inside.inset(3, 0).row(top, height);
        if height == LINE_HEIGHT {
            // A label is cut inside a word, and so shows more than a paragraph's first line.
            surface.label(&fact.text, area, fact.style);
        } else {
            surface.paragraph(&fact.text, area, fact.style);
        }
        top += height;
    }
}
