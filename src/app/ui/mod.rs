//! The parts that screens are built from. Nothing here depends on a particular screen.

pub mod back_button;
mod context;
pub mod dialog;
pub mod entry;
pub mod legend;
pub mod live;
pub mod loading;
pub mod media;
pub mod menu;
pub mod mode_index;
pub mod notices;
pub mod overlays;
mod response;
pub mod route;
mod screen;
pub mod shortcuts;
pub mod stars;
#[cfg(test)]
pub mod tests;
pub mod values;
pub mod wording;

pub use context::Context;
pub use response::{Response, ReturnTo};
pub use route::Route;
pub use screen::{OwnKeys, Repeats, Screen, ScreenState, TextField, Update};
