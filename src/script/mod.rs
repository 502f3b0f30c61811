//! The game's Lua API, and the modes and bots that use it.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_types))]

mod api;
mod api_v1;
mod bot;
mod conventions;
mod error_lines;
mod hooks;
mod host;
mod identify;
mod lineage;
mod load_error;
mod lua_source;
mod mix;
mod mode;
mod mode_info;
mod occupant;
mod options;
mod parts;
mod presentation;
mod program;
mod saved;
mod seat;
mod seat_copies;
mod setup;
mod stages;
mod streams;
mod survey;
mod weights;

pub use api::{
    Driver, GameHandle, LuaBottle, LuaTiles, args, buttons, capsule, paint_name, picture_text, read_spin, records,
};
#[cfg(test)]
pub use api::{solve_tiles, vocabulary};
pub use bot::{Bot, BotRequest, BotScript, Decision};
pub use conventions::*;
pub use host::{HookCall, ModeHost, Opening};
#[cfg(feature = "online")]
pub use identify::describe_bot;
pub use identify::{check_syntax, declared_id, describe, identify};
pub use load_error::LoadError;
pub use lua_source::lua_string;
pub use mix::{MAX_MIXED_IN, describe_mix, describe_mode};
pub use mode_info::{Action, Category, KEY_NAMES, MixedIn, ModeInfo};
pub use occupant::Occupant;
pub use options::{OptionKind, OptionSpec, OptionValue, Setting, label_of};
pub use presentation::{HelpParagraph, Presentation};
pub use program::Program;
pub use saved::Saved;
pub use seat::Seat;
pub use seat_copies::SeatCopies;
#[cfg(test)]
pub use setup::SEEDS;
pub use setup::{MAX_SEATS, Player, Setup, random_seed};
pub use stages::{Stage, describe_stages};
pub use weights::Weight;
