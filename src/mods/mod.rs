//! Where scripts and assets come from: the binary, the user's folder, a path, a pack or a replay.

pub mod assets;
mod disk;
mod failure;
mod library;
mod loader;
mod location;
mod pack;
#[cfg(test)]
mod tests;
mod watch;

pub use disk::Script;
pub use failure::Failure;
pub use library::{Entry, Kind, Library};
pub use loader::{Bundle, Link, Loader, MAX_REFUSALS, Refusal};
pub use location::{Location, SHIPPED, is_script, short_name, stem};
pub use pack::{Pack, inner_path};
pub use watch::{Installed, Stamps, Watch};
