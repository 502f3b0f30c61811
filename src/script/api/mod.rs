//! What scripts can see and call. `scripts/pillbox.d.lua` describes it, and a test checks that the two agree.
//!
//! Native work is charged to a script's budget at about an instruction for each 20 ns, from its arguments alone.

pub mod args;
mod bottle;
mod bottle_members;
pub mod buttons;
mod canvas;
pub mod capsule;
mod class;
mod fast_paths;
mod game;
mod game_dialogue;
mod game_display;
mod game_hiding;
mod game_members;
mod game_memory;
mod game_question;
mod game_results;
pub mod kick;
mod look_ahead;
mod piece;
mod placements;
pub mod records;
mod route_cache;
pub mod rules;
pub mod runs;
mod standard;
mod tiles;
#[cfg(test)]
mod vocabulary;
mod watched;

pub use bottle::{LuaBottle, assign_bottle};
pub use canvas::{Canvas, paint_name};
pub use game::{Driver, GameHandle, cached};
pub use game_display::shown_text;
pub use game_question::{picture_text, question_table};
pub use route_cache::RouteCache;
pub use standard::{API_VERSION, pillbox_table, standard_hook};
#[cfg(test)]
pub use tiles::solve_tiles;
pub use tiles::{LuaTiles, assign_tiles, read_spin};
#[cfg(test)]
pub use vocabulary::vocabulary;
