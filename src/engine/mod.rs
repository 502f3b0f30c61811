//! The rules: input in, events out. Nothing here knows of Lua, windows, clocks or files.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_types))]

pub mod bottle;
mod capsule;
mod cell;
mod dialogue;
mod digest;
mod display;
mod event;
mod game;
mod input;
mod kicks;
mod palette;
pub mod picture;
mod piece;
mod pilot;
mod pose;
mod question;
mod random;
mod rules;
mod search;
mod sorting;
mod space;
pub mod standard_picture;
mod teams;
#[cfg(test)]
pub mod tests;
mod tiles;
mod unshared;
pub mod wrapping;

pub use bottle::{Bottle, Outcome, Run, RunDir};
pub use capsule::{Body, Capsule, Dir, Pair, Spin};
pub use cell::{Cell, Color, PlacedCell, Shape};
pub use dialogue::{CutScene, Dialogue, Face, Portrait, SceneButton, StarGoal};
pub use digest::Digest;
pub use display::{
    Align, Command, Display, Figure, Hint, Illustration, Panel, Panels, Rgba, SkinPart, SpriteRef, TimedMessage,
};
pub use event::{Event, Hook, MatchWave, MoveKind, Turn};
pub use game::{Attack, Game, Garbage, ModeRequest, Phase, Status, Tally};
pub use input::{Buttons, Click, Input};
pub use kicks::{KickQuestion, KickTable, Kicks, Offset};
pub use palette::Palette;
pub use piece::{Piece, Turning};
use pose::Pose;
pub use question::{Choice, ModeQuestion};
pub use random::Random;
pub use rules::{Handling, Matching, RuleValue, Rules};
pub use search::{Pace, Routes, Solution, Turns};
pub use sorting::sort_by_key;
pub use teams::Teams;
pub use tiles::{Tiles, TwistMethod};
pub use unshared::Unshared;
pub(crate) use unshared::unshared;

pub const FRAMES_PER_SECOND: u32 = 60;
/// The longest game: 24 hours.
pub const FRAME_LIMIT: u32 = 24 * 60 * 60 * FRAMES_PER_SECOND;
