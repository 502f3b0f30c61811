//! A mode's assets, for commands with no window.

use super::tell;
use crate::mods::Library;
use crate::mods::assets::{Carried, Decoded};
use crate::script::ModeInfo;

/// An asset never changes a game, so a broken one is no reason to stop.
pub fn warn_of_faults(mode: &ModeInfo, library: &Library) {
    let faults = Decoded::of(&mode.presentation.assets, &Carried::default(), library).errors;
    for fault in faults {
        tell(&format!("warning: {}: {fault}", mode.id));
    }
}
