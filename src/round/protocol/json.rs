//! The engine's values as JSON. Names are those of the Lua API.

use serde::Serialize;

use crate::engine::{Body, Capsule};

#[derive(Serialize)]
pub struct CapsuleView {
    x: i32,
    y: i32,
    #[serde(flatten)]
    body: BodyView,
    #[serde(skip_serializing_if = "Option::is_none")]
    tags: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<u32>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum BodyView {
    Pair { dir: &'static str, colors: String },
    Piece { shape: String, turns: &'static str, facing: u8 },
}

pub fn capsule(capsule: &Capsule) -> CapsuleView {
    let body = match capsule.body {
        Body::Pair(pair) => BodyView::Pair { dir: pair.dir.name(), colors: capsule.letters() },
        Body::Piece(it) => BodyView::Piece { shape: it.to_string(), turns: it.turning.name(), facing: it.facing },
    };
    CapsuleView { x: capsule.x, y: capsule.y, body, tags: capsule.tags(), frames: None }
}

/// A placement is a capsule and the number of frames that it takes to get there.
pub fn placement((placement, frames): (Capsule, u32)) -> CapsuleView {
    CapsuleView { frames: Some(frames), ..capsule(&placement) }
}
