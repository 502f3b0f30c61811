//! The size that the player last gave the window.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json_file::{JsonFile, JsonFormat};
use super::lock::FileLock;

pub(super) const FILE: &str = "window.json";

/// In the desktop's units, which are pixels at a scale factor of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
}

impl JsonFormat for WindowSize {
    const SIZE_LIMIT: u64 = 4096;
}

impl WindowSize {
    /// Returns `None` if the file is missing or cannot be used. [`WindowSize::save`] reports a file that cannot be
    /// used.
    pub fn load(home: &Path) -> Option<WindowSize> {
        JsonFile::at(home.join(FILE)).peek()
    }

    /// If the size cannot be saved, the player is warned.
    pub fn save(self, home: &Path, warn: &dyn Fn(String)) {
        let file = JsonFile::at(home.join(FILE));
        file.edit(FileLock::USUAL_TIMEOUT, warn, |stored| *stored = self).unwrap_or_else(warn);
    }
}
