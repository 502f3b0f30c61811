//! What a player sees of a round, as JSON. Names are those of the Lua API.

use serde_json::{Map, Value, json};

use crate::engine::{Body, Capsule, Color, Matching, PlacedCell, Rules, Teams, Tiles};
use crate::round::Round;
use crate::round::episode::Observation;
use crate::script::OptionValue;

pub fn reply(observation: Observation) -> Value {
    let Observation { round, seat, terminated, truncated, score_change, routes } = observation;
    let mut reply = json!({ "terminated": terminated, "truncated": truncated, "score_change": score_change });
    reply["state"] = state(round, seat);
    reply["placements"] = routes.placements().map(placement).collect();
    reply
}

fn state(round: &Round, seat: usize) -> Value {
    let mut state = game(round, seat);
    state["opponents"] = (0..round.seats()).filter(|&other| other != seat).map(|other| game(round, other)).collect();
    state
}

fn game(round: &Round, seat: usize) -> Value {
    let game = round.game(seat);
    let (bottle, rules) = (game.spilled().unwrap_or(game.bottle()), &game.rules);
    let tagged = bottle.cells().filter(|placed| placed.cell.tag != 0);
    let mut state = json!({
        "seat": seat + 1,
        "frame": game.frame(),
        "status": game.status().name(),
        "phase": game.phase().name(),
        "score": game.score(),
        "viruses": game.viruses_left(),
        "capsules": game.capsules(),
        "bottle": bottle.to_string().lines().collect::<Value>(),
        "tags": tagged.map(|PlacedCell { x, y, cell }| json!({ "x": x, "y": y, "tag": cell.tag })).collect::<Value>(),
        "capsule": game.capsule().as_ref().map(capsule),
        "next": game.next().iter().take(rules.preview as usize).map(capsule).collect::<Value>(),
        "garbage": Color::spell(&game.garbage.pending),
        "tiles": game.tiles.as_ref().map(tile_rows),
        "cursor": game.cursor().map(|(x, y)| json!({ "x": x, "y": y })),
        "rules": visible_rules(rules),
        "options": options(round, seat),
    });
    if let Some(team) = Teams::of(round.games()).shown(seat) {
        state["team"] = team.into();
    }
    if let Some(facings) = game.tiles.as_ref().and_then(Tiles::facings) {
        state["facings"] = facings.chunks(game.field_size().0 as usize).collect();
    }
    state
}

fn visible_rules(rules: &Rules) -> Value {
    let mut value = json!({ "colors": rules.colors, "run": rules.run, "gravity": rules.gravity });
    if rules.matching != Matching::Lines {
        value["match"] = rules.matching.name().into();
    }
    value
}

pub fn capsule(capsule: &Capsule) -> Value {
    let Capsule { x, y, body } = *capsule;
    let mut value = match body {
        Body::Pair(pair) => json!({ "x": x, "y": y, "dir": pair.dir.name(), "colors": capsule.letters() }),
        Body::Piece(piece) => {
            json!({ "x": x, "y": y, "shape": piece.to_string(), "turns": piece.turning.name(), "facing": piece.facing })
        }
    };
    if let Some(tags) = capsule.tags() {
        value["tags"] = json!(tags);
    }
    value
}

fn placement((placement, frames): (Capsule, u32)) -> Value {
    let mut value = capsule(&placement);
    value["frames"] = frames.into();
    value
}

fn tile_rows(tiles: &Tiles) -> Value {
    tiles.list().chunks(tiles.width() as usize).collect()
}

fn options(round: &Round, seat: usize) -> Map<String, Value> {
    let value = |value: &OptionValue| match value {
        OptionValue::Whole(whole) => json!(whole),
        OptionValue::Number(number) => json!(number),
        OptionValue::Switch(on) => json!(on),
        OptionValue::Text(text) => json!(text),
    };
    let shown = round.mode().options.iter().zip(&round.seat(seat).options).filter(|(spec, _)| !spec.secret);
    shown.map(|(spec, given)| (spec.name.clone(), value(given))).collect()
}
