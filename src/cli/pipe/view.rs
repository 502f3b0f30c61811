//! What a player sees of an episode, as JSON. Names are those of the Lua API.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::cli::json::{CapsuleView, Object, capsule, placement};
use crate::engine::{Color, Event, Figure, Matching, Outcome, PlacedCell, Routes, Teams, Tiles};
use crate::round::Recordable;
use crate::round::episode::Observation;
use crate::script::{ModeInfo, OptionValue};

#[derive(Serialize)]
pub struct Reply<'a> {
    terminated: bool,
    truncated: bool,
    score_change: i64,
    state: State<'a>,
    placements: Vec<CapsuleView>,
    figures: Object<'a, Value>,
    events: Vec<Value>,
    actions: Vec<&'a str>,
    clicks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
}

#[derive(Serialize)]
struct State<'a> {
    seat: usize,
    frame: u32,
    status: &'static str,
    phase: &'static str,
    score: i64,
    viruses: u32,
    capsules: u32,
    #[serde(serialize_with = "rows")]
    bottle: String,
    tags: Vec<Value>,
    capsule: Option<CapsuleView>,
    next: Vec<CapsuleView>,
    garbage: String,
    tiles: Option<Value>,
    cursor: Option<Value>,
    rules: VisibleRules,
    options: Object<'a, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facings: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<Vec<Vec<bool>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponents: Option<Vec<State<'a>>>,
}

#[derive(Serialize)]
struct VisibleRules {
    colors: i32,
    run: i32,
    gravity: i32,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    matching: Option<&'static str>,
}

fn rows<S: Serializer>(picture: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(picture.split('\n'))
}

/// `acted` is whether the request played, and so has a change of score and events to tell.
pub fn reply<'a>(seen: &'a Observation, routes: Option<&Routes>, acted: bool, id: Option<u32>) -> Reply<'a> {
    let (mode, others) = (seen.round.mode(), (0..seen.games.len()).filter(|&other| other != seen.seat));
    let figure = |(label, figure): &'a (String, Figure)| match figure {
        Figure::Text(text) => (label.as_str(), json!(text)),
        Figure::Capsule(shown) => (label.as_str(), json!(capsule(shown))),
    };
    Reply {
        terminated: seen.terminated,
        truncated: seen.truncated,
        score_change: if acted { seen.score_change } else { 0 },
        state: State { opponents: Some(others.map(|other| state(seen, other)).collect()), ..state(seen, seen.seat) },
        placements: routes.into_iter().flat_map(Routes::placements).map(placement).collect(),
        figures: Object(seen.games[seen.seat].display.figures.iter().map(figure).collect()),
        events: seen.events.iter().filter(|_| acted).map(|(frame, it)| event(*frame, it, mode)).collect(),
        actions: mode.actions.iter().map(|action| action.name.as_str()).collect(),
        clicks: mode.clicks,
        id,
    }
}

fn state<'a>(seen: &'a Observation, seat: usize) -> State<'a> {
    let (game, rules, veiled) = (&seen.games[seat], &seen.games[seat].rules, seen.games[seat].veiled());
    let bottle = veiled.as_ref().or(game.spilled()).unwrap_or(game.bottle());
    let tagged = bottle.cells().filter(|placed| placed.cell.tag != 0);
    let hidden_in = |y| (1..=rules.width).map(|x| game.display.hidden.has(x, y)).collect();
    let options = seen.round.mode().options.iter().zip(seen.round.options(seat)).filter(|(spec, _)| !spec.secret);
    let width = game.field_size().0 as usize;
    State {
        seat: seat + 1,
        frame: game.frame(),
        status: game.status().name(),
        phase: game.phase().name(),
        score: game.score(),
        viruses: game.viruses_left(),
        capsules: game.capsules(),
        bottle: bottle.to_string(),
        tags: tagged.map(|PlacedCell { x, y, cell }| json!({ "x": x, "y": y, "tag": cell.tag })).collect(),
        capsule: game.capsule().as_ref().map(capsule),
        next: game.next().iter().take(rules.preview as usize).map(capsule).collect(),
        garbage: Color::spell(&game.garbage.pending),
        tiles: game.tiles.as_ref().map(|tiles| tiles.list().chunks(width).collect()),
        cursor: game.cursor().map(|(x, y)| json!({ "x": x, "y": y })),
        rules: VisibleRules {
            colors: rules.colors,
            run: rules.run,
            gravity: rules.gravity,
            matching: (rules.matching != Matching::Lines).then(|| rules.matching.name()),
        },
        options: Object(options.map(|(spec, value)| (spec.name.as_str(), option(value))).collect()),
        team: Teams::of(seen.games).shown(seat),
        facings: game.tiles.as_ref().and_then(Tiles::facings).map(|facings| facings.chunks(width).collect()),
        hidden: veiled.is_some().then(|| (1..=rules.height).map(hidden_in).collect()),
        opponents: None,
    }
}

fn option(value: &OptionValue) -> Value {
    match value {
        OptionValue::Whole(whole) => json!(whole),
        OptionValue::Number(number) => json!(number),
        OptionValue::Switch(on) => json!(on),
        OptionValue::Text(text) => json!(text),
    }
}

/// It has counts and no cells, which might be hidden.
fn event(frame: u32, event: &Event, mode: &ModeInfo) -> Value {
    let mut details = match event {
        Event::Capsule(it) | Event::Lock(it) => json!(capsule(it)),
        Event::HardDrop { rows, .. } => json!({ "rows": rows }),
        Event::Match(wave) => json!({ "viruses": wave.viruses, "chain": wave.chain, "count": wave.cells.len() }),
        Event::Pop(cells) => json!({ "count": cells.len() }),
        Event::Settle(Outcome { viruses, cells, chain, runs, falls }) => {
            json!({ "viruses": viruses, "cells": cells, "chain": chain, "runs": runs, "falls": falls })
        }
        Event::Attack(count) | Event::Garbage(count) => json!({ "count": count }),
        Event::Score(points) => json!({ "points": points }),
        Event::Action(index) => json!({ "name": mode.actions.get(*index).map(|action| &action.name) }),
        Event::Click(x, y) | Event::Twist { x, y, .. } | Event::Swap((x, y), _) => json!({ "x": x, "y": y }),
        Event::Sound(name) => json!({ "name": name }),
        Event::End(status) => json!({ "status": status.name() }),
        _ => json!({}),
    };
    (details["type"], details["frame"]) = (event.name().into(), frame.into());
    details
}
