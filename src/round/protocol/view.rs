//! What a player sees of a game, as JSON. Names are those of the Lua API.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::arrays::Field;
use super::json::{CapsuleView, capsule, placement};
use super::{ActionKind, Numbering, Observation, Records};
use crate::engine::{
    Bottle, Choice, Color, Event, Figure, Game, Matching, ModeQuestion, Outcome, PlacedCell, Routes, Teams, Tiles,
};
use crate::script::{ModeInfo, OptionValue, picture_text};

#[derive(Serialize)]
pub struct PipeReply<'a> {
    terminated: bool,
    truncated: bool,
    score_change: i64,
    state: SeatState,
    placements: Vec<CapsuleView>,
    figures: Map<String, Value>,
    events: Vec<Value>,
    actions: Vec<&'a str>,
    clicks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<EncodedRecord>,
}

#[derive(Serialize)]
struct EncodedRecord {
    layout: Vec<Field>,
    base64: String,
}

#[derive(Serialize)]
struct SeatState {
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
    options: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facings: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<Vec<Vec<bool>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponents: Option<Vec<SeatState>>,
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

impl<'a> PipeReply<'a> {
    pub fn of(seen: &'a Observation) -> PipeReply<'a> {
        let mode = seen.mode;
        let opponents = (0..seen.games.len()).filter(|&other| other != seen.seat).map(|other| state(seen, other));
        let figure = |(label, figure): &(String, Figure)| match figure {
            Figure::Text(text) => (label.clone(), json!(text)),
            Figure::Capsule(shown) => (label.clone(), json!(capsule(shown))),
        };
        PipeReply {
            terminated: seen.terminated,
            truncated: seen.truncated,
            score_change: 0,
            state: SeatState { opponents: Some(opponents.collect()), ..state(seen, seen.seat) },
            placements: seen.routes.into_iter().flat_map(Routes::placements).map(placement).collect(),
            figures: seen.games[seen.seat].display.figures.iter().map(figure).collect(),
            events: Vec::new(),
            actions: mode.actions.iter().map(|action| action.name.as_str()).collect(),
            clicks: mode.clicks,
            id: None,
            numbers: None,
            record: None,
        }
    }

    /// Adds the change of score and the events, which only a request that played has.
    pub fn add_changes(&mut self, seen: &Observation) {
        self.score_change = seen.score_change;
        self.events = seen.events.iter().map(|(frame, it)| event(*frame, it, seen.mode)).collect();
    }

    /// Adds each placement's number as an action.
    pub fn add_numbers(&mut self, seen: &Observation) {
        self.numbers = Some(Numbering::of(seen.game(), seen.mode).of_placements(seen.routes));
    }

    /// Adds the observation as arrays, so that a policy that was trained on them can play.
    pub fn add_record(&mut self, seen: &Observation) {
        let mut records = Records::default();
        records.add(seen, ActionKind::Numbered);
        self.record =
            Some(EncodedRecord { base64: data_encoding::BASE64.encode(&records.bytes), layout: records.layout });
    }
}

/// The bottle as a player sees it, and whether any of its cells are hidden.
pub(super) fn shown_bottle(game: &Game) -> (Cow<'_, Bottle>, bool) {
    match game.visible_bottle() {
        Some(visible) => (Cow::Owned(visible), true),
        None => (Cow::Borrowed(game.spilled().unwrap_or(game.bottle())), false),
    }
}

fn state(seen: &Observation, seat: usize) -> SeatState {
    let game = &seen.games[seat];
    let rules = &game.rules;
    let (bottle, has_hidden_cells) = shown_bottle(game);
    let tagged = bottle.cells().filter(|placed| placed.cell.tag != 0);
    let hidden_in = |y| (1..=rules.width).map(|x| game.display.hidden.has(x, y)).collect();
    let options = seen.mode.options.iter().zip(&seen.options[seat]).filter(|(spec, _)| !spec.secret);
    let width = game.field_size().0 as usize;
    SeatState {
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
        options: options.map(|(spec, value)| (spec.name.clone(), option(value))).collect(),
        team: Teams::of(seen.games).shown(seat),
        facings: game.tiles.as_ref().and_then(Tiles::facings).map(|facings| facings.chunks(width).collect()),
        hidden: has_hidden_cells.then(|| (1..=rules.height).map(hidden_in).collect()),
        question: game.question().map(question),
        opponents: None,
    }
}

fn question(question: &ModeQuestion) -> Value {
    let choice = |Choice { name, text, picture, enabled }: &Choice| json!({ "name": name, "text": text, "picture": picture.as_ref().map(picture_text), "enabled": enabled });
    json!({ "title": question.title, "choices": Vec::from_iter(question.choices.iter().map(choice)) })
}

fn option(value: &OptionValue) -> Value {
    match value {
        OptionValue::Whole(whole) => json!(whole),
        OptionValue::Number(number) => json!(number),
        OptionValue::Switch(on) => json!(on),
        OptionValue::Text(text) => json!(text),
    }
}

/// An event gives counts and never lists cells, since the mode may be hiding them.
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
        Event::Answer(index) => json!({ "choice": index }),
        Event::Sound(name) => json!({ "name": name }),
        Event::End(status) => json!({ "status": status.name() }),
        _ => json!({}),
    };
    details["type"] = event.name().into();
    details["frame"] = frame.into();
    details
}
