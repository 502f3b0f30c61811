//! The sentences that more than one online screen shows.

use crate::engine::FRAMES_PER_SECOND;
use crate::net::{LobbyMember, Online};
use crate::render::text_width;

/// The most pixels that a name takes in a sentence.
const NAME_WIDTH: i32 = 72;

pub fn delay_warning(frames: u8) -> String {
    let milliseconds = u32::from(frames) * 1000 / FRAMES_PER_SECOND;
    format!("Slow mode: moves act {milliseconds} ms late.")
}

/// Makes a sentence of a message from `net`. Like any error's, such a message has no capital and no full stop.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Shortens a name, so that the rest of its sentence stays in view.
pub fn brief_name(name: &str) -> String {
    if text_width(name) <= NAME_WIDTH {
        return name.into();
    }
    let mut brief = name.to_owned();
    while text_width(&brief) > NAME_WIDTH - text_width("…") {
        brief.pop();
    }
    format!("{}…", brief.trim_end())
}

/// Returns `None` for no members.
fn list_of_names(members: &[&LobbyMember]) -> Option<String> {
    let names: Vec<_> = members.iter().map(|member| brief_name(&member.name)).collect();
    match names.split_last()? {
        (only, []) => Some(only.clone()),
        (last, others) => Some(format!("{} and {last}", others.join(", "))),
    }
}

/// The other machines that must be ready for a match to start, and that are ready or are not.
fn others(online: &Online, are_ready: bool) -> Vec<&LobbyMember> {
    let Some((lobby, me)) = online.lobby().zip(online.me()) else { return Vec::new() };
    lobby.deciding_members().filter(|member| member.id != me.id && member.ready == are_ready).collect()
}

/// Names the others who want a rematch, if any do.
pub fn rematch_requests(online: &Online) -> Option<String> {
    let ready = others(online, true);
    let verb = if ready.len() == 1 { "wants" } else { "want" };
    Some(format!("{} {verb} a rematch.", list_of_names(&ready)?))
}

/// Names the others whom the next match waits for, if there are any.
pub fn awaited_players(online: &Online) -> Option<String> {
    Some(format!("Waiting for {}.", list_of_names(&others(online, false))?))
}
