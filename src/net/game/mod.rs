//! The game that a host offers: which of the host's files it needs, and how each machine loads its own copy.

mod files;
mod gather;
mod pack_scripts;
mod setup;

pub use files::{ModFiles, ModFolder, SIZE_LIMIT, installable};
pub use gather::gather;
pub use setup::{LoadedGame, WireSetting, WireSetup};
