//! The one guarded door into Lua: the sandbox, the API, modes and bots.

mod api;
mod bot;
mod error;
mod failure;
mod host;
mod identify;
mod library;
mod loader;
mod mode;
mod options;
mod realm;
mod sandbox;
mod seat;
pub mod suggest;
mod weights;

#[cfg(test)]
pub use api::vocabulary;
pub use api::{Driver, GameHandle, LuaBottle, LuaTiles, args, buttons, capsule, records};
pub use bot::{Bot, BotScript, Choice};
pub use error::{ScriptError, fail, printable};
pub use failure::Failure;
pub use host::{HookCall, Host, Opening, Plan};
pub use identify::{describe, identify};
pub use library::{Entry, Kind, Library, Location, SHIPPED, is_script, short_name};
pub use loader::{Bundle, Link, Loader, Script};
pub use mode::{API_VERSION, Action, KEY_NAMES, ModeInfo, describe_mode};
pub use options::{OptionKind, OptionSpec, OptionValue, Setting};
pub use realm::Realm;
pub use sandbox::{Lease, SCENARIO_BUDGET, SCRIPT_SIZE_LIMIT, Sandbox, Stream, Task, encoding_fault};
pub use seat::Seat;
pub use weights::Weight;
