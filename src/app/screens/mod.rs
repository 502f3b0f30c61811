//! The screens. Each takes events and ticks and draws on a surface, so tests drive them without a window.

mod backup;
mod continuing;
mod editor;
mod help;
mod installing;
mod modes;
mod names;
#[cfg(feature = "online")]
pub mod online;
mod play;
mod practice;
mod rebinding;
mod replays;
pub mod scores;
mod settings;
mod setup;
mod stages;
mod statistics;
#[cfg(test)]
mod tests;
mod title;
mod viewer;

use std::path::PathBuf;

use crate::app::ui::{Context, Screen};
use crate::script::{Setup, describe_mode};
pub use installing::dropped;
pub use play::Play;
pub use title::Title;
pub use viewer::Viewer;

/// What `pillbox play` opens on: the game, or the stages of a mode that has no free play. Fails on a wrong request.
pub fn requested(setup: Setup, file: Option<PathBuf>, context: &Context) -> Result<Box<dyn Screen>, String> {
    let is_plain = file.is_none() && setup == Setup::new(&setup.mode, setup.seed);
    let has_no_free_play = || describe_mode(&context.library, &setup.mode).is_ok_and(|mode| !mode.free_play);
    Ok(match (is_plain && has_no_free_play()).then(|| stages::first_load(&setup.mode, context)()) {
        Some(Ok(Some(listing))) => Box::new(stages::Stages::new(listing, context)),
        _ => Box::new(Play::requested(setup, file, context)?),
    })
}
