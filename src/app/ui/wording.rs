//! How results are put into words.

use std::path::Path;
use std::time::Duration;

use crate::engine::FRAMES_PER_SECOND;
use crate::mods::Library;
use crate::render::with_commas;
use crate::replay::{ReviewedMove, SeatSummary, Summary};
use crate::script::{OptionValue, describe_mode, label_of};
use crate::store::saved_at;

pub use crate::render::clock;

/// To a tenth of a second.
pub fn exact_clock(frames: u32) -> String {
    format!("{}.{}", clock(frames), frames % FRAMES_PER_SECOND * 10 / FRAMES_PER_SECOND)
}

/// Rounded up, so that it never says that no time is left.
pub fn hours_and_minutes(time: Duration) -> String {
    match time.as_secs() / 60 + 1 {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

pub fn loss(verdict: &ReviewedMove) -> String {
    format!("{:.1} s lost", verdict.seconds_lost)
}

/// What a game is ranked by.
pub fn merit(summary: &Summary) -> String {
    if summary.rank_by_time { exact_clock(summary.frames) } else { with_commas(summary.seats[0].score) }
}

/// For the ranks of a table, which end before 21.
pub fn ordinal(rank: usize) -> String {
    format!("{rank}{}", ["th", "st", "nd", "rd"].get(rank).unwrap_or(&"th"))
}

pub fn yours(name: &str, own: bool) -> String {
    if own { format!("{name} (yours)") } else { name.into() }
}

/// The stage, the first seat's options, and the kick policy. A shipped mode is loaded for its labels and defaults.
pub fn terms(summary: &Summary) -> String {
    let mode = (!summary.own_mode).then(|| describe_mode(&Library::default(), &summary.mode).ok()).flatten();
    let term = |(name, value): (&String, &String)| {
        let spec = mode.iter().flat_map(|mode| &mode.options).find(|spec| spec.name == *name);
        match spec.and_then(|spec| Some((spec, spec.accept(&OptionValue::Text(value.clone())).ok()?))) {
            Some((spec, value)) => (value != spec.default).then(|| format!("{}: {}", spec.label, spec.shown(&value))),
            None if value == "true" => Some(label_of(name)),
            None => (!value.is_empty() && value != "false").then(|| format!("{}: {value}", label_of(name))),
        }
    };
    let options = summary.seats[0].options.iter().filter(|_| summary.stage.is_none()).filter_map(term);
    let kick = summary.kick.as_ref().map(|kick| format!("Kick policy: {}", yours(kick, summary.own_kick)));
    summary
        .stage
        .map(|stage| format!("Stage {stage}"))
        .into_iter()
        .chain(options)
        .chain(kick)
        .collect::<Vec<_>>()
        .join(" · ")
}

/// How far an unfinished game has come.
pub fn progress(summary: &Summary) -> String {
    let scored = summary.seats.len() == 1 && !summary.rank_by_time;
    let score = if scored { format!(" · {} points", merit(summary)) } else { String::new() };
    let stage = summary.stage.map(|stage| format!(" · Stage {stage}")).unwrap_or_default();
    format!("{}{stage} · {}{score}", yours(&summary.name, summary.own_mode), clock(summary.frames))
}

pub fn outcome(summary: &Summary) -> String {
    let name = |seat: usize| {
        summary.seats[seat].bot.as_deref().map(label_of).unwrap_or_else(|| format!("Player {}", seat + 1))
    };
    let winners =
        Vec::from_iter((0..summary.seats.len()).filter(|&seat| summary.seats[seat].status == "won").map(name));
    let SeatSummary { status, score, .. } = &summary.seats[0];
    match (winners.first(), status.as_str()) {
        _ if summary.mode_error.is_some() || summary.bot_error.is_some() => "Script error".into(),
        (Some(_), _) if summary.seats.len() > 1 => format!("{} won", winners.join(" & ")),
        (Some(_), _) => format!("Won, {}", merit(summary)),
        _ if summary.seats.len() == 1 && !summary.rank_by_time => format!("Scored {}", with_commas(*score)),
        _ if summary.seats.iter().any(|seat| seat.status == "playing") => "Unfinished".into(),
        (_, "draw") => "Drawn".into(),
        _ => "Lost".into(),
    }
}

/// How long ago the game saved a replay, which needs no time zone; or else the name that a person gave it.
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
