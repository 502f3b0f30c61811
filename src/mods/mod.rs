//! Where scripts and assets come from: the binary, the user's folder, a path, a pack or a replay.

pub mod assets;
mod disk;
mod failure;
mod identity;
mod library;
#[cfg(feature = "online")]
mod literals;
mod loader;
mod location;
mod pack;
mod panics;
pub mod steps;
#[cfg(test)]
mod tests;
mod watch;

pub use disk::Script;
pub use failure::Failure;
pub use identity::{REMOVED_FOLDER, default_id, file_word, id_fault, is_device_name, is_same_name, saved_data_path};
pub use library::{Entry, Kind, Library};
#[cfg(feature = "online")]
pub use literals::Literals;
pub use loader::{Bundle, Link, Loader, MAX_REFUSALS, Refusal};
pub use location::{Location, SHIPPED, is_script, short_name, stem};
pub use pack::{Pack, Zipped, folded, inner_path};
pub use panics::catch_quietly;
pub use watch::{Installed, Stamps, Watch};
