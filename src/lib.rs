//! Pillbox: a falling-capsule puzzle game whose modes and bots are Lua scripts.
//!
//! The supported ways in are the command line and the Lua API, so this library offers only [`run`].

mod ai;
mod app;
mod cli;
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

/// What the benchmarks need, and the root of the screens, which a build with no window would otherwise report as dead.
/// It makes no promise to anyone else. Exports hide dead code, so the tests' build has none.
#[cfg(not(test))]
#[doc(hidden)]
pub mod internals {
    pub use crate::app::input::{Event, Key};
    pub use crate::app::{Launch, Navigator};
    pub use crate::engine::{
        Bottle, Buttons, Capsule, Cell, Color, FRAMES_PER_SECOND, Game, Input, Kicks, Pace, Random, Rules, Shape, Tiles,
    };
    pub use crate::mods::Library;
    pub use crate::render::{Art, GameView, Look, Surface, copy_games};
    pub use crate::replay::Replay;
    pub use crate::round::{Playable, Rewindable, Round};
    pub use crate::script::{Player, Setup};
}
