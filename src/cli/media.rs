//! A mode's assets, for commands with no window.

use std::sync::Arc;

use super::tell;
use crate::mods::Library;
use crate::mods::assets::{Carried, Decoded};
use crate::render::{Art, Strip};
use crate::script::ModeInfo;

/// Returns the mode's pictures, and a message for each asset, picture or sound, that could not be decoded.
pub fn art_of(mode: &ModeInfo, carried: &Carried, library: &Library) -> (Arc<Art>, Vec<String>) {
    let Decoded { images, errors: faults, .. } = Decoded::of(&mode.presentation.assets, carried, library);
    let strips = images.into_iter().map(|it| (it.name, Strip::new(it.pixels.as_ref(), it.frames, it.delay)));
    (Art::standard().with(strips, &mode.presentation.skin), faults)
}

/// An asset never changes a game, so a broken one is no reason to stop.
pub fn warn_of_faults(mode: &ModeInfo, library: &Library) {
    let faults = Decoded::of(&mode.presentation.assets, &Carried::default(), library).errors;
    for fault in faults {
        tell(&format!("warning: {}: {fault}", mode.id));
    }
}
