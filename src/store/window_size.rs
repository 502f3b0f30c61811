//! The size that the player last gave the window.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{cannot_write, read_within, require_regular, write_whole};

pub(super) const FILE: &str = "window.json";
const VERSION: u64 = 1;
pub(super) const MAX_BYTES: u64 = 4096;

/// In the desktop's units, which are pixels at a scale factor of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
}

impl WindowSize {
    /// A damaged file is as good as none: nothing of worth is lost with it.
    pub fn load(home: &Path) -> Option<WindowSize> {
        let json = Some(read(&home.join(FILE))).filter(|json| json["version"] == VERSION)?;
        serde_json::from_value(json).ok()
    }

    /// Leaves a newer version's file alone.
    pub fn save(self, home: &Path) -> Result<(), String> {
        let path = home.join(FILE);
        if read(&path)["version"].as_u64() > Some(VERSION) {
            return Ok(());
        }
        let json = json!({ "version": VERSION, "width": self.width, "height": self.height });
        // Writing to a FIFO would wait for its other end.
        let ready = if path.exists() { require_regular(&path) } else { fs::create_dir_all(home) };
        ready.and_then(|()| write_whole(&path, |out| writeln!(out, "{json}"))).map_err(|why| cannot_write(&path, &why))
    }
}

/// Null if the file is missing or damaged.
fn read(path: &Path) -> Value {
    serde_json::from_slice(&read_within(path, MAX_BYTES).unwrap_or_default()).unwrap_or_default()
}
