//! Where scripts come from: the binary, the user's folder, a path or a replay.

mod failure;
mod library;
mod loader;
#[cfg(test)]
mod tests;

pub use failure::Failure;
pub use library::{Entry, Kind, Library, Location, SHIPPED, is_script, short_name, stem};
pub use loader::{Bundle, Link, Loader, MAX_REFUSALS, Refusal, Script};
