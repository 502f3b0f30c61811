//! `pillbox review`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::{CommandError, CommandResult};
use crate::render::clock;
use crate::replay::{Replay, Review, ReviewedMove, Reviewer};
use crate::round::protocol::json::capsule;
use crate::script::capsule::describe;

/// Give the expert's verdict on each capsule of a replay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pillbox review game.replay --json")]
pub struct ReviewCommand {
    /// A file from --record, or from the replays folder in your Pillbox folder
    file: PathBuf,

    /// Whose capsules to judge [default: your own seat]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    seat: Option<u8>,

    /// Print the review as one line of JSON
    #[arg(long)]
    json: bool,
}

impl ReviewCommand {
    pub fn run(self) -> CommandResult {
        let replay = Replay::read(&self.file).map_err(|why| CommandError::bad_input(&self.file, why))?;
        let seat = super::replay::chosen_seat(&replay, self.seat)?;
        let mut reviewer = Reviewer::new(&replay, seat).map_err(CommandError::Failed)?;
        reviewer.work(&replay, Duration::MAX).map_err(CommandError::Failed)?;
        let review = &reviewer.finish();
        if review.moves.is_empty() {
            let limits =
                "it can judge only games in which capsules never run out and lines of one colour clear viruses";
            return Err(CommandError::Failed(format!(
                "the expert has no verdict on this game of '{}': {limits}",
                replay.summary.mode
            )));
        }
        let out = &mut io::stdout().lock();
        let name = replay.summary.seats[seat].name.as_deref().filter(|name| !name.is_empty());
        Ok(if self.json { writeln!(out, "{}", to_json(review, name)) } else { print(review, name, out) }?)
    }
}

fn to_json(review: &Review, name: Option<&str>) -> Value {
    let rounded = |seconds: f64| (seconds * 100.0).round() / 100.0;
    let reviewed = |it: &ReviewedMove| {
        json!({
            "capsule": it.capsule,
            "frame": it.frame,
            "played": capsule(&it.played),
            "better": capsule(&it.better),
            "seconds_lost": rounded(it.seconds_lost),
            "steering_frames": it.steering_frames,
            "hesitating_frames": it.hesitating_frames,
            "reason": it.reason().map(|reason| &reason.sentence),
            "kind": it.reason().map(|reason| reason.kind.id()),
            "cells": it.reason().iter().flat_map(|reason| &reason.cells).map(|(x, y)| json!({ "x": x, "y": y })).collect::<Value>(),
        })
    };
    let lost = review.time_lost();
    json!({
        "seat": review.seat + 1,
        "name": name,
        "seconds_lost": rounded(lost.placement),
        "seconds_steering": rounded(lost.steering),
        "seconds_hesitating": rounded(lost.hesitating),
        "capsules": review.moves.iter().map(reviewed).collect::<Value>(),
        "worst": review.worst().into_iter().map(reviewed).collect::<Value>(),
        "chains": review.chains.iter().map(|(frame, chain)| json!({ "frame": frame, "chain": chain })).collect::<Value>(),
    })
}

fn print(review: &Review, name: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    let line = |it: &ReviewedMove| {
        let better =
            if it.seconds_lost >= 0.05 { format!("; better: {}", describe(&it.better)) } else { String::new() };
        let time = clock(it.frame);
        let played = describe(&it.played);
        format!("{:>7} {time:>6} {:>7} {:>5.1} s  {played}{better}", it.capsule, it.frame, it.seconds_lost)
    };
    writeln!(out, "Capsule   Time   Frame    Lost  Played")?;
    for reviewed in &review.moves {
        writeln!(out, "{}", line(reviewed))?;
    }
    let seat = review.seat + 1;
    let time = review.time_lost();
    let lost = time.placement;
    let count = review.moves.len();
    let each = lost / count as f64;
    let worst = review.worst();
    let next = if worst.is_empty() { "None cost a second." } else { "The worst, without repeats and consequences:" };
    let name = name.map(|name| format!(" ({})", name.replace(char::is_control, " "))).unwrap_or_default();
    writeln!(out, "\nSeat {seat}{name} lost {lost:.1} s in {count} capsules, {each:.2} s a capsule. {next}")?;
    for reviewed in worst {
        writeln!(out, "{}\n        {}", line(reviewed), reviewed.reason().map_or("", |reason| &reason.sentence))?;
    }
    writeln!(out, "Apart from placement, steering lost {:.1} s and hesitating {:.1} s.", time.steering, time.hesitating)
}
