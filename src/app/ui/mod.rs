//! What screens are made of. Nothing here knows any one screen.

pub mod back_button;
mod context;
pub mod entry;
pub mod legend;
pub mod loading;
pub mod media;
pub mod menu;
pub mod notices;
pub mod question;
mod screen;
pub mod shortcuts;
#[cfg(test)]
pub mod tests;
pub mod values;
pub mod wording;

pub use context::{Clipping, Context};
pub use screen::{Go, Screen};
