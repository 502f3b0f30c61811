//! What scripts can see and call. `scripts/pillbox.d.lua` describes it, and a test holds the two together.
//!
//! Native work is charged to a script's budget at about an instruction for each 20 ns, from its arguments alone.

pub mod args;
mod bottle;
mod bottle_members;
pub mod buttons;
mod canvas;
pub mod capsule;
mod class;
mod game;
mod game_display;
mod game_hiding;
mod game_members;
mod game_memory;
mod game_results;
mod judgement;
pub mod kick;
mod piece;
mod placements;
mod proxy;
pub mod records;
pub mod rules;
pub mod runs;
mod sight;
mod standard;
mod tiles;
mod twins;
#[cfg(test)]
mod vocabulary;
mod watched;

pub use bottle::{LuaBottle, assign_bottle};
pub use canvas::Canvas;
pub use game::{Driver, GameHandle, cached};
pub use game_display::shown_text;
pub use sight::Sight;
pub use standard::{API_VERSION, pillbox_table, standard_hook};
#[cfg(test)]
pub use tiles::solve_tiles;
pub use tiles::{LuaTiles, assign_tiles, read_spin};
#[cfg(test)]
pub use vocabulary::vocabulary;
