//! Pillbox: a falling-capsule puzzle game whose modes and bots are Lua scripts.
//!
//! The supported interfaces are the command line and the Lua API, so this library offers only [`run`].

mod ai;
mod app;
mod cli;
mod debug;
mod engine;
mod lua;
mod mods;
#[cfg(feature = "online")]
mod net;
mod render;
mod replay;
mod round;
mod scenario;
mod script;
mod store;

pub use cli::run;

/// Exports for the benchmarks. `Navigator` is here also so that a build with no window does not report the screens as
/// dead code.
/// This is not a stable API. The test build leaves it out, because exports hide dead code.
#[cfg(not(test))]
#[doc(hidden)]
pub mod internals {
    pub use crate::app::input::{InputEvent, Key};
    pub use crate::app::{Launch, Media, Navigator};
    pub use crate::engine::{
        Bottle, Buttons, Capsule, Cell, Color, FRAMES_PER_SECOND, Game, Input, Kicks, Pace, Random, Rules, Shape, Tiles,
    };
    pub use crate::mods::Library;
    pub use crate::render::{Art, DisplaySize, GameView, Look, PictureFormat, Scene, Surface, copy_games};
    pub use crate::replay::Replay;
    pub use crate::round::{Playable, Rewindable, Round};
    pub use crate::script::{Player, Setup};
}
