//! Formats results, times and ranks for the screens.

use std::path::Path;
use std::time::Duration;

use super::Context;
use crate::engine::FRAMES_PER_SECOND;
use crate::mods::Library;
use crate::render::with_commas;
use crate::replay::{SeatSummary, Summary};
use crate::script::{Occupant, OptionSpec, OptionValue, describe_mode, label_of};
use crate::store::saved_at;

pub use crate::render::clock;

/// Formats a time to a tenth of a second.
pub fn exact_clock(frames: u32) -> String {
    format!("{}.{}", clock(frames), frames % FRAMES_PER_SECOND * 10 / FRAMES_PER_SECOND)
}

/// The minutes are rounded up, so that the text never says that no time is left.
pub fn hours_and_minutes(time: Duration) -> String {
    match time.as_secs() / 60 + 1 {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

/// The page names a file only within the player's folder, since that folder is not on the player's disk.
pub fn path(path: &Path, context: &Context) -> String {
    match context.library.home() {
        Some(home) if context.in_browser => {
            format!("{} (see Files)", path.strip_prefix(home).unwrap_or(path).display())
        }
        _ => path.display().to_string(),
    }
}

/// Formats the time or the score, whichever the game is ranked by.
pub fn ranked_result(summary: &Summary) -> String {
    if summary.rank_by_time { exact_clock(summary.frames) } else { with_commas(summary.seats[0].score) }
}

/// Returns words such as "70% speed" for a game that was slowed.
pub fn lowest_speed(summary: &Summary) -> Option<String> {
    summary.lowest_speed.map(|percent| format!("{percent}% speed"))
}

/// The [`ranked_result`], followed by the game's speed if it was slowed.
pub fn record(summary: &Summary) -> String {
    match summary.lowest_speed {
        Some(percent) => format!("{} at {percent}%", ranked_result(summary)),
        None => ranked_result(summary),
    }
}

/// Only correct below 21, which is enough for a table of high scores.
pub fn ordinal(rank: usize) -> String {
    format!("{rank}{}", ["th", "st", "nd", "rd"].get(rank).unwrap_or(&"th"))
}

pub fn yours(name: &str, own: bool) -> String {
    if own { format!("{name} (yours)") } else { name.into() }
}

/// In a game of its own, the mode is not the player's.
pub fn mode_name(summary: &Summary, library: &Library) -> String {
    yours(&summary.name, summary.own_mode && library.own_game().is_none())
}

/// Describes the stage, the first seat's options and the kick policy. A shipped mode is loaded to get its labels and
/// defaults.
pub fn conditions(summary: &Summary) -> String {
    let mut parts = Vec::new();
    if let Some(stage) = summary.stage {
        parts.push(format!("Stage {stage}"));
    } else {
        let mode = if summary.own_mode { None } else { describe_mode(&Library::default(), &summary.mode).ok() };
        let specs = mode.map(|mode| mode.options).unwrap_or_default();
        for (name, value) in &summary.seats[0].options {
            parts.extend(describe_option(name, value, &specs));
        }
    }
    if let Some(kick) = &summary.kick {
        parts.push(format!("Tight turns: {}", yours(kick, summary.own_kick)));
    }
    parts.join(" · ")
}

/// Returns `None` for an option that is at its default. One that is not in `specs` is left out if it is empty or off.
fn describe_option(name: &str, text: &str, specs: &[OptionSpec]) -> Option<String> {
    if let Some(spec) = specs.iter().find(|spec| spec.name == name)
        && let Ok(value) = spec.accept(&OptionValue::Text(text.into()))
    {
        return (value != spec.default).then(|| format!("{}: {}", spec.label, spec.shown(&value)));
    }
    match text {
        "" | "false" => None,
        "true" => Some(label_of(name)),
        _ => Some(format!("{}: {text}", label_of(name))),
    }
}

/// Describes how far an unfinished game has come.
pub fn progress(summary: &Summary, library: &Library) -> String {
    let scored = summary.seats.len() == 1 && !summary.rank_by_time;
    let score = if scored { format!(" · {} points", ranked_result(summary)) } else { String::new() };
    let stage = summary.stage.map(|stage| format!(" · Stage {stage}")).unwrap_or_default();
    format!("{}{stage} · {}{score}", mode_name(summary, library), clock(summary.frames))
}

pub fn outcome(summary: &Summary) -> String {
    let seats = summary.seats.iter().zip(Occupant::names(&summary.occupants()));
    let winners = Vec::from_iter(seats.filter(|(seat, _)| seat.status == "won").map(|(_, name)| name));
    let SeatSummary { status, score, .. } = &summary.seats[0];
    match (winners.first(), status.as_str()) {
        _ if summary.mode_error.is_some() || summary.bot_error.is_some() => "Script error".into(),
        (Some(_), _) if summary.seats.len() > 1 => format!("{} won", winners.join(" & ")),
        (Some(_), _) => format!("Won, {}", ranked_result(summary)),
        _ if summary.seats.len() == 1 && !summary.rank_by_time => format!("Scored {}", with_commas(*score)),
        _ if summary.seats.iter().any(|seat| seat.status == "playing") => "Unfinished".into(),
        (_, "draw") => "Drawn".into(),
        _ => "Lost".into(),
    }
}

/// Returns how long ago a replay was saved, which needs no time zone. For a file that a person named, returns the name.
pub fn age(replay: &Path) -> String {
    let name = || replay.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    saved_at(replay).map_or_else(name, |time| ago(time.elapsed().unwrap_or_default()))
}

pub(super) fn ago(time: Duration) -> String {
    const DAY: u64 = 24 * 3600;
    let units = [("year", 365 * DAY), ("month", 30 * DAY), ("day", DAY), ("hour", 3600), ("minute", 60)];
    match units.map(|(unit, seconds)| (unit, time.as_secs() / seconds)).into_iter().find(|&(_, count)| count > 0) {
        Some((unit, 1)) => format!("1 {unit} ago"),
        Some((unit, count)) => format!("{count} {unit}s ago"),
        None => "Just now".into(),
    }
}
