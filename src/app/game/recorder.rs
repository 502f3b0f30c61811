//! Writes the file that `--record` names.

use std::path::PathBuf;

use crate::app::ui::notices::Notices;
use crate::replay::Replay;
use crate::store::cannot_write;

/// Writes replays for `--record`. A failed write is reported, and play goes on.
#[derive(Clone)]
pub struct Recorder {
    /// The file that `--record` names, which gets the latest game whoever played it.
    pub file: Option<PathBuf>,
    pub notices: Notices,
}

impl Recorder {
    pub fn write_file(&self, replay: &Replay) {
        if let Some(file) = &self.file {
            let written = replay.write(file);
            written.unwrap_or_else(|error| self.notices.add(cannot_write(file, &error)));
        }
    }
}
